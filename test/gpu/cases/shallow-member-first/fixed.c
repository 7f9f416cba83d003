// Maps a struct and the array that it points to, one after the other.
#include "corpus.h"

enum { N = 1024 };
static double Row[N];

struct Field {
  double Rate;
  double *Cells;
};

int main(void) {
  struct Field F = {1, Row};
#pragma acc enter data copyin(F)
#pragma acc enter data copyin(F.Cells[0 : N])
#pragma acc parallel loop present(F)
  for (int I = 0; I < N; ++I)
    F.Cells[I] += F.Rate;
#pragma acc exit data copyout(F.Cells[0 : N])
#pragma acc exit data delete(F)
  return verdict(Row, N, 1);
}
