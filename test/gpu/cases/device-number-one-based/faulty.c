// Fills an array on each device in turn.
#include "corpus.h"

enum { N = 1024 };
static double Row[N];

int main(void) {
  const int Count = acc_get_num_devices(acc_device_nvidia);
  for (int G = 1; G <= Count; ++G) {
    acc_set_device_num(G, acc_device_nvidia); // BUG: acc-device-number-range
#pragma acc parallel loop copyout(Row[0 : N])
    for (int I = 0; I < N; ++I)
      Row[I] = 1;
  }
  return verdict(Row, N, 1);
}
