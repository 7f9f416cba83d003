// RUN: %lint %s
#include <openacc.h>
#include <thread>

class Relay {
public:
    Relay(int gpu, float *ring, int slots) : gpu_(gpu), ring_(ring), slots_(slots) {}
    void start() { loop_ = std::thread([this] { serve(); }); }
    void stop() { loop_.join(); }

private:
    void attach_gpu() { acc_set_device_num(gpu_, acc_device_nvidia); }
    void serve()
    {
        float *ring = ring_;
        const int n = slots_;
#pragma acc enter data create(ring[0:n]) // expect: error acc-unbound-thread
        attach_gpu();
#pragma acc parallel loop present(ring[0:n])
        for (int i = 0; i < n; ++i)
            ring[i] = 0.0f;
#pragma acc exit data copyout(ring[0:n])
    }
    int gpu_;
    float *ring_;
    int slots_;
    std::thread loop_;
};

void run_relay(int gpu, float *ring, int slots)
{
    Relay r(gpu, ring, slots);
    r.start();
    r.stop();
}
