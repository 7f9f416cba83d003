// RUN: %lint '--checks=-*,acc-unbound-thread' %s
#include <omp.h>
#include <openacc.h>

float Data[8];
#define WORK _Pragma("acc update self(Data)")
#define BIND(N) acc_set_device_num(N, acc_device_nvidia)

void forms(int N) {
#pragma omp parallel // note: OpenMP threads start here
  { WORK } // expect: error acc-unbound-thread
#pragma omp parallel for schedule(static)
  for (int I = 0; I < N; ++I) { WORK } // expect: error acc-unbound-thread
#pragma omp parallel sections
  {
#pragma omp section
    { BIND(0); WORK }
#pragma omp section
    { WORK } // expect: error acc-unbound-thread
  }
#pragma omp parallel
#pragma omp single
#pragma omp task
  { WORK } // expect: error acc-unbound-thread
#pragma omp parallel
#pragma acc kernels // expect: error acc-unbound-thread
  Data[0] = 1;
}

void onlyOneBinds(void) {
#pragma omp parallel
  {
#pragma omp master
    BIND(0);
    WORK // expect: error acc-unbound-thread
  }
#pragma omp parallel
  {
#pragma omp masked
    BIND(0);
    WORK // expect: error acc-unbound-thread
  }
#pragma omp parallel
  {
#pragma omp single
    BIND(0);
    WORK // expect: error acc-unbound-thread
  }
#pragma omp parallel
  {
    int Me = omp_get_thread_num();
    if (Me == 0)
      BIND(Me);
    WORK // expect: error acc-unbound-thread
  }
}

static void bindFirst(int Me) {
  if (!Me)
    BIND(0);
}

void throughHelper(void) {
#pragma omp parallel
  {
    bindFirst(omp_get_thread_num());
    WORK // expect: error acc-unbound-thread
  }
}

void silent(int N) {
#pragma omp parallel
  Data[0] = 0;
  WORK
#pragma omp parallel
  {
#pragma omp master
    { WORK }
    if (omp_get_thread_num() == 0) { WORK }
  }
#pragma omp parallel for
#pragma acc parallel loop
  for (int I = 0; I < 8; ++I)
    Data[I] = 0;
#pragma acc parallel loop
#pragma omp parallel for
  for (int I = 0; I < 8; ++I)
    Data[I] = 0;
#pragma omp parallel num_threads(1)
  { WORK }
#pragma omp parallel
  {
#pragma omp single
    { BIND(1); WORK }
  }
#pragma omp parallel num_threads(2)
  {
    if (omp_get_thread_num() == 0)
      BIND(0);
    else if (omp_get_thread_num() == 1)
      BIND(1);
    WORK
  }
}
