// Fills an array in a kernel.
#include "corpus.h"

enum { N = 1024 };
static double Row[N];

int main(void) {
#pragma acc parallel loop copyuot(Row[0 : N]) // BUG: acc-ignored-directive
  for (int I = 0; I < N; ++I)
    Row[I] = 1;
  return verdict(Row, N, 1);
}
