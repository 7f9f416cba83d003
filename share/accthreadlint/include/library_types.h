/* Stands in for the types that CUDA's libraries share. */
#ifndef ACCTHREADLINT_LIBRARY_TYPES_H
#define ACCTHREADLINT_LIBRARY_TYPES_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cudaDataType_t {
  CUDA_R_32F,
  CUDA_R_64F,
  CUDA_R_16F,
  CUDA_R_8I,
  CUDA_C_32F,
  CUDA_C_64F,
  CUDA_C_16F,
  CUDA_C_8I,
  CUDA_R_8U,
  CUDA_C_8U,
  CUDA_R_32I,
  CUDA_C_32I,
  CUDA_R_32U,
  CUDA_C_32U,
  CUDA_R_16BF
} cudaDataType,
    cudaDataType_t;
typedef enum libraryPropertyType_t {
  MAJOR_VERSION,
  MINOR_VERSION,
  PATCH_LEVEL
} libraryPropertyType;

#ifdef __cplusplus
}
#endif
#endif
