// Calls a method with an OpenACC kernel on an object made by cudaMalloc.
#include "corpus.h"
#include <cuda_runtime.h>

constexpr int N = 1024;
static double Result[N];

template <typename Real> struct Field {
  Real Cells[N];

  void fill() {
    // GCC 12 refuses deviceptr(this).
    Field *Self = this;
#pragma acc parallel loop deviceptr(Self)
    for (int I = 0; I < N; ++I)
      Self->Cells[I] = 1;
  }
};

int main() {
  Field<double> *Heat = nullptr;
  if (cudaMalloc(reinterpret_cast<void **>(&Heat), sizeof *Heat) != cudaSuccess)
    return 1;
  Heat->fill();
  cudaMemcpy(Result, Heat, sizeof Result, cudaMemcpyDeviceToHost);
  cudaFree(Heat);
  return verdict(Result, N, 1);
}
