// Chooses the second device once, maps an array there and gives it to a thread.
#include "corpus.h"
#include <thread>

constexpr int Device = 1, N = 1024;
static double Row[N];

static void advance() {
  acc_set_device_num(Device, acc_device_nvidia);
#pragma acc parallel loop present(Row[0 : N])
  for (int I = 0; I < N; ++I)
    Row[I] += 1;
}

int main() {
  acc_set_device_num(Device, acc_device_nvidia);
#pragma acc enter data copyin(Row[0 : N])
  std::thread Worker(advance);
  Worker.join();
#pragma acc exit data copyout(Row[0 : N])
  return verdict(Row, N, 1);
}
