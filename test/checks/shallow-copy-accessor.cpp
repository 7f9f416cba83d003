// RUN: %lint %s
#include <openacc.h>

struct Row {
  float *Cells;
  int Size;
  float &operator[](int I) { return Cells[I]; }
  int size() const { return Size; }
};
struct Attached {
  float *Cells;
  float &at(int I) { return Cells[I]; }
  void upload() {
#pragma acc enter data copyin(this[0:1], Cells[0:8])
  }
};

void followed() {
  Row R{new float[8], 8};
#pragma acc parallel loop copy(R) // expect: warning acc-shallow-copy
  for (int I = 0; I < 8; ++I) R[I] = 1;
}
void onlyTheSize(float *Out) {
  Row R{new float[8], 8};
#pragma acc serial copy(R, Out[0:1])
  Out[0] = R.size();
}
void attached(Attached &A) {
  A.upload();
#pragma acc parallel loop default(present)
  for (int I = 0; I < 8; ++I) A.at(I) = 1;
}

struct Manual { float *Cells; };
void copiedByHand() {
  Manual M{new float[8]};
  auto *OnDevice = static_cast<Manual *>(acc_copyin(&M, sizeof M));
  void *Cells = acc_malloc(32);
  acc_memcpy_to_device(&OnDevice->Cells, &Cells, sizeof Cells);
#pragma acc serial present(M)
  M.Cells[0] = 1;
  acc_delete(&M, sizeof M);
}

struct Late { float *Cells; };
void memberFirst() {
  Late L{new float[8]};
  void *Cells = acc_copyin(L.Cells, 32);
  auto *OnDevice = static_cast<Late *>(acc_copyin(&L, sizeof L));
  acc_memcpy_to_device(&OnDevice->Cells, &Cells, sizeof Cells);
#pragma acc serial present(L)
  L.Cells[0] = 1;
  acc_delete(&L, sizeof L);
}
