// RUN: %lint %s
#include <openacc.h>

template <typename T>
T norm_squared(const T *vec, int n, int queue)
{
    T acc = T(0);
#pragma acc parallel loop copyin(vec[0:n]) reduction(+:acc) async(queue)
    for (int i = 0; i < n; ++i)
        acc += vec[i] * vec[i];
    acc_wait(queue);
    return acc;
}

double residual(const double *vec, int n) { return norm_squared(vec, n, 1); }
