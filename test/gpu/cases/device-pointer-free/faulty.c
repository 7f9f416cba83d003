// Fills device memory, fetches it and releases it.
#include "corpus.h"
#include <stdlib.h>

enum { N = 1024 };
static double Result[N];

int main(void) {
  double *V = acc_malloc(sizeof Result);
#pragma acc parallel loop deviceptr(V)
  for (int I = 0; I < N; ++I)
    V[I] = 1;
  acc_memcpy_from_device(Result, V, sizeof Result);
  free(V); // BUG: acc-device-pointer-on-host
  return verdict(Result, N, 1);
}
