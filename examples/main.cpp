// Computes on each GPU, then downloads the parts in parallel. The program
// compiles, but has two faults: `accthreadlint examples/` shows them.
#include "field.h"

#include <openacc.h>
#include <thread>
#include <vector>

int main() {
  const int gpus = acc_get_num_devices(acc_device_nvidia);
  std::vector<Part> parts;
  for (int gpu = 0; gpu < gpus; ++gpu) {
    acc_set_device_num(gpu, acc_device_nvidia);
    Part part = make_part(gpu, 1 << 20);
    compute_fluxes(part.values, part.fluxes, part.size);
    parts.push_back(part);
  }

  std::vector<std::thread> workers;
  for (int gpu = 0; gpu < gpus; ++gpu)
    workers.emplace_back(download, parts[gpu]);
  for (std::thread &worker : workers)
    worker.join();
}
