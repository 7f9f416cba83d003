// RUN: %lint %s
#include <openacc.h>
#include <thread>
#include <vector>

class Tissue {
public:
    Tissue(int gpu, int cells) : gpu_(gpu), cells_(cells), volts_(new double[cells]())
    {
        acc_set_device_num(gpu_, acc_device_nvidia);
        acc_copyin(volts_, cells_ * sizeof(double));
    }
    Tissue(const Tissue &) = delete;
    ~Tissue()
    {
        acc_delete(volts_, cells_ * sizeof(double));
        delete[] volts_;
    }
    void tick(double dt)
    {
        acc_set_device_num(gpu_, acc_device_nvidia);
        double *v = volts_;
        const int n = cells_;
#pragma acc parallel loop present(v[0:n])
        for (int i = 0; i < n; ++i)
            v[i] -= dt * v[i];
    }

private:
    int gpu_, cells_;
    double *volts_;
};

void simulate(int gpu)
{
    Tissue left(gpu, 4096), right(gpu, 4096);
    std::vector<std::thread> crew;
    crew.emplace_back(&Tissue::tick, &left, 0.01);
    crew.emplace_back(&Tissue::tick, &right, 0.01);
    for (auto &t : crew)
        t.join();
}
