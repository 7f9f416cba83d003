// Shares three rows between the main thread and a worker, on one device.
#include "corpus.h"
#include <thread>

constexpr int Rows = 3, N = 1024;
static double Result[Rows];

static void sumRow(int Row) {
  double Sum = 0;
#pragma acc parallel loop reduction(+ : Sum)
  for (int I = 0; I < N; ++I)
    Sum += 1;
  Result[Row] = Sum;
}

static void work() {
  acc_set_device_num(0, acc_device_nvidia);
  sumRow(0);
}

int main() {
  acc_set_device_num(0, acc_device_nvidia);
  std::thread Worker(work);
  sumRow(1);
  Worker.join();
  sumRow(2);
  const int Status = verdict(Result, Rows, N);
  acc_shutdown(acc_device_nvidia);
  return Status;
}
