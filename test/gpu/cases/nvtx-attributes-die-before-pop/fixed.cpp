// Wraps transfers on per-thread default streams in NVTX ranges that a helper
// opens, and overwrites the helper's stack frame before each pop.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include "corpus.h"
#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>
#include <thread>
#include <vector>

constexpr int Threads = 8, Rounds = 200, N = 4096;
constexpr size_t Bytes = N * sizeof(double);
static double Grid[Threads * N];

__attribute__((noinline)) static void openRange() {
  static thread_local nvtxEventAttributes_t Label = {};
  Label.version = NVTX_VERSION;
  Label.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  Label.category = 7;
  Label.messageType = NVTX_MESSAGE_TYPE_ASCII;
  Label.message.ascii = "transfer";
  nvtxRangePushEx(&Label);
}

__attribute__((noinline)) static void overwriteStack() {
  volatile unsigned char Junk[4096];
  for (volatile unsigned char &Byte : Junk)
    Byte = 0xA5;
}

static void transfer(int Thread) {
  cudaSetDevice(0);
  double *Row = Grid + Thread * N;
  void *Copy = nullptr;
  if (cudaMalloc(&Copy, Bytes) != cudaSuccess)
    return;
  for (int Round = 0; Round < Rounds; ++Round) {
    for (int I = 0; I < N; ++I)
      Row[I] += 1;
    openRange();
    overwriteStack();
    cudaMemcpyAsync(Copy, Row, Bytes, cudaMemcpyHostToDevice, 0);
    cudaMemcpyAsync(Row, Copy, Bytes, cudaMemcpyDeviceToHost, 0);
    cudaStreamSynchronize(0);
    overwriteStack();
    nvtxRangePop();
  }
  cudaFree(Copy);
}

int main() {
  cudaSetDevice(0);
  // NVTX loads its tool at the first call. Keep that out of the threads.
  nvtxMarkA("start");
  std::vector<std::thread> Workers;
  for (int Thread = 0; Thread < Threads; ++Thread)
    Workers.emplace_back(transfer, Thread);
  for (std::thread &Worker : Workers)
    Worker.join();
  return verdict(Grid, Threads * N, Rounds);
}
