// RUN: %lint '--checks=-*,acc-device-pointer-on-host' %s
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <memory>
#include <openacc.h>

struct Body {
  float Mass;
  float mass() const { return Mass; } // expect: error acc-device-pointer-on-host
  float *place() { return &Mass; }
  void clear() {
#pragma acc serial deviceptr(this)
    Mass = 0;
  }
};
template <typename T> T *take() { return static_cast<T *>(acc_malloc(64)); }

float reads() { return *take<float>(); } // expect: error acc-device-pointer-on-host
void frees() { free(take<float>()); } // expect: error acc-device-pointer-on-host
void deletes() { delete take<float>(); } // expect: error acc-device-pointer-on-host
void copies(float *Host) { memcpy(Host, take<float>(), 4); } // expect: error acc-device-pointer-on-host
void owns() { std::unique_ptr<float> Owner(take<float>()); } // expect: error acc-device-pointer-on-host
void method() { take<Body>()->mass(); } // note: 'Body::mass' is called here
void inHostData(float *A) {
#pragma acc host_data use_device(A)
  A[0] = 1; // expect: error acc-device-pointer-on-host
}

#pragma acc routine seq
float first(const float *P) { return P[0]; }
void clear(float *P, bool OnDevice) {
  if (OnDevice)
    cudaMemset(P, 0, 4);
  else
    P[0] = 0;
}
template <typename F> void forAll(F Each) {
#pragma acc parallel loop
  for (int I = 0; I < 4; ++I)
    Each(I);
}

void silent(float *Host, bool Gpu) {
  float *D = take<float>(), *Managed;
  float *Next = &D[1] + sizeof(*D);
#pragma acc parallel loop deviceptr(D, Next)
  for (int I = 0; I < 4; ++I)
    D[I] = first(Next);
  forAll([=](int I) { D[I] = 0; });
  cudaMemcpy(Host, D, 4, cudaMemcpyDeviceToHost);
  clear(D, true);
  clear(Host, false);
  clear(Gpu ? D : Host, Gpu);
  take<Body>()->place();
  take<Body>()->clear();
  cudaMallocManaged(&Managed, 4);
  Managed[0] = 1;
  float *Table[2] = {D, Host};
  Table[1][0] = 1;
  acc_free(D);
  D = Host;
  D[0] = 1;
}
