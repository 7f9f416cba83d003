// Computes a row on each of two devices and has a pthread fetch each row.
#include "corpus.h"
#include <pthread.h>

enum { Devices = 2, N = 1024 };
static double Grid[Devices * N];

struct Job {
  int Device;
  double *Row;
};

static void *fetch(void *Argument) {
  struct Job *Job = Argument;
  double *Row = Job->Row;
#pragma acc update self(Row[0 : N]) // BUG: acc-unbound-thread
  return NULL;
}

int main(void) {
  struct Job Jobs[Devices];
  pthread_t Threads[Devices];
  for (int Device = 0; Device < Devices; ++Device) {
    double *Row = Grid + Device * N;
    acc_set_device_num(Device, acc_device_nvidia);
#pragma acc enter data create(Row[0 : N])
#pragma acc parallel loop present(Row[0 : N])
    for (int I = 0; I < N; ++I)
      Row[I] = 1;
    Jobs[Device].Device = Device;
    Jobs[Device].Row = Row;
  }
  for (int Device = 0; Device < Devices; ++Device)
    pthread_create(&Threads[Device], NULL, fetch, &Jobs[Device]);
  for (int Device = 0; Device < Devices; ++Device)
    pthread_join(Threads[Device], NULL);
  for (int Device = 0; Device < Devices; ++Device) {
    acc_set_device_num(Device, acc_device_nvidia);
    acc_delete(Grid + Device * N, N * sizeof(double));
  }
  return verdict(Grid, Devices * N, 1);
}
