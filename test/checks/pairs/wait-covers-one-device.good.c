// RUN: %lint %s
#include <openacc.h>

double fill_bands(double *picture, int band, int gpus)
{
    for (int g = 0; g < gpus; ++g) {
        double *mine = picture + g * band;
        acc_set_device_num(g, acc_device_nvidia);
#pragma acc parallel loop copyout(mine[0:band]) async(1)
        for (int i = 0; i < band; ++i)
            mine[i] = g + i;
    }
    for (int g = 0; g < gpus; ++g) {
        acc_set_device_num(g, acc_device_nvidia);
#pragma acc wait(1)
    }
    return picture[0];
}
