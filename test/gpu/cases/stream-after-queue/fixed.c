// Advances an array on an OpenACC queue and fetches it on a CUDA stream.
#include "corpus.h"
#include <cuda_runtime.h>

enum { N = 1024, Steps = 1 << 22 };
static double Row[N];
static double Result[N];

int main(void) {
  const size_t Bytes = sizeof Row;
  const enum cudaMemcpyKind ToHost = cudaMemcpyDeviceToHost;
  cudaStream_t Stream = NULL;
  if (cudaStreamCreate(&Stream) != cudaSuccess)
    return 1;
#pragma acc enter data copyin(Row[0 : N])
#pragma acc parallel loop present(Row[0 : N]) async(1)
  for (int I = 0; I < N; ++I)
    for (int Step = 0; Step < Steps; ++Step)
      Row[I] += 1;
#pragma acc wait(1)
#pragma acc host_data use_device(Row)
  cudaMemcpyAsync(Result, Row, Bytes, ToHost, Stream);
  cudaStreamSynchronize(Stream);
#pragma acc exit data delete(Row[0 : N])
  cudaStreamDestroy(Stream);
  return verdict(Result, N, Steps);
}
