/* Stands in for the common part of cuBLAS. */
#ifndef ACCTHREADLINT_CUBLAS_V2_H
#define ACCTHREADLINT_CUBLAS_V2_H

#include <cuComplex.h>
#include <cuda_runtime.h>
#include <library_types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cublasContext *cublasHandle_t;
typedef enum {
  CUBLAS_STATUS_SUCCESS = 0,
  CUBLAS_STATUS_NOT_INITIALIZED = 1,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH = 8,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER,
  CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum {
  CUBLAS_POINTER_MODE_HOST,
  CUBLAS_POINTER_MODE_DEVICE
} cublasPointerMode_t;
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;
typedef enum {
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
} cublasGemmAlgo_t;
typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

cublasStatus_t cublasCreate(cublasHandle_t *);
const char *cublasGetStatusString(cublasStatus_t);
cublasStatus_t cublasSetVector(int, int, const void *, int, void *, int);
cublasStatus_t cublasGetVector(int, int, const void *, int, void *, int);
cublasStatus_t cublasSetMatrix(int, int, int, const void *, int, void *, int);
cublasStatus_t cublasGetMatrix(int, int, int, const void *, int, void *, int);
cublasStatus_t cublasDestroy(cublasHandle_t);

#define __BLAS(name, ...)                                                      \
  cublasStatus_t cublas##name(cublasHandle_t, __VA_ARGS__)
__BLAS(GetVersion, int *);
__BLAS(SetStream, cudaStream_t);
__BLAS(GetStream, cudaStream_t *);
__BLAS(SetPointerMode, cublasPointerMode_t);
__BLAS(GetPointerMode, cublasPointerMode_t *);
__BLAS(SetMathMode, cublasMath_t);
__BLAS(GemmEx, cublasOperation_t, cublasOperation_t, int, int, int,
       const void *, const void *, cudaDataType, int, const void *,
       cudaDataType, int, const void *, void *, cudaDataType, int, int,
       cublasGemmAlgo_t);

/* P and p name the element type T; N names the type R of its norm. */
#define __BLAS_TYPE(P, p, N, T, R)                                             \
  __BLAS(I##p##amax, int, const T *, int, int *);                              \
  __BLAS(I##p##amin, int, const T *, int, int *);                              \
  __BLAS(N##nrm2, int, const T *, int, R *);                                   \
  __BLAS(N##asum, int, const T *, int, R *);                                   \
  __BLAS(P##axpy, int, const T *, const T *, int, T *, int);                   \
  __BLAS(P##scal, int, const T *, T *, int);                                   \
  __BLAS(P##copy, int, const T *, int, T *, int);                              \
  __BLAS(P##swap, int, T *, int, T *, int);                                    \
  __BLAS(P##gemv, cublasOperation_t, int, int, const T *, const T *, int,      \
         const T *, int, const T *, T *, int);                                 \
  __BLAS(P##symv, cublasFillMode_t, int, const T *, const T *, int, const T *, \
         int, const T *, T *, int);                                            \
  __BLAS(P##trsv, cublasFillMode_t, cublasOperation_t, cublasDiagType_t, int,  \
         const T *, int, T *, int);                                            \
  __BLAS(P##gemm, cublasOperation_t, cublasOperation_t, int, int, int,         \
         const T *, const T *, int, const T *, int, const T *, T *, int);      \
  __BLAS(P##gemmBatched, cublasOperation_t, cublasOperation_t, int, int, int,  \
         const T *, const T *const *, int, const T *const *, int, const T *,   \
         T *const *, int, int);                                                \
  __BLAS(P##gemmStridedBatched, cublasOperation_t, cublasOperation_t, int,     \
         int, int, const T *, const T *, int, long long, const T *, int,       \
         long long, const T *, T *, int, long long, int);                      \
  __BLAS(P##symm, cublasSideMode_t, cublasFillMode_t, int, int, const T *,     \
         const T *, int, const T *, int, const T *, T *, int);                 \
  __BLAS(P##syrk, cublasFillMode_t, cublasOperation_t, int, int, const T *,    \
         const T *, int, const T *, T *, int);                                 \
  __BLAS(P##trsm, cublasSideMode_t, cublasFillMode_t, cublasOperation_t,       \
         cublasDiagType_t, int, int, const T *, const T *, int, T *, int);     \
  __BLAS(P##geam, cublasOperation_t, cublasOperation_t, int, int, const T *,   \
         const T *, int, const T *, const T *, int, T *, int);                 \
  __BLAS(P##dgmm, cublasSideMode_t, int, int, const T *, int, const T *, int,  \
         T *, int);                                                            \
  __BLAS(P##getrfBatched, int, T *const *, int, int *, int *, int);            \
  __BLAS(P##getriBatched, int, const T *const *, int, const int *, T *const *, \
         int, int *, int)
__BLAS_TYPE(S, s, S, float, float);
__BLAS_TYPE(D, d, D, double, double);
__BLAS_TYPE(C, c, Sc, cuComplex, float);
__BLAS_TYPE(Z, z, Dz, cuDoubleComplex, double);
#undef __BLAS_TYPE

#define __BLAS_PRODUCTS(P, kind, T)                                            \
  __BLAS(P##dot##kind, int, const T *, int, const T *, int, T *);              \
  __BLAS(P##ger##kind, int, int, const T *, const T *, int, const T *, int,    \
         T *, int)
__BLAS_PRODUCTS(S, , float);
__BLAS_PRODUCTS(D, , double);
__BLAS_PRODUCTS(C, u, cuComplex);
__BLAS_PRODUCTS(C, c, cuComplex);
__BLAS_PRODUCTS(Z, u, cuDoubleComplex);
__BLAS_PRODUCTS(Z, c, cuDoubleComplex);
#undef __BLAS_PRODUCTS

__BLAS(Csscal, int, const float *, cuComplex *, int);
__BLAS(Zdscal, int, const double *, cuDoubleComplex *, int);
#undef __BLAS

#ifdef __cplusplus
}
#endif
#endif
