int first = undeclared_one;
#include "exists_nowhere.h"
void halve(float *a, int n) {
#pragma acc parallel loop copy(a[0:n])
  for (int i = 0; i < n; ++i)
    a[i] /= 2;
}
