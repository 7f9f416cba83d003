// RUN: %lint %s
// Wrong: each turn also reads the row that it has yet to write.
#include <stdlib.h>

void orthogonalise(int n, int steps, double *dots) {
  double *basis = malloc(sizeof *basis * n * (steps + 1));
#pragma acc data create(basis[0 : n * (steps + 1)]) copyout(dots[0 : steps])
  {
#pragma acc parallel loop
    for (int k = 0; k < n; ++k)
      basis[k] = 1;
    for (int i = 0; i < steps; ++i) {
#pragma acc parallel loop // expect: error acc-uninitialized-device-data
      for (int j = 0; j <= i + 1; ++j) {
        dots[j] = 0;
#pragma acc loop seq
        for (int k = 0; k < n; ++k)
          dots[j] += basis[n * j + k];
      }
#pragma acc parallel loop
      for (int k = 0; k < n; ++k)
        basis[n * (i + 1) + k] = dots[0];
    }
  }
  free(basis);
}
