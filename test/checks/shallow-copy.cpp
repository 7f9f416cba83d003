// RUN: %lint '--checks=-*,acc-shallow-copy' %s
// RUN: %lint --quiet '--checks=-*,acc-shallow*' %s -- -gpu=managed
#include <openacc.h>

struct A { float *P; };
void member(A &S) {
#pragma acc serial copy(S) // expect: warning acc-shallow-copy
  S.P[0] = 0;
}
struct B {
  float *P;
  void run() {
#pragma acc serial present(this) // expect: warning acc-shallow-copy
    P[0] = 0;
  }
};
void parentOnly() {
  B S{new float[4]};
#pragma acc enter data copyin(S) // note: holds the pointer is mapped here
  S.run();
}
struct C { float *P; };
void memberFirst(C *S) {
#pragma acc enter data copyin(S->P[0:4]) // note: too early
#pragma acc enter data copyin(S[0:1])
#pragma acc serial present(S[0:1]) // expect: warning acc-shallow-copy
  S->P[0] = 0;
}
void table(float **T) {
#pragma acc serial copyin(T[0:4]) // expect: warning acc-shallow-copy
  T[1][1] = 0;
}

struct D { float *P; float Inline[4]; };
static void deep(D *S) {
#pragma acc serial copyin(S[0:1])
  S->P[0] = 0;
}
void inOrder(D *S) {
#pragma acc enter data copyin(S[0:1])
#pragma acc enter data copyin(S->P[0:4])
  deep(S);
}
void attached(D *S) {
#pragma acc enter data copyin(S->P[0:4])
#pragma acc enter data copyin(S[0:1]) attach(S->P)
  deep(S);
}
struct E { float *P; float Inline[4]; };
void silent(E S, float **T) {
#pragma acc serial copy(S)
  S.Inline[0] = S.P != nullptr;
#pragma acc serial copyin(T[0:4][0:4])
  T[1][1] = 0;
  E OnDevice{(float *)acc_malloc(16)};
#pragma acc serial copyin(OnDevice)
  OnDevice.P[0] = 0;
#pragma acc serial
  S.P[0] = 0;
}
