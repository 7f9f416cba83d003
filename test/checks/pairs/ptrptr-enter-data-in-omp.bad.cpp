// RUN: %lint %s
#include <omp.h>
#include <openacc.h>

using Table = double **;

void tabulate(Table basis, int rows, int cols)
{
    const int gpus = acc_get_num_devices(acc_device_nvidia);
#pragma omp parallel num_threads(gpus)
    {
        const int me = omp_get_thread_num();
        acc_set_device_num(me, acc_device_nvidia);
#pragma acc enter data copyin(basis[0:rows][0:cols]) // expect: warning acc-sync-nested-pointer
#pragma acc parallel loop present(basis[0:rows][0:cols])
        for (int r = 0; r < rows; ++r)
            for (int c = 0; c < cols; ++c)
                basis[r][c] *= 2.0;
#pragma acc exit data delete(basis[0:rows][0:cols])
    }
}
