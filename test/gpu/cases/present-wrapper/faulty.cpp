// Fills, in an OpenACC kernel, device memory that a buffer class owns.
#include "corpus.h"

constexpr int N = 1024;
static double Result[N];

class DeviceBuffer {
public:
  explicit DeviceBuffer(size_t Bytes)
      : Storage(static_cast<double *>(acc_malloc(Bytes))) {}
  DeviceBuffer(const DeviceBuffer &) = delete;
  DeviceBuffer &operator=(const DeviceBuffer &) = delete;
  ~DeviceBuffer() { acc_free(Storage); }
  double *data() const { return Storage; }

private:
  double *Storage;
};

static void fill(double *V) {
#pragma acc parallel loop present(V[0 : N]) // BUG: acc-present-device-pointer
  for (int I = 0; I < N; ++I)
    V[I] = 1;
}

int main() {
  DeviceBuffer Buffer(sizeof Result);
  fill(Buffer.data());
  acc_memcpy_from_device(Result, Buffer.data(), sizeof Result);
  return verdict(Result, N, 1);
}
