// RUN: %lint %s
#include <cuda_runtime.h>
#include <cufft.h>
#include <openacc.h>

void spectrum(float *wave, int points)
{
    const int len = 2 * points;
    cufftHandle plan;
    cufftPlan1d(&plan, points, CUFFT_C2C, 1);
    cufftSetStream(plan, static_cast<cudaStream_t>(acc_get_cuda_stream(3)));
#pragma acc data copy(wave[0:len])
    {
#pragma acc parallel loop present(wave[0:len]) async(3)
        for (int i = 0; i < len; ++i)
            wave[i] *= 0.25f;
#pragma acc host_data use_device(wave)
        {
            cufftComplex *z = reinterpret_cast<cufftComplex *>(wave);
            cufftExecC2C(plan, z, z, CUFFT_FORWARD);
        }
#pragma acc wait(3)
        cudaDeviceSynchronize();
    }
    cufftDestroy(plan);
}
