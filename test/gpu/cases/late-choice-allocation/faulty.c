// Allocates device memory and fills it on the second device.
#include "corpus.h"

enum { Device = 1, N = 1024 };
static double Result[N];

int main(void) {
  double *V = acc_malloc(sizeof Result); // BUG: acc-late-device-choice
  acc_set_device_num(Device, acc_device_nvidia);
#pragma acc parallel loop deviceptr(V)
  for (int I = 0; I < N; ++I)
    V[I] = 1;
  acc_memcpy_from_device(Result, V, sizeof Result);
  acc_free(V);
  return verdict(Result, N, 1);
}
