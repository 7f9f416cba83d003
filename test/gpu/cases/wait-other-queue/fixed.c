// Advances an array on one queue and fetches it on another.
#include "corpus.h"

enum { N = 1024, Steps = 1 << 22 };
static double Row[N];

int main(void) {
#pragma acc enter data copyin(Row[0 : N])
#pragma acc parallel loop present(Row[0 : N]) async(1)
  for (int I = 0; I < N; ++I)
    for (int Step = 0; Step < Steps; ++Step)
      Row[I] += 1;
#pragma acc wait(1) async(2)
#pragma acc update self(Row[0 : N]) async(2)
#pragma acc wait
#pragma acc exit data delete(Row[0 : N])
  return verdict(Row, N, Steps);
}
