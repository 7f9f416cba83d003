// RUN: %lint %s
#include <cuda_runtime.h>

template <typename Real>
struct Swarm {
    Real speed[2048];
    void reset()
    {
#pragma acc parallel loop present(speed) // expect: error acc-present-device-pointer
        for (int i = 0; i < 2048; ++i)
            speed[i] = Real(0);
    }
};

int main()
{
    Swarm<float> *swarm = nullptr;
    cudaMalloc(reinterpret_cast<void **>(&swarm), sizeof *swarm);
    swarm->reset();
    cudaFree(swarm);
}
