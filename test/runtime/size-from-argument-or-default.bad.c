// RUN: %lint %s
// Wrong: the size is in bytes, and the section takes elements.
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 1000;
  size_t size = n * sizeof(float);
  float *a = malloc(size), *b = malloc(size);
#pragma acc enter data create(a[0:size]) // expect: error acc-section-bounds
#pragma acc enter data create(b[0:n])
#pragma acc parallel loop present(b) // expect: error acc-section-bounds
  for (int i = 0; i <= n; ++i)
    b[i] = i;
#pragma acc exit data delete(a[0:size], b[0:n])
  return 0;
}
