// Holds the OpenMP region, which GCC 12 cannot compile beside OpenACC code.
#include "team.h"

void advanceAll(void) {
#pragma omp parallel for num_threads(Devices)
  for (int Device = 0; Device < Devices; ++Device)
    advance(Device);
}
