// RUN: %lint '--checks=-*,acc-unbound-thread' %s
#include <cuda_runtime.h>
#include <threads.h>

static int usesAcc(void *A) {
  float *P = A;
#pragma acc update self(P[0:4]) // expect: warning acc-unbound-thread
  return 0;
}

// The program never chooses, and CUDA gives every thread device 0.
static int usesCuda(void *A) { return cudaMemset(A, 0, 4); }

void start(float *A) {
  thrd_t Id;
  thrd_create(&Id, usesAcc, A);
  thrd_create(&Id, usesCuda, A);
}
