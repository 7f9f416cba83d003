// RUN: %lint '--checks=-*,acc-pinned-with-threads' %s -- -ta=nvidia:cc60,pinned
// RUN: %lint --quiet '--checks=-*,acc-pinned*' %s
// RUN: %lint --quiet '--checks=-*,acc-pinned*' %s -- -ta=nvidia:cc60
// RUN: %lint --quiet '--checks=-*,acc-pinned*' --compiler=nvhpc@24.1 %s -- -gpu=pinned
#include <thread>

void run(float *A) {
#pragma acc enter data copyin(A[0:4])
  std::thread([=] {
#pragma acc data copy(A[0:4]) // expect: warning acc-pinned-with-threads
    {}
#pragma acc update self(A[0:4])
  }).join();
  std::thread([=] { A[0] = 1; }).join();
}
