// Maps a table of rows on each of two devices from an OpenMP team.
#include "corpus.h"
#include <omp.h>

constexpr int Devices = 2, R = 64, C = 1024;
static double Grid[Devices * R * C];

static void fillOn(int Device) {
  acc_set_device_num(Device, acc_device_nvidia);
  double **T = new double *[R];
  for (int I = 0; I < R; ++I)
    T[I] = Grid + (Device * R + I) * C;
#pragma acc enter data create(T[0 : R][0 : C]) // BUG: acc-sync-nested-pointer
#pragma acc parallel loop collapse(2) present(T[0 : R][0 : C])
  for (int I = 0; I < R; ++I)
    for (int J = 0; J < C; ++J)
      T[I][J] = 1;
#pragma acc update self(T[0 : R][0 : C])
#pragma acc exit data delete (T[0 : R][0 : C])
  delete[] T;
}

int main() {
#pragma omp parallel num_threads(Devices)
  fillOn(omp_get_thread_num());
  return verdict(Grid, Devices * R * C, 1);
}
