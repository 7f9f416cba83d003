// Advances an array that a struct points to.
#include "corpus.h"

enum { N = 1024 };
static double Row[N];

struct Field {
  double *Cells;
};

int main(void) {
  struct Field F = {Row};
#pragma acc data copyin(F) // BUG: acc-shallow-copy
#pragma acc parallel loop
  for (int I = 0; I < N; ++I)
    F.Cells[I] += 1;
  return verdict(Row, N, 1);
}
