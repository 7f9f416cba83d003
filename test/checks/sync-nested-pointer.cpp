// RUN: %lint '--checks=-*,acc-sync-nested-pointer' %s
// RUN: %lint '--checks=-*,acc-sync*' --compiler=nvhpc@21.11 %s
// RUN: %lint '--checks=-*,acc-sync*' --compiler=nvhpc@25.3 %s
// RUN: %lint --quiet '--checks=-*,acc-sync*' --compiler=nvhpc@25.5 %s
// RUN: %lint --quiet '--checks=-*,acc-sync*' --compiler=nvhpc@21.9 %s
// RUN: %lint --quiet '--checks=-*,acc-sync*' --compiler=gcc %s
#include <openacc.h>
#include <thread>
#include <vector>

typedef float *Row;
struct Grid {
  Row *Cells;
  void upload(int N) {
#pragma acc enter data copyin(Cells[0:N][0:N]) // expect: warning acc-sync-nested-pointer
  }
};

template <typename T> void create(T Table, int N) {
#pragma acc enter data create(Table[:N][:N]) // expect: warning acc-sync-nested-pointer
}

void serialOnly(float **A, int N) {
#pragma acc enter data copyin(A[0:N][0:N])
}

void run(float **A, int ***B, Grid *G, float (*Wide)[4], float *Flat, int N) {
  double Fixed[4][4];
#pragma omp parallel for
  for (int I = 0; I < N; ++I) {
#pragma acc enter data copyin(A[0:N][0:N], B[0:N][0:N][0:N]) // expect: warning acc-sync-nested-pointer
#pragma acc enter data pcreate(Flat[0:N]) /* // expect: warning acc-sync-nested-pointer */ \
    pcopyin(G->Cells[0:N][0:N])
#pragma acc enter data copyin(A(0:N, 0:N)) // expect: warning acc-sync-nested-pointer
    G->upload(N); // note: 'Grid::upload' is called here
    create(A, N);
    create(Wide, N);
#pragma acc enter data copyin(A[0:N][0:N]) async
#pragma acc enter data copyin(Fixed[0:4][0:4], Wide[0:N][0:4])
#pragma acc enter data copyin(A[0:N], A[I][0:N], Flat[0:N])
#pragma acc exit data delete(A[0:N][0:N])
#pragma acc data copy(A[0:N][0:N])
    {}
  }
  serialOnly(A, N);
  std::thread(serialOnly, A, N).join();
}

struct Sheet { float **Rows; };
void throughAt(std::vector<Sheet> &All, int N) {
#pragma omp parallel
  {
#pragma acc enter data copyin(All.at(0).Rows[0:N][0:N]) // expect: warning acc-sync-nested-pointer
#pragma acc enter data copyin(All[0].Rows[0:N][0:N]) async(acc_async_sync) // expect: warning acc-sync-nested-pointer
  }
}
