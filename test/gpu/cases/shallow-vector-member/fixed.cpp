// Advances the elements of a std::vector inside a struct.
#include "corpus.h"
#include <vector>

constexpr int N = 1024;

struct Field {
  std::vector<double> Cells;
};

static void advance(Field *F) {
  double *Cells = F->Cells.data();
#pragma acc parallel loop copy(Cells[0 : N])
  for (int I = 0; I < N; ++I)
    Cells[I] += 1;
}

int main() {
  Field F;
  F.Cells.resize(N);
  advance(&F);
  return verdict(F.Cells.data(), N, 1);
}
