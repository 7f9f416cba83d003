// Uploads an array on a CUDA stream and advances it on a queue, in rounds.
#include "corpus.h"
#include <cuda_runtime.h>

enum { Rounds = 4, N = 1 << 24 };
static double V[N];

int main(void) {
  cudaStream_t Stream = NULL;
  double *Input = NULL;
  if (cudaStreamCreate(&Stream) != cudaSuccess ||
      cudaMallocHost((void **)&Input, sizeof V) != cudaSuccess)
    return 1;
  for (int I = 0; I < N; ++I)
    Input[I] = 1;
#pragma acc enter data create(V[0 : N])
  for (int Round = 0; Round < Rounds; ++Round) {
#pragma acc host_data use_device(V)
    cudaMemcpyAsync(V, Input, sizeof V, cudaMemcpyHostToDevice, Stream);
    cudaStreamSynchronize(Stream);
#pragma acc parallel loop present(V[0 : N]) async(1)
    for (int I = 0; I < N; ++I)
      V[I] += 1;
#pragma acc wait(1)
  }
#pragma acc exit data copyout(V[0 : N])
  cudaFreeHost(Input);
  cudaStreamDestroy(Stream);
  return verdict(V, N, 2);
}
