// RUN: %lint '--checks=-*,acc-host-pointer-on-device' %s
// RUN: %lint --quiet '--checks=-*,acc-host*' %s -- -gpu=mem:unified
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <openacc.h>
#include <vector>

void kernel(float *P) {
#pragma acc serial deviceptr(P) // expect: error acc-host-pointer-on-device
  P[0] = 0;
}
void kernelFine(float *P) {
#pragma acc serial deviceptr(P)
  P[0] = 0;
}
void scale(cublasHandle_t H, float *P) {
  const float Two = 2;
  cublasSscal(H, 4, &Two, P, 1);
}

void reported(cublasHandle_t H) {
  kernel((float *)calloc(4, 4)); // note: 'calloc' allocates host memory
  float Local[4], Two = 2, *P = Local;
#pragma acc data deviceptr(P) // expect: error acc-host-pointer-on-device
  {}
  std::vector<float> V(4);
  cublasSscal(H, 4, &Two, V.data(), 1); // expect: error acc-host-pointer-on-device
}

void silent(cublasHandle_t H, float *Given) {
  float *Host = new float[4], *Pinned, *Managed, *Registered = new float[4];
  cudaMallocHost(&Pinned, 16);
  cudaMallocManaged(&Managed, 16);
  cudaHostRegister(Registered, 16, 0);
  kernelFine(Pinned);
  kernelFine(Managed);
  kernelFine(Registered);
  kernelFine(Given);
#pragma acc data copy(Host[0:4])
  {
    kernelFine((float *)acc_deviceptr(Host));
#pragma acc host_data use_device(Host)
    {
      kernelFine(Host + 1);
      scale(H, Host);
    }
  }
}
