// Faults, and near misses, behind each of the executor's shortcuts. Each comes
// after enough faultless calls for the shortcut to be taken.
// RUN: %lint %s
#include <cstdlib>
#include <vector>

#define TWIN(Name)                                                             \
  static void Name(double *A, int N) {                                         \
    _Pragma("acc parallel loop present(A[0:N])")                               \
    for (int I = 0; I < N; ++I) A[I] *= 2;                                     \
  }
TWIN(k0) TWIN(k1) TWIN(k2) TWIN(k3) TWIN(k4) TWIN(k5) TWIN(k6)
static void last(double *A, int N) {
#pragma acc parallel loop present(A[0:N]) // expect: error acc-not-present
  for (int I = 0; I < N; ++I) A[I] *= 2;
}

static void dispatch(int Kind, double *A, int N) {
  if (Kind == 0) k0(A, N);
  else if (Kind == 1) k1(A, N);
  else if (Kind == 2) k2(A, N);
  else if (Kind == 3) k3(A, N);
  else if (Kind == 4) k4(A, N);
  else if (Kind == 5) k5(A, N);
  else if (Kind == 6) k6(A, N);
  else if (Kind == 7) last(A, N);
}

// Only the arm that the caller's path allows is to blame.
void oneArm(int Kind, int N) {
  double *A = new double[N](), *B = new double[N]();
#pragma acc data copy(A[0:N])
  {
    dispatch(Kind, A, N);
    dispatch(Kind, A, N);
  }
  if (Kind > 6)
    dispatch(Kind, B, N);
}

double noArm(int Kind, int N) {
  double *A = new double[N]();
#pragma acc enter data copyin(A[0:N])
  if (Kind > 7)
    dispatch(Kind, A, N);
  return A[0];
}

double someArm(int Kind, int N) {
  double *A = new double[N]();
#pragma acc enter data copyin(A[0:N])
  dispatch(Kind, A, N);
  return A[0]; // expect: error acc-stale-host-data
}

// A long row of calls, of which one depends on the path.
static void fetch(double *A, int N, int Wanted) {
  if (Wanted) {
#pragma acc update self(A[0:N]) // expect: error acc-not-present
  }
}
#define FOUR k0(A, N); k1(A, N); k2(A, N); k3(A, N);
static void row(double *A, double *B, int N, int Wanted) {
  FOUR FOUR FOUR FOUR FOUR
  fetch(B, N, Wanted);
  FOUR FOUR FOUR FOUR
}
void rows(int N, int Wanted) {
  double *A = new double[N](), *B = new double[N]();
#pragma acc data copy(A[0:N])
  {
    if (!Wanted) {
      row(A, B, N, Wanted);
      row(A, B, N, Wanted);
      row(A, B, N, Wanted);
    }
    row(A, B, N, Wanted);
  }
}

// A function of numbers keeps the sizes that it is given.
static double *make(int Rows, int Columns) { return new double[Rows * Columns](); }
#define MAKE(K) make(N + K, M * K);
void sizes(int N, int M) {
  MAKE(1) MAKE(2) MAKE(3) MAKE(4) MAKE(5) MAKE(6) MAKE(7) MAKE(8)
  MAKE(9) MAKE(10) MAKE(11) MAKE(12) MAKE(13) MAKE(14) MAKE(15) MAKE(16)
  double *A = make(N, N), *B = make(N, M + 1);
#pragma acc enter data copyin(A[0:N * N])
#pragma acc enter data copyin(B[0:N * (M + 2)]) // expect: error acc-section-bounds
}

// A function that only computes matters once a device has its data.
static void shift(double *A) {
  A[1] = A[0]; // expect: error acc-stale-host-data
}
void computes(int N) {
  double *A = new double[N]();
  shift(A);
  shift(A);
#pragma acc enter data copyin(A[0:N])
  k0(A, N);
  shift(A);
}

