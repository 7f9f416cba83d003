// RUN: %lint '--checks=-*,acc-ignored-directive' %s
// status: partial
void run(float *A, int N) {
#pragma acc paralel loop // expect: warning acc-ignored-directive // note: did you mean 'parallel loop'?
  for (int I = 0; I < N; ++I) A[I] = 0;
#pragma acc enter data copyinn(A[0:N]) // expect: warning acc-ignored-directive // note: did you mean 'copyin'?
#pragma acc data enter copyin(A[0:N]) // expect: warning acc-ignored-directive // note: did you mean 'enter data'?
#pragma acc serial reduce(+:N) // expect: warning acc-ignored-directive // note: did you mean 'reduction'?
  A[0] = 0;
#pragma parallel loop gang // expect: warning acc-ignored-directive // note: did you mean 'acc parallel loop'?
  for (int I = 0; I < N; ++I) A[I] = 0;
#pragma openacc wait // expect: warning acc-ignored-directive
#pragma acc region // expect: warning acc-ignored-directive // note: 'kernels'
  A[0] = 0;
#pragma acc parallel for // expect: warning acc-ignored-directive
  for (int I = 0; I < N; ++I) A[I] = 0;

#pragma acc parallel loop pcopy(A[0:N]) device_type(nvidia) vector_length(32)
  for (int I = 0; I < N; ++I) A[I] = 0;
#pragma omp parallel for
  for (int I = 0; I < N; ++I) A[I] = 0;
#pragma parallel
#pragma loop count(4)
#pragma vector always
#pragma ivdep
#pragma unroll 4
  for (int I = 0; I < N; ++I) A[I] = 0;
#pragma region setup
#pragma endregion
}
