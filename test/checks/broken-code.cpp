// RUN: %lint %s
// status: partial
// Code that does not compile is analysed as far as it can be.
#include "generated/missing.h"
#include <cuda_runtime.h>
#include <openacc.h>
#include <thread>

float Data[4];

void bindsWithBadArgument() {
#pragma omp parallel
  {
    acc_set_device_num(MISSING_DEVICE, acc_device_nvidia);
#pragma acc update self(Data)
  }
}

void bindsInBadDeclaration() {
  std::thread([] {
    missing_t Status = cudaSetDevice(0);
#pragma acc update self(Data)
  });
}

void mayBindInDroppedCode() {
  std::thread([] {
    Missing::bind(0);
#pragma acc update self(Data)
  });
}

void stillUnbound() {
  std::thread([] {
    Data[0] = MISSING_VALUE;
#pragma acc update self(Data) // expect: error acc-unbound-thread
  });
}
