#include <cuda_runtime.h>
void clear(int n) {
  float *a;
  cudaMalloc((void **)&a, n * sizeof *a);
#pragma acc parallel loop present(a[0:n])
  for (int i = 0; i < n; ++i)
    a[i] = 0;
  cudaFree(a);
}
