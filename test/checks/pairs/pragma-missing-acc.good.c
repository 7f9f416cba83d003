// RUN: %lint %s
void cool(double *temp, int n, int steps)
{
#pragma acc enter data copyin(temp[0:n])
    for (int s = 0; s < steps; ++s) {
#pragma acc parallel loop present(temp[0:n])
        for (int i = 0; i < n; ++i)
            temp[i] *= 0.99;
    }
#pragma acc update host(temp[0:n])
#pragma acc exit data delete(temp[0:n])
}
