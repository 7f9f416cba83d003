/* What nvcc gives a .cu file before its first line. The bodies of kernels and
 * device functions are not parsed, so their intrinsics are not needed. */
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __constant__ __attribute__((constant))
#define __shared__ __attribute__((shared))
#define __managed__

#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#undef __launch_bounds__
#define __launch_bounds__(...)
#undef __grid_constant__
#define __grid_constant__

/* Clang turns <<<...>>> into a call of one of these. */
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                                void * = 0);

#define __DEVICE_LAUNCH_PARAMETERS_H__
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

#define __MIN_MAX(type)                                                        \
  type min(type, type);                                                        \
  type max(type, type)
__MIN_MAX(int);
__MIN_MAX(unsigned);
__MIN_MAX(long);
__MIN_MAX(unsigned long);
__MIN_MAX(long long);
__MIN_MAX(unsigned long long);
__MIN_MAX(float);
__MIN_MAX(double);
#undef __MIN_MAX
extern "C" double rsqrt(double) throw();
extern "C" float rsqrtf(float) throw();
