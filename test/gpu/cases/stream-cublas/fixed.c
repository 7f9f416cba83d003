// Fills an array on an OpenACC queue and sums it with cuBLAS, in rounds.
#include "corpus.h"
#include <cublas_v2.h>
#include <cuda_runtime.h>

enum { Rounds = 3, N = 1024, Steps = 1 << 22 };
static double Row[N];

int main(void) {
  double Means[Rounds] = {0};
  cublasHandle_t Blas = NULL;
  if (cublasCreate(&Blas) != CUBLAS_STATUS_SUCCESS)
    return 1;
  cudaStream_t Stream = NULL;
  if (cudaStreamCreate(&Stream) != cudaSuccess)
    return 1;
  cublasSetStream(Blas, Stream);
#pragma acc enter data create(Row[0 : N])
  for (int Round = 0; Round < Rounds; ++Round) {
#pragma acc parallel loop present(Row[0 : N]) async(1)
    for (int I = 0; I < N; ++I) {
      Row[I] = 0;
      for (int Step = 0; Step < Steps; ++Step)
        Row[I] += Round + 1;
    }
#pragma acc wait(1)
    double Sum = 0;
#pragma acc host_data use_device(Row)
    cublasDasum(Blas, N, Row, 1, &Sum);
    cudaDeviceSynchronize();
    Means[Round] = Sum / N / (Round + 1);
  }
#pragma acc exit data delete(Row[0 : N])
  cublasDestroy(Blas);
  cudaStreamDestroy(Stream);
  return verdict(Means, Rounds, Steps);
}
