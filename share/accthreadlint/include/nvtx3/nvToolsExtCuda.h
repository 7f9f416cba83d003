/* Stands in for NVTX's names of CUDA driver objects. */
#ifndef ACCTHREADLINT_NVTX3_NVTOOLSEXTCUDA_H
#define ACCTHREADLINT_NVTX3_NVTOOLSEXTCUDA_H

#include <cuda.h>
#include <nvtx3/nvToolsExt.h>

#ifdef __cplusplus
extern "C" {
#endif

void nvtxNameCuDeviceA(CUdevice, const char *);
void nvtxNameCuContextA(CUcontext, const char *);
void nvtxNameCuStreamA(CUstream, const char *);
void nvtxNameCuEventA(CUevent, const char *);

#ifdef __cplusplus
}
#endif
#endif
