// Advances an array from calloc in a kernel.
#include "corpus.h"
#include <stdlib.h>

enum { N = 1024 };

int main(void) {
  double *V = calloc(N, sizeof(double));
  if (!V)
    return 1;
#pragma acc parallel loop copy(V[0 : N])
  for (int I = 0; I < N; ++I)
    V[I] += 1;
  const int Status = verdict(V, N, 1);
  free(V);
  return Status;
}
