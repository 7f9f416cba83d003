// Sums a scratch buffer on the device, then releases both of its copies.
#include "corpus.h"
#include <stdlib.h>

enum { N = 1024 };

int main(void) {
  double *Scratch = malloc(N * sizeof(double));
  if (!Scratch)
    return 1;
#pragma acc enter data create(Scratch[0 : N])
  double Sum = 0;
#pragma acc parallel loop present(Scratch[0 : N]) reduction(+ : Sum)
  for (int I = 0; I < N; ++I) {
    Scratch[I] = 1;
    Sum += Scratch[I];
  }
#pragma acc exit data delete(Scratch[0 : N])
  free(Scratch);
  return verdict(&Sum, 1, N);
}
