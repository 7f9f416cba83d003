// RUN: %lint '--checks=-*,acc-ignored*,acc-present*' %s
// Every directive and clause of OpenACC 3.x is read, and its names are found.
#include <openacc.h>
#include <vector>

namespace outer { namespace inner { float Table[4]; } }
using namespace outer;
float Global[4];
#pragma acc declare create(Global)
#pragma acc routine seq nohost bind("other")
float square(float X) { return X * X; }
#pragma acc routine(square) gang(dim:1)

struct Base { float *Inherited; static float Shared[4]; };
template <typename T, int Size> struct Derived : Base {
  T Own[Size];
  void run() {
#pragma acc update self(Own[0:Size], this->Inherited[:Size], Shared, Base::Shared)
  }
};
template struct Derived<float, 4>;
template <typename T> void neverInstantiated(T *P) {
#pragma acc update self(P[0:4])
}

#define ALL_POINTERS A, B
void all(float *A, float *B, float **P, std::vector<float> &V, int N, float S) {
#pragma acc init device_type(nvidia) device_num(0) if(N)
#pragma acc set default_async(1) device_num(0)
#pragma acc data copy(A[0:N]) copyin(readonly: B[:N]) copyout(zero: V.data()[0:V.size()]) \
    create(inner::Table) no_create(::Global) attach(P[0]) default(none) async(1) wait(2)
  {
#pragma acc parallel num_gangs(1, 2) num_workers(2) vector_length(32) self(N < 2) \
    private(S) firstprivate(N) reduction(max: S) deviceptr(ALL_POINTERS)
    {
#pragma acc loop gang(static: *) worker vector(length: 32) collapse(force: 2) tile(2, *) independent
      for (int I = 0; I < N; ++I)
        for (int J = 0; J < N; ++J) {
#pragma acc cache(readonly: A[I:1])
#pragma acc atomic capture
          S = A[J]++;
        }
    }
#pragma acc serial loop seq present_or_copy(A(0:N)) pcreate(B[N > 2 ? 1 : 0:N])
    for (int I = 0; I < N; ++I) A[I] = 0;
    _Pragma("acc kernels loop auto") for (int I = 0; I < N; ++I) A[I] = 0;
#pragma acc host_data use_device(A) if_present
    {}
  }
  if (N)
#pragma acc kernels
    A[0] = 0;
  else
#   pragma   acc kernels
    A[0] = 1;
#pragma acc update host(A[0:N]) device(B[0:N]) if_present
#pragma acc wait(devnum: 0: queues: 1, 2) async(3)
#pragma acc exit data detach(P[0]) delete(A) finalize
#pragma acc shutdown
}
