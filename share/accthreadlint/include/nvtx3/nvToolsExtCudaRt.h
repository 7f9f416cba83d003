/* Stands in for NVTX's names of CUDA runtime objects. */
#ifndef ACCTHREADLINT_NVTX3_NVTOOLSEXTCUDART_H
#define ACCTHREADLINT_NVTX3_NVTOOLSEXTCUDART_H

#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

#ifdef __cplusplus
extern "C" {
#endif

void nvtxNameCudaDeviceA(int, const char *);
void nvtxNameCudaStreamA(cudaStream_t, const char *);
void nvtxNameCudaEventA(cudaEvent_t, const char *);

#ifdef __cplusplus
}
#endif
#endif
