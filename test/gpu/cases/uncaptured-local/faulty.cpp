// Fills an array on the device and fetches it in a lambda.
#include "corpus.h"

constexpr int N = 1024;
static double Result[N];

int main() {
  double *Row = Result;
  const auto Fetch = [] {
#pragma acc update self(Row[0 : N]) // BUG: acc-uncaptured-variable
  };
#pragma acc data create(Row[0 : N])
  {
#pragma acc parallel loop present(Row[0 : N])
    for (int I = 0; I < N; ++I)
      Row[I] = 1;
    Fetch();
  }
  return verdict(Row, N, 1);
}
