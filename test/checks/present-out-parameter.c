// RUN: %lint %s
#include <cuda_runtime.h>
#include <stdlib.h>

struct Field { float *Cells; };
static int make(float **Out) {
  float *Made;
  if (cudaMalloc((void **)&Made, 32) != cudaSuccess)
    return -1;
  *Out = Made;
  return 0;
}
static int fill(struct Field *Out, int Size) { return Size < 1 ? -1 : make(&Out->Cells); }

int checked(int Size) {
  float *Plain;
  struct Field Whole;
  if (make(&Plain) || fill(&Whole, Size) != 0)
    return 1;
#pragma acc serial present(Plain[0:8]) // expect: error acc-present-device-pointer
  {}
#pragma acc serial present(Whole.Cells[0:8]) // expect: error acc-present-device-pointer
  {}
  return 0;
}
void pitched(void) {
  struct cudaPitchedPtr Volume;
  cudaMalloc3D(&Volume, make_cudaExtent(32, 1, 1));
  float *Cells = Volume.ptr;
#pragma acc serial present(Cells[0:8]) // expect: error acc-present-device-pointer
  {}
}
