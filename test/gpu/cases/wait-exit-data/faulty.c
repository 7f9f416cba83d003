// Advances an array on a queue and copies it out.
#include "corpus.h"

enum { N = 1024, Steps = 1 << 22 };
static double Row[N];

int main(void) {
#pragma acc enter data copyin(Row[0 : N])
#pragma acc parallel loop present(Row[0 : N]) async(1)
  for (int I = 0; I < N; ++I)
    for (int Step = 0; Step < Steps; ++Step)
      Row[I] += 1;
#pragma acc exit data copyout(Row[0 : N]) // BUG: acc-missing-wait
#pragma acc wait(1)
  return verdict(Row, N, Steps);
}
