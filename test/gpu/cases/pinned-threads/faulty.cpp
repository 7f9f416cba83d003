// Gives each of two threads a device and a row. The cure is in the flags.
#include "corpus.h"
#include <thread>
#include <vector>

constexpr int Devices = 2, Rounds = 100, N = 1 << 20;
static double Result[Devices];

static void advance(int Device) {
  acc_set_device_num(Device, acc_device_nvidia);
  double *Row = new double[N]();
  for (int Round = 0; Round < Rounds; ++Round) {
#pragma acc parallel loop copy(Row[0 : N]) // BUG: acc-pinned-with-threads
    for (int I = 0; I < N; ++I)
      Row[I] += 1;
  }
  Result[Device] = Row[0];
  delete[] Row;
}

int main() {
  std::vector<std::thread> Workers;
  Workers.reserve(Devices);
  for (int Device = 0; Device < Devices; ++Device)
    Workers.emplace_back(advance, Device);
  for (std::thread &Worker : Workers)
    Worker.join();
  return verdict(Result, Devices, Rounds);
}
