// Sets a member of an object in device memory and reads it through a method.
#include "corpus.h"
#include <cuda_runtime.h>

struct Tally {
  double Sum;
  double total() const { return Sum; }
};

int main() {
  Tally *T = nullptr;
  if (cudaMalloc(&T, sizeof(Tally)) != cudaSuccess)
    return 1;
#pragma acc serial deviceptr(T)
  T->Sum = 1;
  const double Total = T->total(); // BUG: acc-device-pointer-on-host
  cudaFree(T);
  return verdict(&Total, 1, 1);
}
