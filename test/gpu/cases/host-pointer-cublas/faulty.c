// Scales a mapped array with cuBLAS.
#include "corpus.h"
#include <cublas_v2.h>
#include <cuda_runtime.h>

enum { N = 1024 };
static double Row[N];

int main(void) {
  const double Factor = 2;
  cublasHandle_t Blas = NULL;
  if (cublasCreate(&Blas) != CUBLAS_STATUS_SUCCESS)
    return 1;
  for (int I = 0; I < N; ++I)
    Row[I] = 1;
#pragma acc data copy(Row[0 : N])
  {
    cublasDscal(Blas, N, &Factor, Row, 1); // BUG: acc-host-pointer-on-device
    cudaDeviceSynchronize();
  }
  cublasDestroy(Blas);
  return verdict(Row, N, Factor);
}
