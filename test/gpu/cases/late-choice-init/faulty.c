// Advances an array on the second device.
#include "corpus.h"

enum { Device = 1, N = 1024 };
static double Row[N];

int main(void) {
  acc_init(acc_device_nvidia); // BUG: acc-late-device-choice
  acc_set_device_num(Device, acc_device_nvidia);
#pragma acc parallel loop copy(Row[0 : N])
  for (int I = 0; I < N; ++I)
    Row[I] += 1;
  return verdict(Row, N, 1);
}
