/* Stands in for the CUDA profiler's controls. */
#ifndef ACCTHREADLINT_CUDA_PROFILER_API_H
#define ACCTHREADLINT_CUDA_PROFILER_API_H

#include <driver_types.h>

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

#ifdef __cplusplus
}
#endif
#endif
