// Advances the elements of a std::vector inside a struct.
#include "corpus.h"
#include <vector>

constexpr int N = 1024;

struct Field {
  std::vector<double> Cells;
};

static void advance(Field *F) {
#pragma acc parallel loop copy(F[0 : 1]) // BUG: acc-shallow-copy
  for (int I = 0; I < N; ++I)
    F->Cells[I] += 1;
}

int main() {
  Field F;
  F.Cells.resize(N);
  advance(&F);
  return verdict(F.Cells.data(), N, 1);
}
