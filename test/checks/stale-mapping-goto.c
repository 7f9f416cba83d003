// RUN: %lint %s
#include <stdlib.h>

void skipped(int Bad) {
  float *A = malloc(32);
#pragma acc enter data create(A[0:8])
  if (Bad)
    goto Done;
#pragma acc exit data delete(A[0:8])
Done:
  free(A); // expect: warning acc-stale-mapping
}
void layered(int Early, int Late) {
  float *A = malloc(32);
  if (Early)
    goto Free;
#pragma acc enter data create(A[0:8])
  if (Late)
    goto Unmap;
  A[0] = 1;
Unmap:;
#pragma acc exit data delete(A[0:8])
Free:
  free(A);
}
void remembered(int Bad) {
  float *A = malloc(32);
  int Mapped = 1;
#pragma acc enter data create(A[0:8])
  if (Bad)
    goto Done;
#pragma acc exit data delete(A[0:8])
  Mapped = 0;
Done:
  if (Mapped) {
#pragma acc exit data delete(A[0:8])
  }
  free(A);
}
