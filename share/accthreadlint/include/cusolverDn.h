/* Stands in for the common part of cuSOLVER's dense interface. */
#ifndef ACCTHREADLINT_CUSOLVERDN_H
#define ACCTHREADLINT_CUSOLVERDN_H

#include <cublas_v2.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cusolverDnContext *cusolverDnHandle_t;
typedef int cusolver_int_t;
typedef enum {
  CUSOLVER_STATUS_SUCCESS,
  CUSOLVER_STATUS_NOT_INITIALIZED,
  CUSOLVER_STATUS_ALLOC_FAILED,
  CUSOLVER_STATUS_INVALID_VALUE,
  CUSOLVER_STATUS_ARCH_MISMATCH,
  CUSOLVER_STATUS_MAPPING_ERROR,
  CUSOLVER_STATUS_EXECUTION_FAILED,
  CUSOLVER_STATUS_INTERNAL_ERROR,
  CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
  CUSOLVER_STATUS_NOT_SUPPORTED
} cusolverStatus_t;
typedef enum {
  CUSOLVER_EIG_TYPE_1 = 1,
  CUSOLVER_EIG_TYPE_2,
  CUSOLVER_EIG_TYPE_3
} cusolverEigType_t;
typedef enum {
  CUSOLVER_EIG_MODE_NOVECTOR,
  CUSOLVER_EIG_MODE_VECTOR
} cusolverEigMode_t;
typedef enum {
  CUSOLVER_EIG_RANGE_ALL = 1001,
  CUSOLVER_EIG_RANGE_I,
  CUSOLVER_EIG_RANGE_V
} cusolverEigRange_t;

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t *);
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t);

#define __SOLVER(name, ...)                                                    \
  cusolverStatus_t cusolverDn##name(cusolverDnHandle_t, __VA_ARGS__)
__SOLVER(SetStream, cudaStream_t);
__SOLVER(GetStream, cudaStream_t *);

/* P names the element type T, whose real type is R; S is "sy" or "he". */
#define __SOLVER_TYPE(P, S, T, R)                                              \
  __SOLVER(P##getrf_bufferSize, int, int, T *, int, int *);                    \
  __SOLVER(P##getrf, int, int, T *, int, T *, int *, int *);                   \
  __SOLVER(P##getrs, cublasOperation_t, int, int, const T *, int, const int *, \
           T *, int, int *);                                                   \
  __SOLVER(P##potrf_bufferSize, cublasFillMode_t, int, T *, int, int *);       \
  __SOLVER(P##potrf, cublasFillMode_t, int, T *, int, T *, int, int *);        \
  __SOLVER(P##potrs, cublasFillMode_t, int, int, const T *, int, T *, int,     \
           int *);                                                             \
  __SOLVER(P##geqrf_bufferSize, int, int, T *, int, int *);                    \
  __SOLVER(P##geqrf, int, int, T *, int, T *, T *, int, int *);                \
  __SOLVER(P##gesvd_bufferSize, int, int, int *);                              \
  __SOLVER(P##gesvd, signed char, signed char, int, int, T *, int, R *, T *,   \
           int, T *, int, T *, int, R *, int *);                               \
  __SOLVER(P##P##gesv_bufferSize, int, int, T *, int, int *, T *, int, T *,    \
           int, void *, size_t *);                                             \
  __SOLVER(P##P##gesv, int, int, T *, int, int *, T *, int, T *, int, void *,  \
           size_t, int *, int *);                                              \
  __SOLVER(P##S##evd_bufferSize, cusolverEigMode_t, cublasFillMode_t, int,     \
           const T *, int, const R *, int *);                                  \
  __SOLVER(P##S##evd, cusolverEigMode_t, cublasFillMode_t, int, T *, int, R *, \
           T *, int, int *);                                                   \
  __SOLVER(P##S##evdx_bufferSize, cusolverEigMode_t, cusolverEigRange_t,       \
           cublasFillMode_t, int, const T *, int, R, R, int, int, int *,       \
           const R *, int *);                                                  \
  __SOLVER(P##S##evdx, cusolverEigMode_t, cusolverEigRange_t,                  \
           cublasFillMode_t, int, T *, int, R, R, int, int, int *, R *, T *,   \
           int, int *);                                                        \
  __SOLVER(P##S##gvd_bufferSize, cusolverEigType_t, cusolverEigMode_t,         \
           cublasFillMode_t, int, const T *, int, const T *, int, const R *,   \
           int *);                                                             \
  __SOLVER(P##S##gvd, cusolverEigType_t, cusolverEigMode_t, cublasFillMode_t,  \
           int, T *, int, T *, int, R *, T *, int, int *)
__SOLVER_TYPE(S, sy, float, float);
__SOLVER_TYPE(D, sy, double, double);
__SOLVER_TYPE(C, he, cuComplex, float);
__SOLVER_TYPE(Z, he, cuDoubleComplex, double);
#undef __SOLVER_TYPE
#undef __SOLVER

#ifdef __cplusplus
}
#endif
#endif
