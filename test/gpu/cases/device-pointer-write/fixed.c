// Fills device memory in a kernel, and its first element in a helper.
#include "corpus.h"

enum { N = 1024 };
static double Result[N];

static void setBoundary(double *V) {
#pragma acc serial deviceptr(V)
  V[0] = 1;
}

int main(void) {
  double *V = acc_malloc(sizeof Result);
  setBoundary(V);
#pragma acc parallel loop deviceptr(V)
  for (int I = 1; I < N; ++I)
    V[I] = 1;
  acc_memcpy_from_device(Result, V, sizeof Result);
  acc_free(V);
  return verdict(Result, N, 1);
}
