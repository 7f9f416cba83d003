/* Stands in for CUDA's complex numbers. */
#ifndef ACCTHREADLINT_CUCOMPLEX_H
#define ACCTHREADLINT_CUCOMPLEX_H

#include <vector_types.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __CU_COMPLEX(type, real, f)                                            \
  type make_##type(real, real);                                                \
  real cuCreal##f(type);                                                       \
  real cuCimag##f(type);                                                       \
  real cuCabs##f(type);                                                        \
  type cuConj##f(type);                                                        \
  type cuCadd##f(type, type);                                                  \
  type cuCsub##f(type, type);                                                  \
  type cuCmul##f(type, type);                                                  \
  type cuCdiv##f(type, type)
__CU_COMPLEX(cuFloatComplex, float, f);
__CU_COMPLEX(cuDoubleComplex, double, );
#undef __CU_COMPLEX
cuComplex make_cuComplex(float, float);

#ifdef __cplusplus
}
#endif
#endif
