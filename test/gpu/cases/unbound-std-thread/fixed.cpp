// Maps a row on each of two devices and gives each row to a std::thread.
#include "corpus.h"
#include <thread>
#include <vector>

constexpr int Devices = 2, N = 1024;
static double Grid[Devices * N];

static void advance(int Device) {
  acc_set_device_num(Device, acc_device_nvidia);
  double *Row = Grid + Device * N;
#pragma acc parallel loop present(Row[0 : N])
  for (int I = 0; I < N; ++I)
    Row[I] += 1;
}

int main() {
  for (int Device = 0; Device < Devices; ++Device) {
    acc_set_device_num(Device, acc_device_nvidia);
    acc_copyin(Grid + Device * N, N * sizeof(double));
  }
  std::vector<std::thread> Workers;
  for (int Device = 0; Device < Devices; ++Device)
    Workers.emplace_back(advance, Device);
  for (std::thread &Worker : Workers)
    Worker.join();
  for (int Device = 0; Device < Devices; ++Device) {
    acc_set_device_num(Device, acc_device_nvidia);
    acc_copyout(Grid + Device * N, N * sizeof(double));
  }
  return verdict(Grid, Devices * N, 1);
}
