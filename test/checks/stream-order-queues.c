// RUN: %lint %s
#include <cuda_runtime.h>
#include <cufft.h>
#include <openacc.h>

#define TRANSFORM(A, Queue)                                                    \
  cufftHandle Plan;                                                            \
  cufftPlan1d(&Plan, 4, CUFFT_C2C, 1);                                         \
  cufftSetStream(Plan, (cudaStream_t)acc_get_cuda_stream(Queue));              \
  _Pragma("acc serial present(A[0:4]) async(1)") A[0].x = 1;                   \
  _Pragma("acc host_data use_device(A)") cufftExecC2C(Plan, A, A, CUFFT_FORWARD);

void same(cufftComplex *A) { TRANSFORM(A, 1) }
void other(cufftComplex *A) { TRANSFORM(A, 2) } // expect: warning acc-stream-order
