// Wraps a kernel in an NVTX range whose name is on the heap.
#include "corpus.h"
#include <nvtx3/nvToolsExt.h>
#include <stdlib.h>

enum { N = 1024, TitleBytes = 32 };
static double Row[N];

int main(void) {
  char *Title = malloc(TitleBytes);
  if (!Title)
    return 1;
  snprintf(Title, TitleBytes, "advance %d values", N);
  free(Title);
  nvtxRangePushA(Title); // BUG: acc-nvtx-dangling-message
#pragma acc parallel loop copy(Row[0 : N])
  for (int I = 0; I < N; ++I)
    Row[I] += 1;
  nvtxRangePop();
  return verdict(Row, N, 1);
}
