// A stencil that stays inside by `?:`.
// RUN: %lint %s
// RUN: %lint %s --compiler=gcc
#include <stdlib.h>

void clamps(int N) {
  float *A = calloc(N, sizeof *A), *B = calloc(N, sizeof *B);
#pragma acc parallel loop copyin(A[0 : N]) copyout(B[0 : N])
  for (int I = 0; I < N; ++I) {
    const int Left = I == 0 ? I : I - 1;
    const int Right = I == N - 1 ? I : I + 1;
    B[I] = A[Left] + A[Right];
  }
  free(A);
  free(B);
}

void doesNotClamp(int N) {
  float *A = calloc(N, sizeof *A), *B = calloc(N, sizeof *B);
#pragma acc parallel loop copyin(A[0 : N]) copyout(B[0 : N]) // expect: error acc-section-bounds
  for (int I = 0; I < N; ++I)
    B[I] = A[I - 1];
  free(A);
  free(B);
}

struct Node {
  struct {
    float X, Y;
  } Speed;
  float Weights[3];
};

float clampsAmongRecords(void) {
  struct Node *A = calloc(400, sizeof *A), *B = calloc(400, sizeof *B);
#pragma acc data copyin(A[0 : 400]) copy(B[0 : 400])
  {
#pragma acc parallel loop
    for (int I = 0; I < 400; ++I)
      A[I].Speed.X = A[I].Weights[1] = I;
#pragma acc parallel loop
    for (int I = 0; I < 400; ++I) {
      B[I].Speed.X = A[I > 1 ? I - 2 : 0].Speed.X;
      B[I].Speed.Y = A[I < 399 ? I + 1 : 399].Weights[1];
      if (I > 0)
        B[I].Weights[0] = A[I - 1].Speed.X;
    }
  }
  const float First = B[0].Speed.X;
  free(A);
  free(B);
  return First;
}

void doesNotClampAmongRecords(int N) {
  struct Node *A = calloc(N, sizeof *A), *B = calloc(N, sizeof *B);
#pragma acc parallel loop copyin(A[0 : N]) copy(B[0 : N]) // expect: error acc-section-bounds: past the mapped part of 'A'
  for (int I = 0; I < N; ++I)
    B[I].Speed.X = A[I + 1].Speed.X;
#pragma acc parallel loop copyin(B[0 : N]) copy(A[0 : N]) // expect: error acc-section-bounds: 'B'
  for (int I = 0; I < N; ++I)
    A[I].Speed.X = B[I - 1].Speed.X;
  free(A);
  free(B);
}

float hostKeepsToWhatCameBack(int N) {
  float *A = calloc(N, sizeof *A), Sum = 0;
#pragma acc data copyin(A[0 : N])
  {
#pragma acc parallel loop
    for (int I = 0; I < N; ++I)
      A[I] = I;
#pragma acc update self(A[1 : N - 1])
    for (int I = 0; I < N; ++I)
      Sum += A[I == 0 ? 1 : I];
    for (int I = 0; I < N; ++I)
      Sum += A[I]; // expect: error acc-stale-host-data
  }
  free(A);
  return Sum;
}
