// Holds the OpenMP region, which GCC 12 cannot compile beside OpenACC code.
#include "team.h"

void lookUpAll(void) {
#pragma omp parallel for num_threads(Threads)
  for (int Thread = 0; Thread < Threads; ++Thread)
    lookUp(Thread);
}
