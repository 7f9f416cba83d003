// Maps an array in a helper and advances it on the second device.
#include "corpus.h"

enum { Device = 1, N = 1024 };
static double Row[N];

static void load(void) {
#pragma acc enter data copyin(Row[0 : N]) // BUG: acc-late-device-choice
}

int main(void) {
  load();
  acc_set_device_num(Device, acc_device_nvidia);
#pragma acc parallel loop present(Row[0 : N])
  for (int I = 0; I < N; ++I)
    Row[I] += 1;
#pragma acc exit data copyout(Row[0 : N])
  return verdict(Row, N, 1);
}
