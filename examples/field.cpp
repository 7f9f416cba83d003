#include "field.h"

#include <openacc.h>

Part make_part(int gpu, int size) {
  float *values = new float[size]();
  float *fluxes = static_cast<float *>(acc_malloc(size * sizeof(float)));
#pragma acc enter data copyin(values[0 : size])
  return {gpu, size, values, fluxes};
}

void compute_fluxes(const float *values, float *fluxes, int size) {
#pragma acc parallel loop present(values[0 : size], fluxes[0 : size])
  for (int i = 1; i < size; ++i)
    fluxes[i] = values[i] - values[i - 1];
}

void download(const Part &part) {
#pragma acc update self(part.values[0 : part.size])
}
