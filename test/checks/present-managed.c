// RUN: %lint '--checks=-*,acc-present-device-pointer' %s --compiler=gcc@12
// RUN: %lint --quiet --compiler=nvhpc %s
#include <cuda_runtime.h>

void run(void) {
  float *A;
  cudaMallocManaged((void **)&A, 16, cudaMemAttachGlobal);
#pragma acc data present(A[0:4]) // expect: error acc-present-device-pointer
  {}
}
