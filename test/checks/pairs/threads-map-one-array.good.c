// RUN: %lint %s
#include <openacc.h>

void warm(const float *lut, int n, int gpu)
{
#pragma omp parallel num_threads(4)
    {
        acc_set_device_num(gpu, acc_device_nvidia);
#pragma omp critical
        {
#pragma acc enter data copyin(lut[0:n])
        }
    }
}