// Nor is one passed over that a number can make stop.
static void require(double *A, int Holds) {
  if (!Holds)
    std::exit(1);
  A[0] = 0;
}
void stops(int N) {
  double *A = new double[N]();
  require(A, 1);
  require(A, 0);
#pragma acc update self(A[0:N])
}

// Arms that queue their work are not merged.
#define QUEUED(Name)                                                           \
  static void Name(double *A, int N) {                                         \
    _Pragma("acc parallel loop present(A[0:N]) async(1)")                      \
    for (int I = 0; I < N; ++I) A[I] *= 2;                                     \
  }
QUEUED(q0) QUEUED(q1) QUEUED(q2) QUEUED(q3)
#define ROW(K)                                                                 \
  if (Kind == K) {                                                             \
    if (Part == 0) q0(A, N);                                                   \
    else if (Part == 1) q1(A, N);                                              \
    else if (Part == 2) q2(A, N);                                              \
    else if (Part == 3) q3(A, N);                                              \
  }
void queued(int Kind, int Part, double *A, int N) {
  ROW(0) else ROW(1) else ROW(2) else ROW(3)
#pragma acc update self(A[0:N]) // expect: warning acc-missing-wait
}

// The same for one that has a result, and hands its array on.
static void put(double *A, int At) {
  A[At] = A[0]; // expect: error acc-stale-host-data
}
static int putTwo(double *A, int At) {
  put(A + 1, At);
  put(A, At + 1);
  return At + 2;
}
int counts(int N) {
  double *A = new double[N]();
  int At = putTwo(A, 0);
  At = putTwo(A + 8, At);
  At = putTwo(A + 16, At);
#pragma acc enter data copyin(A[0:N])
  k0(A, N);
  return putTwo(A, At);
}

// An array that is only accessed may be mapped meanwhile, by another name.
static double *Shared;
static double readsAfterKernel(double *A, int N) {
#pragma acc data copyin(Shared[0:N])
  {
    k0(Shared, N);
    return A[0]; // expect: error acc-stale-host-data
  }
}
double mapsMeanwhile(int N) {
  Shared = new double[N]();
  return readsAfterKernel(Shared, N);
}

// Of two numbers that are only handed on, one is a queue.
static void start(int Tag, int Queue, double *A, int N) {
#pragma acc update self(A[0:N]) async(Queue)
}
static void forward(int Tag, int Queue, double *A, int N) { start(Tag, Queue, A, N); }
double tags(double *A, int N) {
  forward(1, 1, A, N);
#pragma acc wait(1)
  forward(2, 1, A, N);
#pragma acc wait(1)
  double Sum = A[0];
  forward(3, 2, A, N);
#pragma acc wait(1)
  return Sum + A[1]; // expect: warning acc-missing-wait
}

// A kernel that has had no race gets one when two of its arguments are one.
static void smooth(double *To, const double *From, int N) {
#pragma acc parallel loop present(To[0:N], From[0:N])
  for (int I = 1; I < N; ++I)
    To[I] = From[I - 1]; // expect: error acc-kernel-race
}
// Or when a stride is zero.
static void add(double *To, const double *From, int Stride, int N) {
#pragma acc parallel loop present(To[0:2 * N], From[0:N])
  for (int I = 0; I < N; ++I)
    To[I * Stride] += From[I]; // expect: error acc-kernel-race
}
void races(double *A, double *B, int N, int M) {
  smooth(A, B, N);
  smooth(B, A, M);
  smooth(A, A, N);
  add(A, B, 1, N);
  add(A, B, 2, N);
  add(A, B, 0, N);
}

// A replay makes a table anew, and none of the rows that ended with the call.
static double **Last;
static void scratch(int N) {
  double *Rows[64];
  for (int I = 0; I < N; ++I)
    Rows[I] = new double[N];
  Last = Rows;
}
double *tables(int N) {
  scratch(N); scratch(N); scratch(N); scratch(N);
#pragma acc wait
  return Last[1];
}
