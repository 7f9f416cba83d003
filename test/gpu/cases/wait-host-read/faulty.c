// Advances pinned memory on a queue and reads the first value back.
#include "corpus.h"
#include <cuda_runtime.h>

enum { N = 1024, Steps = 1 << 22 };

int main(void) {
  double *Row = NULL;
  if (cudaMallocHost((void **)&Row, N * sizeof(double)) != cudaSuccess)
    return 1;
  for (int I = 0; I < N; ++I)
    Row[I] = 0;
#pragma acc enter data copyin(Row[0 : N])
#pragma acc parallel loop present(Row[0 : N]) async(1)
  for (int I = 0; I < N; ++I)
    for (int Step = 0; Step < Steps; ++Step)
      Row[I] += 1;
#pragma acc update self(Row[0 : N]) async(1)
  const double First = Row[0]; // BUG: acc-missing-wait
#pragma acc wait(1)
#pragma acc exit data delete(Row[0 : N])
  cudaFreeHost(Row);
  return verdict(&First, 1, Steps);
}
