// RUN: %lint %s
// The test of `acc_deviceptr` is the wrong way round.
#include <openacc.h>
#include <stdlib.h>

int main(void) {
  double *a = calloc(64, sizeof *a);
  if (acc_deviceptr(a) != NULL) {
#pragma acc enter data copyin(a[0 : 64])
  }
#pragma acc parallel loop present(a[0 : 64]) // expect: error acc-not-present
  for (int i = 0; i < 64; ++i)
    a[i] += 1;
  return 0;
}
