// Wraps a kernel in an NVTX range that is named after the step.
#include "corpus.h"
#include <nvtx3/nvToolsExt.h>
#include <string>

constexpr int N = 1024;
static double Row[N];

static std::string title(int Step) {
  return "advance the row, step " + std::to_string(Step);
}

int main() {
  nvtxEventAttributes_t Label = {};
  Label.version = NVTX_VERSION;
  Label.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  Label.messageType = NVTX_MESSAGE_TYPE_ASCII;
  const std::string Title = title(1);
  Label.message.ascii = Title.c_str();
  nvtxRangePushEx(&Label);
#pragma acc parallel loop copy(Row[0 : N])
  for (int I = 0; I < N; ++I)
    Row[I] += 1;
  nvtxRangePop();
  return verdict(Row, N, 1);
}
