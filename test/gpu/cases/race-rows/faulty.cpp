// Has each of four threads map every row of the table that all of them read.
#include "corpus.h"
#include <thread>
#include <vector>

constexpr int Threads = 4, R = 1024, C = 16;
constexpr size_t RowBytes = C * sizeof(double);
static double Result[Threads];

static void sumColumn(double **Rows, int Column) {
  acc_set_device_num(0, acc_device_nvidia);
  for (int I = 0; I < R; ++I) {
    acc_copyin(Rows[I], RowBytes); // BUG: acc-shared-mapping-race
    acc_attach(reinterpret_cast<void **>(&Rows[I]));
  }
  double Sum = 0;
#pragma acc parallel loop present(Rows[0 : R]) reduction(+ : Sum)
  for (int I = 0; I < R; ++I)
    Sum += Rows[I][Column];
  Result[Column] = Sum;
}

int main() {
  acc_set_device_num(0, acc_device_nvidia);
  double **Rows = new double *[R];
  for (int I = 0; I < R; ++I) {
    Rows[I] = new double[C];
    for (int J = 0; J < C; ++J)
      Rows[I][J] = 1;
  }
#pragma acc enter data copyin(Rows[0 : R])
  std::vector<std::thread> Workers;
  Workers.reserve(Threads);
  for (int Column = 0; Column < Threads; ++Column)
    Workers.emplace_back(sumColumn, Rows, Column);
  for (std::thread &Worker : Workers)
    Worker.join();
  for (int I = 0; I < R; ++I) {
    acc_detach_finalize(reinterpret_cast<void **>(&Rows[I]));
    acc_delete_finalize(Rows[I], RowBytes);
    delete[] Rows[I];
  }
#pragma acc exit data delete (Rows[0 : R])
  delete[] Rows;
  return verdict(Result, Threads, R);
}
