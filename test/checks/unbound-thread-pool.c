// RUN: %lint '--checks=-*,acc-unbound-thread' %s
// OpenMP's threads keep their device from one region to the next.
#include <omp.h>
#include <openacc.h>

float Data[8];

static void bindAll(void) {
#pragma omp parallel
  acc_set_device_num(omp_get_thread_num(), acc_device_nvidia);
}

static void before(void) {
#pragma omp parallel
  {
#pragma acc update self(Data) // expect: error acc-unbound-thread
  }
}

static void after(void) {
#pragma omp parallel
  {
#pragma acc update self(Data)
  }
}

int main(void) {
  before();
  bindAll();
  after();
}
