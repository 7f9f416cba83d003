// A kernel with an `if` that may be false has two paths, and both go on.
// RUN: %lint %s
#include <stdlib.h>

void faultOnHostPath(int N, int OnGpu) {
  float *A = calloc(N, sizeof *A), *B = calloc(N, sizeof *B);
#pragma acc parallel loop copy(A[0:N]) if(OnGpu)
  for (int I = 0; I < N; ++I) A[I] = 1;
  if (!OnGpu) {
#pragma acc update device(B[0:N]) // expect: error acc-not-present
  }
}

void faultAfterTarget(int N, int OnGpu) {
  float *A = calloc(N, sizeof *A), *B = calloc(N, sizeof *B);
#pragma omp target teams distribute parallel for if(OnGpu)
  for (int I = 0; I < N; ++I) A[I] = 1;
  if (!OnGpu) {
#pragma acc update device(B[0:N]) // expect: error acc-not-present
  }
}

float faultOnDevicePath(int N, int OnGpu) {
  float *A = calloc(N, sizeof *A);
#pragma acc enter data copyin(A[0:N]) if(OnGpu)
#pragma acc parallel loop present(A[0:N]) if(OnGpu)
  for (int I = 0; I < N; ++I) A[I] = I;
  return A[0]; // expect: error acc-stale-host-data
}

float allUnderOneFlag(int N, int OnGpu) {
  float *A = malloc(N * sizeof *A);
#pragma acc enter data create(A[0:N]) if(OnGpu)
#pragma acc parallel loop present(A[0:N]) async(1) if(OnGpu)
  for (int I = 0; I < N; ++I) A[I] = I;
#pragma acc update self(A[0:N]) async(1) if(OnGpu)
  if (OnGpu) {
#pragma acc wait(1)
  }
  return A[0];
}

// The host's run replaces what the device has made stale.
float hostWritesAnew(int N, int OnGpu) {
  float *A = calloc(N, sizeof *A);
#pragma acc enter data copyin(A[0:N])
#pragma acc parallel loop present(A[0:N])
  for (int I = 0; I < N; ++I) A[I] = I;
#pragma acc parallel loop present(A[0:N]) if(OnGpu)
  for (int I = 0; I < N; ++I) A[I] = 2 * I;
#pragma acc update self(A[0:N]) if(OnGpu)
  return A[0];
}

// What it counts is unknown afterwards, as it is after the device's run.
void hostCounts(int N, int OnGpu) {
  float *A = calloc(N, sizeof *A);
  int Found = 0;
#pragma acc parallel loop copyin(A[0:N]) reduction(+:Found) if(OnGpu)
  for (int I = 0; I < N; ++I) Found += A[I] > 0;
  if (Found && !OnGpu) {
#pragma acc update device(A[0:N]) // expect: error acc-not-present
  }
}

// The flag is no further condition of a fault.
float unsetUnlessRestarted(int N, int OnGpu, int Restart) {
  float *A = calloc(N, sizeof *A), *B = calloc(N, sizeof *B);
#pragma acc parallel loop copy(A[0:N]) if(OnGpu)
  for (int I = 0; I < N; ++I) A[I] = I;
#pragma acc enter data create(B[0:N]) if(OnGpu)
  if (Restart) {
#pragma acc update device(B[0:N]) if(OnGpu)
  }
#pragma acc exit data copyout(B[0:N]) if(OnGpu)
  return B[0]; // expect: error acc-uninitialized-device-data
}
