// A test of a loop's counter keeps its accesses to a part of the array.
// RUN: %lint %s
#include <stdio.h>

enum { N = 64 };

void edge_beside_interior(float *a) {
#pragma acc parallel loop present(a[0:N]) async(1)
  for (int i = 0; i < N; ++i)
    if (i > 0 && i < N - 1)
      a[i] += 1;
#pragma acc update device(a[0:1]) async(2)
#pragma acc wait
}

void edge_that_is_skipped(float *a) {
#pragma acc parallel loop present(a[0:N]) async(1)
  for (int i = 0; i < N; ++i) {
    if (i == 0 || i == N - 1)
      continue;
    a[i] += 1;
  }
#pragma acc update device(a[0:1], a[N - 1:1]) async(2)
#pragma acc wait
}

void edge_within_interior(float *a) {
#pragma acc parallel loop present(a[0:N]) async(1)
  for (int i = 0; i < N; ++i)
    if (i > 0 && i < N - 1)
      a[i] += 1;
#pragma acc update device(a[1:1]) async(2) // expect: warning acc-missing-wait
#pragma acc wait
}

void prints_the_half_that_came(float *a) {
#pragma acc update self(a[0:N / 2]) async(1)
#pragma acc update self(a[N / 2:N / 2]) async(2)
#pragma acc wait(2)
  for (int i = 0; i < N; ++i)
    if (i >= N / 2)
      printf("%f", a[i]);
#pragma acc wait(1)
}

void prints_the_other_half(float *a) {
#pragma acc update self(a[0:N / 2]) async(1)
#pragma acc update self(a[N / 2:N / 2]) async(2)
#pragma acc wait(1)
  for (int i = 0; i < N; ++i)
    if (i >= N / 2)
      printf("%f", a[i]); // expect: warning acc-missing-wait
#pragma acc wait(2)
}

void each_side_has_a_half(void) {
  float a[N] = {0};
#pragma acc data copyin(a)
  {
#pragma acc parallel loop
    for (int i = 0; i < N; ++i)
      if (i < N / 2)
        a[i] += 1;
    for (int i = 0; i < N; ++i)
      if (i >= N / 2)
        printf("%f", a[i]);
    for (int i = 0; i < N; ++i)
      printf("%f", a[i]); // expect: error acc-stale-host-data
  }
}
