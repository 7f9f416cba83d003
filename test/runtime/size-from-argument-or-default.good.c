// RUN: %lint %s
// Right: the sections and loops fit on each path.
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 1000;
  int used = argc > 2 ? n - 2 : n;
  float *a = malloc((n + 2) * sizeof(float));
#pragma acc enter data create(a[0:n + 2])
#pragma acc parallel loop present(a[0:used + 2])
  for (int i = 0; i <= used + 1; ++i)
    a[i] = i;
#pragma acc update self(a[1:used])
#pragma acc exit data delete(a[0:n + 2])
  free(a);
  return 0;
}
