// A field of values, split into one part for each GPU.
#pragma once

struct Part {
  int gpu;
  int size;
  float *values; // On the host, and mapped to the part's GPU.
  float *fluxes; // On the GPU only.
};

Part make_part(int gpu, int size);
void compute_fluxes(const float *values, float *fluxes, int size);
void download(const Part &part);
