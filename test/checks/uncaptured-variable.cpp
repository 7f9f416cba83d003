// RUN: %lint '--checks=-*,acc-uncaptured-variable' %s
float Global[4];

struct Grid {
  float *Cells;
  void run() {
    [] {
#pragma acc update self(Cells[0:4]) // expect: error acc-uncaptured-variable
    }();
    [this] {
#pragma acc update self(Cells[0:4])
    }();
  }
};

void run(float *A, int N) { // note: 'N' is declared here
  static float Kept[4];
  constexpr int Size = 4;
  [A] {
#pragma acc update self(A[0:N]) // expect: error acc-uncaptured-variable
  }();
  [] {
    [&] {
#pragma acc update self(A[0:4]) // expect: error acc-uncaptured-variable
    }();
  }();
  [=] {
#pragma acc update self(A[0:N])
  }();
  [&A, M = N](float *B) {
    float Own[4];
#pragma acc update self(A[0:M], B[0:Size], Own, Global, Kept)
  }(A);
}
