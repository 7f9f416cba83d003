// RUN: %lint %s
#include <cublas_v2.h>
#include <cuda_runtime.h>

void blend(cublasHandle_t blas, const double *tint, double *paint, int n, double amount)
{
#pragma acc data copyin(tint[0:n]) copy(paint[0:n])
    {
#pragma acc host_data use_device(tint, paint)
        {
            cublasDaxpy(blas, n, &amount, tint, 1, paint, 1);
        }
        cudaDeviceSynchronize();
    }
}
