// Relaxes a row of pinned memory on each of two devices, at uneven cost.
#include "corpus.h"
#include <cuda_runtime.h>

enum { Devices = 2, N = 1024, MostSteps = 1 << 24, FewestSteps = 1 << 10 };

int main(void) {
  acc_set_device_num(0, acc_device_nvidia);
  double *Grid = NULL;
  if (cudaMallocHost((void **)&Grid, sizeof(double[Devices][N])) != cudaSuccess)
    return 1;
  for (int I = 0; I < Devices * N; ++I)
    Grid[I] = 0;
  // Opening a device takes longer than the work, so it is done beforehand.
  for (int Device = 0; Device < Devices; ++Device)
    acc_set_device_num(Device, acc_device_nvidia);
  for (int Device = 0; Device < Devices; ++Device) {
    double *Row = Grid + ((size_t)Device * N);
    const int Steps = Device == 0 ? MostSteps : FewestSteps;
    acc_set_device_num(Device, acc_device_nvidia);
#pragma acc enter data copyin(Row[0 : N])
#pragma acc parallel loop present(Row[0 : N]) async(1)
    for (int I = 0; I < N; ++I)
      for (int Step = 0; Step < Steps; ++Step)
        Row[I] = (Row[I] + 1) / 2;
#pragma acc exit data copyout(Row[0 : N]) async(1)
  }
  for (int Device = 0; Device < Devices; ++Device) {
    acc_set_device_num(Device, acc_device_nvidia);
#pragma acc wait(1)
  }
  const double First = Grid[0];
  return verdict(&First, 1, 1);
}
