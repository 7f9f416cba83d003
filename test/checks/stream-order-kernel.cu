// RUN: %lint '--checks=-*,acc-stream-order' %s
__global__ void twice(float *A) { A[threadIdx.x] *= 2; }

void run(float *A) {
#pragma acc update device(A[0:4]) async(1)
#pragma acc host_data use_device(A)
  twice<<<1, 4>>>(A); // expect: warning acc-stream-order
}
