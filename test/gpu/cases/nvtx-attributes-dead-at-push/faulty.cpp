// Wraps a kernel in an NVTX range whose attributes an inner block fills in.
#include "corpus.h"
#include <nvtx3/nvToolsExt.h>

constexpr int N = 1024;
static double Row[N];

int main() {
  const nvtxEventAttributes_t *Chosen = nullptr;
  {
    nvtxEventAttributes_t Label = {};
    Label.version = NVTX_VERSION;
    Label.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
    Label.category = 7;
    Label.messageType = NVTX_MESSAGE_TYPE_ASCII;
    Label.message.ascii = "advance";
    Chosen = &Label;
  }
  nvtxRangePushEx(Chosen); // BUG: acc-nvtx-attributes-scope
#pragma acc parallel loop copy(Row[0 : N])
  for (int I = 0; I < N; ++I)
    Row[I] += 1;
  nvtxRangePop();
  return verdict(Row, N, 1);
}
