// RUN: %lint %s
// RUN: not accthreadlint --verbose %s 2>&1 | FileCheck %s --check-prefix=DOUBT
constexpr int N = 64;

static void advance(float *A) {
#pragma acc parallel loop present(A[0:N])
  for (int I = 0; I < N; ++I)
    A[I] += I;
}

float uploadOverResults() {
  float A[N] = {};
#pragma acc data copy(A)
  {
    advance(A);
    A[0] = 1;
#pragma acc update device(A) // note: puts the host's older values over that
  }
  return A[N - 1]; // expect: error acc-overwritten-data: a transfer has overwritten
}

float uploadOfOneValue() {
  float A[N] = {};
#pragma acc data copy(A)
  {
    advance(A);
    A[0] = 1;
#pragma acc update device(A[0:1])
  }
  return A[N - 1];
}

float fetchedFirst() {
  float A[N] = {};
#pragma acc data copy(A)
  {
    advance(A);
#pragma acc update self(A)
    A[0] = 1;
#pragma acc update device(A)
  }
  return A[N - 1];
}

float copyOutOverHostWrite() {
  float A[N] = {};
#pragma acc data copy(A) // note: puts the device's older values over that
  {
    A[0] = 1; // note: the host's copy is written here
  }
  return A[0]; // expect: error acc-overwritten-data
}

void lostButUnused() {
  float A[N] = {};
#pragma acc data copyin(A)
  {
    advance(A);
#pragma acc update device(A)
  }
}

// A benchmark starts each repetition from the same input.
float repeated(int Times) {
  float A[N] = {};
#pragma acc data copy(A)
  for (int Time = 0; Time < Times; ++Time) {
#pragma acc update device(A)
    advance(A);
  }
  return A[1];
}

static void warmUp(float *A) {
#pragma acc parallel loop present(A[0:N])
  for (int I = 0; I < N; ++I)
    A[I] = 1;
}

float startsAfresh() {
  float A[N] = {};
#pragma acc data copy(A)
  {
    for (int Time = 0; Time < 10; ++Time)
      warmUp(A);
#pragma acc update device(A)
    // DOUBT: overwritten-data.cpp:{{.*}}whether an upload means to discard a kernel's results
    advance(A);
  }
  return A[1];
}

float uploadForOneValueBeforeKernel() {
  float A[N] = {};
#pragma acc data copy(A)
  {
    warmUp(A);
    A[0] = 2;
#pragma acc update device(A)
#pragma acc parallel loop present(A) // expect: error acc-overwritten-data
    for (int I = 0; I < N; ++I)
      A[I] *= 2;
  }
  return A[1];
}

float uploadInEachStep(int Steps) {
  float A[N] = {};
#pragma acc data copy(A)
  for (int Step = 0; Step < Steps; ++Step) {
    warmUp(A);
#pragma acc update device(A)
#pragma acc parallel loop present(A) // expect: warning acc-overwritten-data
    for (int I = 0; I < N; ++I)
      A[I] *= 2;
  }
  return A[1];
}

struct Field {
  float *Cells = new float[N]();
  float Step = 1;
  Field() {
#pragma acc enter data copyin(this[0:1])
#pragma acc enter data copyin(Cells[0:N])
  }
  ~Field() {
#pragma acc exit data delete(Cells[0:N])
#pragma acc exit data delete(this[0:1])
    delete[] Cells;
  }
  void updateAll() {
    Step = 2;
#pragma acc update device(this[0:1]) // note: copies the host's pointer over it
#pragma acc parallel loop present(this[0:1]) // expect: error acc-overwritten-data: an attached pointer
    for (int I = 0; I < N; ++I)
      Cells[I] += Step;
  }
  void updateMember() {
    Step = 2;
#pragma acc update device(Step)
#pragma acc parallel loop present(this[0:1])
    for (int I = 0; I < N; ++I)
      Cells[I] += Step;
  }
  void attachAgain() {
    Step = 2;
#pragma acc exit data detach(Cells)
#pragma acc update device(this[0:1])
#pragma acc enter data attach(Cells)
#pragma acc parallel loop present(this[0:1])
    for (int I = 0; I < N; ++I)
      Cells[I] += Step;
  }
};

void pointerLost() { Field().updateAll(); }
void pointerKept() { Field().updateMember(); }
void pointerRestored() { Field().attachAgain(); }
