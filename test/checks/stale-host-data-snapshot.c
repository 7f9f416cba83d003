// Output of one step that overlaps the next.
// RUN: %lint %s
// RUN: not accthreadlint --verbose %s 2>&1 | FileCheck %s
// CHECK: whether the host means to read the values from before the queued work
#include <stdio.h>

enum { N = 64 };

static void advance(float *a) {
#pragma acc parallel loop present(a[0:N]) async
  for (int i = 0; i < N; ++i)
    a[i] += i;
}

void overlapped(int steps) {
  float a[N] = {0};
#pragma acc data copyin(a)
  for (int step = 0; step < steps; ++step) {
#pragma acc update self(a)
    advance(a);
    fwrite(a, sizeof a, 1, stdout);
#pragma acc wait
  }
}

void waits_for_what_it_does_not_fetch(int steps) {
  float a[N] = {0};
#pragma acc data copyin(a)
  for (int step = 0; step < steps; ++step) {
#pragma acc update self(a)
    advance(a);
#pragma acc wait
    fwrite(a, sizeof a, 1, stdout); // expect: error acc-stale-host-data
  }
}

void fetches_only_once(int steps) {
  float a[N] = {0};
#pragma acc data copyin(a)
  {
#pragma acc update self(a)
    for (int step = 0; step < steps; ++step) {
      advance(a);
      fwrite(a, sizeof a, 1, stdout); // expect: error acc-stale-host-data
#pragma acc wait
    }
  }
}

void never_fetches(void) {
  float a[N] = {0};
#pragma acc data copyin(a)
  {
    advance(a);
    fwrite(a, sizeof a, 1, stdout); // expect: error acc-stale-host-data
#pragma acc wait
  }
}

float forgets_the_last_step(void) {
  float a[N] = {0};
#pragma acc data copyin(a)
  {
#pragma acc update self(a)
    advance(a);
    fwrite(a, sizeof a, 1, stdout);
#pragma acc wait
  }
  return a[1]; // expect: error acc-stale-host-data
}
