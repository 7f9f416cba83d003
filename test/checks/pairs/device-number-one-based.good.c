// RUN: %lint %s
#include <openacc.h>

void replicate(const float *lut, int len)
{
    const int gpus = acc_get_num_devices(acc_device_nvidia);
    for (int g = 0; g < gpus; ++g) {
        acc_set_device_num(g, acc_device_nvidia);
#pragma acc enter data copyin(lut[0:len])
    }
}
