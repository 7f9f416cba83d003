// RUN: %lint %s
#include <cuda_runtime.h>

struct Buffer {
  void *Bytes;
  Buffer() { cudaMalloc(&Bytes, 32); } // expect: warning acc-late-device-choice
};
static Buffer Scratch;
int main(int Count, char **) { cudaSetDevice(Count); }
