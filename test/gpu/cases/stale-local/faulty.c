// Averages several batches, each in a local array.
#include "corpus.h"

enum { Batches = 8, N = 1024 };

static double meanOfBatch(double Value) {
  double Batch[N];
  for (int I = 0; I < N; ++I)
    Batch[I] = Value;
#pragma acc enter data copyin(Batch[0 : N]) // BUG: acc-stale-mapping
  double Sum = 0;
#pragma acc parallel loop present(Batch[0 : N]) reduction(+ : Sum)
  for (int I = 0; I < N; ++I)
    Sum += Batch[I];
  return Sum / N;
}

int main(void) {
  double Ratio[Batches];
  for (int I = 0; I < Batches; ++I)
    Ratio[I] = meanOfBatch(I + 1) / (I + 1);
  return verdict(Ratio, Batches, 1);
}
