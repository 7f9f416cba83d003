// RUN: %lint '--checks=-*,acc-stream-order' %s
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <openacc.h>

static void fill(float *A) {
#pragma acc parallel loop present(A[0:4]) async(1)
  for (int I = 0; I < 4; ++I) A[I] = 0;
}

void queueFirst(float *A, float *Out) {
  fill(A);
  cudaMemcpyAsync(Out, acc_deviceptr(A), 16, cudaMemcpyDeviceToHost, cudaStreamPerThread); // expect: warning acc-stream-order
}
void streamFirst(float *D) {
  cudaStream_t S;
  cudaStreamCreate(&S);
  cudaMemsetAsync(D, 0, 16, S); // note: starts that work
#pragma acc parallel loop deviceptr(D) // expect: warning acc-stream-order
  for (int I = 0; I < 4; ++I) D[I] += 1;
}

void silent(float *A, float *B, cudaStream_t Given) {
  cudaStream_t S;
  cudaStreamCreate(&S);
  fill(A);
  cudaMemsetAsync(acc_deviceptr(B), 0, 16, S);
  cudaMemsetAsync(acc_deviceptr(A), 0, 16, (cudaStream_t)acc_get_cuda_stream(1));
  cudaMemsetAsync(acc_deviceptr(A), 0, 16, Given);
  cudaDeviceSynchronize();
  cudaMemsetAsync(acc_deviceptr(A), 0, 16, S);
  cudaStreamSynchronize(S);
  fill(A);
#pragma acc wait(1)
  cudaMemsetAsync(acc_deviceptr(A), 0, 16, 0);
#pragma acc update self(A[0:4])
}
