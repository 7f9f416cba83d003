// RUN: %lint '--checks=-*,acc-present-device-pointer' %s
#include <cstdlib>
#include <cuda.h>
#include <cuda_runtime.h>
#include <memory>
#include <openacc.h>
#include <vector>

#define USE(P) _Pragma(TEXT(acc data present(P[0:4]))) {}
#define TEXT(Words) #Words

void allocators(float *Host) {
  float *A, *B, *C;
  size_t Pitch;
  CUdeviceptr Raw;
  cudaMalloc(&A, 16); // note: 'cudaMalloc' allocates device memory
  cudaMallocPitch((void **)&B, &Pitch, 4, 4);
  cudaMallocAsync((void **)&C, 16, 0);
  cuMemAlloc(&Raw, 16);
  float *D = (float *)(Raw + 8), *E = (float *)acc_malloc(16);
  float *F = (float *)acc_deviceptr(Host); // note: device address is taken
  float *G = &A[2] + 1;
  USE(A) // expect: error acc-present-device-pointer
  USE(B) // expect: error acc-present-device-pointer
  USE(C) // expect: error acc-present-device-pointer
  USE(D) // expect: error acc-present-device-pointer
  USE(E) // expect: error acc-present-device-pointer
  USE(F) // expect: error acc-present-device-pointer
  USE(G) // expect: error acc-present-device-pointer
#pragma acc parallel loop default(present) // expect: error acc-present-device-pointer
  for (int I = 0; I < 4; ++I)
    A[I] = 0;
#pragma acc parallel loop default(present) deviceptr(A)
  for (int I = 0; I < 4; ++I)
    A[I] = Host[I];
#pragma acc data deviceptr(A)
#pragma acc parallel loop default(present)
  for (int I = 0; I < 4; ++I)
    A[I] = 0;
}

float *Global;
template <typename T> T *take() { return static_cast<T *>(acc_malloc(16)); }
void into(float **Out) { cudaMalloc(Out, 16); }
void intoReference(float *&Out) { into(&Out); }
void parameter(float *P) { USE(P) } // expect: error acc-present-device-pointer
void hostOnly(float *P) { USE(P) }
void global() { USE(Global) } // expect: error acc-present-device-pointer
struct Buffer {
  Buffer() { into(&Device); Host = new float[4]; }
  float *data() const { return Device; }
  void use() { USE(Device) } // expect: error acc-present-device-pointer
  void useHost() { USE(Host) }
  float *Device, *Host;
};
struct Pair { float *First, *Second; };
Pair both(float *Host) { return {take<float>(), Host}; }

void flows(float *Host, int N) {
  float *A = take<float>(), *B;
  intoReference(B);
  USE(A) // expect: error acc-present-device-pointer
  parameter(B);
  parameter(Host);
  hostOnly(Host);
  into(&Global);
  global();
  auto Owned = std::make_unique<Buffer>();
  Owned->use();
  Owned->useHost();
  float *Got = Owned->data();
  USE(Got) // expect: error acc-present-device-pointer
  Pair Two = both(Host), Copy = Two;
  USE(Copy.First) // expect: error acc-present-device-pointer
  USE(Copy.Second)
  std::vector<float *> PerDevice(N);
  for (int I = 0; I < N; ++I)
    cudaMalloc(&PerDevice[I], 16);
  for (float *Each : PerDevice) { USE(Each) } // expect: error acc-present-device-pointer
  [=] { USE(A) }(); // expect: error acc-present-device-pointer
}

void opaque(float **);
void silent(float *Host, bool OnGpu) {
  float *Managed, *Pinned, *A, *B, *C, *D;
  cudaMallocManaged(&Managed, 16);
  cudaMallocHost(&Pinned, 16);
  USE(Managed)
  USE(Pinned)
  cudaMalloc(&A, 16);
  acc_map_data(Host, A, 16);
  USE(Host)
  { float *A = Host; USE(A) }
  A = (float *)malloc(16);
  USE(A)
  cudaMalloc(&B, 16);
  opaque(&B);
  USE(B)
  if (OnGpu) cudaMalloc(&C, 16); else C = Host;
  if (!OnGpu) { USE(C) }
  cudaMalloc(&D, 16);
  std::swap(D, A);
  USE(D)
}

// Nothing here says in which order the methods are called.
class Field {
  float *Cells = nullptr;
public:
  void allocate() { cudaMalloc(&Cells, 16); }
  void clear() { USE(Cells) } // expect: error acc-present-device-pointer
};
