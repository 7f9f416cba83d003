#include <openacc.h>
#include <omp.h>
void upload(float **rows, int n) {
#pragma omp parallel
  {
    acc_set_device_num(omp_get_thread_num(), acc_device_nvidia);
#pragma acc enter data copyin(rows[0:n][0:n])
  }
}
