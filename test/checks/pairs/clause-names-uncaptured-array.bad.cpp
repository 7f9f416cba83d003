// RUN: %lint %s
#include <openacc.h>
#include <thread>

int main()
{
    float table[32];
    std::thread worker([] {
        acc_set_device_num(0, acc_device_nvidia);
#pragma acc data create(table[0:32]) // expect: error acc-uncaptured-variable
        {
        }
    });
    worker.join();
}
