// Maps a row on each of two devices and gives each row to an OpenMP thread.
#include "corpus.h"
#include "team.h"

enum { N = 1024 };
static double Grid[Devices * N];

void advance(int Device) {
  acc_set_device_num(Device, acc_device_nvidia);
  double *Row = Grid + Device * N;
#pragma acc parallel loop present(Row[0 : N])
  for (int I = 0; I < N; ++I)
    Row[I] += 1;
}

int main(void) {
  // Ends on device 0, which this thread has in the team: libgomp 12 fails to
  // launch a kernel straight after a thread moves to another device.
  for (int Device = Devices - 1; Device >= 0; --Device) {
    acc_set_device_num(Device, acc_device_nvidia);
    acc_copyin(Grid + Device * N, N * sizeof(double));
  }
  advanceAll();
  for (int Device = 0; Device < Devices; ++Device) {
    acc_set_device_num(Device, acc_device_nvidia);
    acc_copyout(Grid + Device * N, N * sizeof(double));
  }
  return verdict(Grid, Devices * N, 1);
}
