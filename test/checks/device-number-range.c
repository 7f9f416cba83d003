// RUN: %lint '--checks=-*,acc-device-number-range' %s
#include <cuda_runtime.h>
#include <omp.h>
#include <openacc.h>

#define BIND(N) acc_set_device_num(N, acc_device_nvidia)
static int count(void) { return acc_get_num_devices(acc_device_nvidia); }
static void choose(int N) { BIND(N); } // expect: error acc-device-number-range

void reported(int Rank) {
  int N;
  cudaGetDeviceCount(&N);
  cudaSetDevice(N); // expect: error acc-device-number-range
  for (int G = 0; G <= count(); ++G)
    choose(G);
  for (int G = 0; G < N; ++G)
    BIND(G + 1); // expect: error acc-device-number-range
  for (int G = N; G > 0; --G) {
#pragma acc set device_num(G) // expect: error acc-device-number-range
  }
  BIND(Rank % N + 1); // expect: warning acc-device-number-range
#pragma omp parallel num_threads(N)
  BIND(omp_get_thread_num() + 1); // expect: error acc-device-number-range
}

void silent(int Rank) {
  const int N = count();
  BIND(Rank);
  BIND(7);
  BIND(N - 1);
  BIND(Rank % N);
  BIND((Rank + 1) % N);
  for (int G = 1; G <= N; ++G)
    BIND(G - 1);
  for (int G = N - 1; G >= 0; --G)
    BIND(G);
  for (int G = 0; G <= N; ++G)
    if (G < N)
      BIND(G);
  for (int G = 0; G <= N; ++G) {
    if (G == N)
      break;
    BIND(G);
  }
  int Last = N;
  --Last;
  BIND(Last);
#pragma omp parallel
  BIND(omp_get_thread_num());
}
