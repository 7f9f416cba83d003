// RUN: %lint %s
// status: partial
// A call that does not compile keeps its other arguments. Clang 19 drops them.
// UNSUPPORTED: llvm-19
#include <cuda_runtime.h>

void badSize() {
  float *A;
  cudaMalloc((void **)&A, MISSING_SIZE);
#pragma acc data present(A[0:MISSING_SIZE]) // expect: error acc-present-device-pointer
  {}
}
