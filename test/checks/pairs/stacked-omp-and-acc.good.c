// RUN: %lint %s
#include <openacc.h>

/* Stacked directives are two builds of one loop, not threads that launch kernels. */
void damp(float *v, int n, int gpu)
{
    acc_set_device_num(gpu, acc_device_nvidia);
#pragma omp parallel for
#pragma acc parallel loop copy(v[0:n])
    for (int i = 0; i < n; ++i)
        v[i] *= 0.5f;
}
