// RUN: %lint %s
#include <openacc.h>

struct SynapseView { double *weight; };

static void prime(SynapseView &view, int k)
{
    double *w = view.weight;
#pragma acc serial deviceptr(w)
    w[k] = 1.0;
}

void setup(double *weights, int n)
{
#pragma acc enter data copyin(weights[0:n])
    SynapseView view;
    view.weight = static_cast<double *>(acc_deviceptr(weights));
    prime(view, 0);
#pragma acc exit data copyout(weights[0:n])
}
