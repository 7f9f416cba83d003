// Fills memory from cudaMalloc in an OpenACC kernel.
#include "corpus.h"
#include <cuda_runtime.h>

enum { N = 1024 };
static double Result[N];

int main(void) {
  double *V = NULL;
  if (cudaMalloc((void **)&V, sizeof Result) != cudaSuccess)
    return 1;
#pragma acc parallel loop present(V[0 : N]) // BUG: acc-present-device-pointer
  for (int I = 0; I < N; ++I)
    V[I] = 1;
  cudaMemcpy(Result, V, sizeof Result, cudaMemcpyDeviceToHost);
  cudaFree(V);
  return verdict(Result, N, 1);
}
