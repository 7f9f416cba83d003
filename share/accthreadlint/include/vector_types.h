/* Stands in for CUDA's qualifiers and short vectors. */
#ifndef ACCTHREADLINT_VECTOR_TYPES_H
#define ACCTHREADLINT_VECTOR_TYPES_H

#ifdef __cplusplus
extern "C" {
#endif

#ifndef __global__
#define __global__
#endif
#ifndef __device__
#define __device__
#endif
#ifndef __host__
#define __host__
#endif
#ifndef __constant__
#define __constant__
#endif
#ifndef __shared__
#define __shared__
#endif
#ifndef __managed__
#define __managed__
#endif
#ifndef __forceinline__
#define __forceinline__ __inline__
#endif
#define __align__(bytes) __attribute__((aligned(bytes)))
#define CUDART_CB
#define CUDARTAPI

#define __CUDA_VECTORS(name, type)                                             \
  typedef struct name##1 { type x; }                                           \
  name##1;                                                                     \
  typedef struct name##2 { type x, y; }                                        \
  name##2;                                                                     \
  typedef struct name##3 { type x, y, z; }                                     \
  name##3;                                                                     \
  typedef struct name##4 { type x, y, z, w; }                                  \
  name##4;                                                                     \
  name##2 make_##name##2(type, type);                                          \
  name##3 make_##name##3(type, type, type);                                    \
  name##4 make_##name##4(type, type, type, type)
__CUDA_VECTORS(char, signed char);
__CUDA_VECTORS(uchar, unsigned char);
__CUDA_VECTORS(short, short);
__CUDA_VECTORS(ushort, unsigned short);
__CUDA_VECTORS(int, int);
__CUDA_VECTORS(uint, unsigned);
__CUDA_VECTORS(long, long);
__CUDA_VECTORS(ulong, unsigned long);
__CUDA_VECTORS(longlong, long long);
__CUDA_VECTORS(ulonglong, unsigned long long);
__CUDA_VECTORS(float, float);
__CUDA_VECTORS(double, double);
#undef __CUDA_VECTORS

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
#if __cplusplus >= 201103L
  constexpr
#endif
      dim3(unsigned X = 1, unsigned Y = 1, unsigned Z = 1)
      : x(X), y(Y), z(Z) {
  }
  dim3(uint3);
  operator uint3() const;
#endif
} dim3;

#ifdef __cplusplus
}
#endif
#endif
