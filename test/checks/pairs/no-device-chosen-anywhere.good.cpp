// RUN: %lint %s
#include <openacc.h>
#include <thread>
#include <vector>

int main()
{
    std::vector<std::thread> crew;
    for (int g = 0; g < acc_get_num_devices(acc_device_nvidia); ++g)
        crew.emplace_back([g] {
            acc_set_device_num(g, acc_device_nvidia);
            float scratch[64];
#pragma acc data create(scratch[0:64])
            {
            }
        });
    for (auto &t : crew)
        t.join();
}
