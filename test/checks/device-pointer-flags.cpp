// RUN: %lint %s
// Which tests keep a pointer from its use, and which do not.
#include <cuda_runtime.h>
#include <curand.h>

struct Options { bool OnDevice; };
struct Table { float Rows[4], Totals[4], *Extra; };

static float first(const float *P, const Options &How) {
  if (How.OnDevice)
    return 0;
  return P[0];
}
float switched(const Options &How) {
  float *P;
  cudaMalloc(&P, 4);
  return first(P, How);
}
float afterStatus() {
  float *P;
  if (cudaMalloc(&P, 4) != cudaSuccess)
    return 0;
  return P[0]; // expect: error acc-device-pointer-on-host
}
float afterFlag(const Options &How) {
  if (!How.OnDevice)
    return 0;
  float *P;
  cudaMalloc(&P, 4);
  return P[0]; // expect: error acc-device-pointer-on-host
}
void intoDeviceMemory() {
  Table *T;
  cudaMalloc(&T, sizeof *T);
  cudaMalloc(&T->Extra, 4); // expect: error acc-device-pointer-on-host
}
void oneMemberMapped() {
  Table *T;
  cudaMalloc(&T, sizeof *T);
#pragma acc data copyout(T->Totals)
  {
#pragma acc serial present(T->Totals)
    {}
#pragma acc serial present(T->Rows) // expect: error acc-present-device-pointer
    {}
  }
}
void generators() {
  float Values[4];
  curandGenerator_t OnHost, OnDevice;
  curandCreateGeneratorHost(&OnHost, CURAND_RNG_PSEUDO_DEFAULT);
  curandCreateGenerator(&OnDevice, CURAND_RNG_PSEUDO_DEFAULT);
  curandGenerateUniform(OnHost, Values, 4);
  curandGenerateUniform(OnDevice, Values, 4); // expect: error acc-host-pointer-on-device
}
// A number that a kernel writes is no longer the one that the host stored.
float afterKernel() {
  int Counts[2] = {0, 0};
  float *P;
  cudaMalloc(&P, 4);
#pragma acc serial copy(Counts)
  Counts[1] = 5;
  if (Counts[1] > 0) {
#pragma acc serial present(P[0:1]) // expect: error acc-present-device-pointer
    {}
  }
  return 0;
}
