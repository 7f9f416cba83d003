// Wraps a kernel in an NVTX range, and returns early if there is no work.
#include "corpus.h"
#include <nvtx3/nvToolsExt.h>

enum { N = 1024 };
static double Row[N];

static void advance(int Count) {
  nvtxRangePushA("advance");
  if (Count == 0) {
    return; // BUG: acc-nvtx-unbalanced
  }
#pragma acc parallel loop copy(Row[0 : Count])
  for (int I = 0; I < Count; ++I)
    Row[I] += 1;
  nvtxRangePop();
}

int main(void) {
  advance(0);
  advance(N);
  return verdict(Row, N, 1);
}
