// Wraps a worker's kernel in an NVTX range that the main thread opens.
#include "corpus.h"
#include <nvtx3/nvToolsExt.h>
#include <thread>

constexpr int N = 1024;
static double Row[N];

static void advance() {
  acc_set_device_num(0, acc_device_nvidia);
#pragma acc parallel loop copy(Row[0 : N])
  for (int I = 0; I < N; ++I)
    Row[I] += 1;
}

int main() {
  acc_set_device_num(0, acc_device_nvidia);
  nvtxRangePushA("advance");
  std::thread Worker(advance);
  Worker.join();
  nvtxRangePop();
  return verdict(Row, N, 1);
}
