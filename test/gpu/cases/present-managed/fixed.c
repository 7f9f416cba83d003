// Fills managed memory in an OpenACC kernel.
#include "corpus.h"
#include <cuda_runtime.h>

enum { N = 1024 };

int main(void) {
  double *V = NULL;
  if (cudaMallocManaged((void **)&V, N * sizeof *V, cudaMemAttachGlobal) !=
      cudaSuccess)
    return 1;
#pragma acc parallel loop deviceptr(V)
  for (int I = 0; I < N; ++I)
    V[I] = 1;
  int Status = verdict(V, N, 1);
  cudaFree(V);
  return Status;
}
