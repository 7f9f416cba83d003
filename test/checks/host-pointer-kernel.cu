// RUN: %lint %s
#include <cstdlib>

__global__ void twice(float *P) { P[threadIdx.x] *= 2; }
extern "C" void cublasSaxpy(int, float, const float *, int, float *, int);

void mapped(float *Pinned) {
  float *V = static_cast<float *>(calloc(64, sizeof(float)));
  cudaMallocHost(&Pinned, 256);
#pragma acc data copy(V[0:64], Pinned[0:64])
  {
    twice<<<1, 64>>>(V); // expect: error acc-host-pointer-on-device
    cublasSaxpy(64, 3, V, 1, V, 1); // expect: error acc-host-pointer-on-device
    twice<<<1, 64>>>(Pinned);
#pragma acc host_data use_device(V)
    {
      twice<<<1, 64>>>(V);
      cublasSaxpy(64, 3, V, 1, V, 1);
    }
  }
}
void sharedAddressSpace() { twice<<<1, 64>>>(new float[64]); }
