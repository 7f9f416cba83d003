// A cursor or an offset that a loop moves reaches more than its first turn shows.
// RUN: %lint %s
#include <stdlib.h>

enum { N = 64, Chunk = 8 };

static void fill(float *a) {
#pragma acc parallel loop present(a[0:N])
  for (int i = 0; i < N; ++i)
    a[i] = i;
}

float fetches_in_chunks(void) {
  float a[N];
#pragma acc data create(a)
  {
    fill(a);
    int done = 0;
    while (done < N) {
#pragma acc update self(a[done:Chunk])
      done += Chunk;
    }
  }
  return a[N - 1];
}

float fetches_by_cursor(void) {
  float a[N];
#pragma acc data create(a)
  {
    fill(a);
    for (float *next = a; next < a + N; next += Chunk) {
#pragma acc update self(next[0:Chunk])
    }
  }
  return a[N - 1];
}

float fetches_another_array(void) {
  float a[N] = {0}, b[N] = {0};
#pragma acc data copyin(a, b)
  {
    fill(a);
    int done = 0;
    while (done < N) {
#pragma acc update self(b[done:Chunk])
      done += Chunk;
    }
  }
  return a[N - 1]; // expect: error acc-stale-host-data
}

void stops_when_it_has_unmapped(int early) {
  float a[N] = {0};
  int step = 0, ended = 0;
#pragma acc enter data copyin(a)
  while (!ended && step < 10) {
    fill(a);
    if (early) {
#pragma acc exit data delete(a)
      ended = 1;
    }
    ++step;
  }
#pragma acc exit data delete(a)
}

float kernel_walks_rows(int rows, int width) {
  float *a = malloc(rows * width * sizeof *a);
#pragma acc parallel loop copyout(a[0:rows * width])
  for (int row = 0; row < rows; ++row) {
    float *next = a + row * width;
    for (int i = 0; i < width; ++i)
      *next++ = i;
  }
  const float last = a[rows * width - 1];
  free(a);
  return last;
}

float kernel_walks_all(void) {
  float a[N];
#pragma acc parallel loop copyout(a)
  for (float *next = a; next < a + N; ++next)
    *next = 1;
  return a[N - 1];
}

float kernel_stays_put(void) {
  float a[N];
#pragma acc serial copyout(a)
  {
    float *first = a;
    for (int i = 0; i < N; ++i)
      *first = i;
  }
  return a[N - 1]; // expect: error acc-uninitialized-device-data
}
