// RUN: %lint %s
// `acc_deviceptr` serves as a test of presence.
#include <openacc.h>
#include <stdlib.h>

static void send(double *a, int n) {
  if (acc_deviceptr(a) == NULL) {
#pragma acc enter data copyin(a[0 : n])
  } else {
#pragma acc update device(a[0 : n])
  }
}

int main(void) {
  double *a = calloc(64, sizeof *a);
  send(a, 64);
  a[0] = 1;
  send(a, 64);
#pragma acc parallel loop present(a[0 : 64])
  for (int i = 0; i < 64; ++i)
    a[i] += 1;
#pragma acc exit data copyout(a[0 : 64])
  return a[0] != 2;
}
