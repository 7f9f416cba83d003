// RUN: %lint '--checks=-*,acc-nvtx-unbalanced' %s
#include <nvToolsExt.h>

static void finish(void) { nvtxRangePop(); }

int main(void) {
  nvtxRangePushA("all"); // expect: warning acc-nvtx-unbalanced
  nvtxRangePushA("part");
  finish();
  return 0;
}
