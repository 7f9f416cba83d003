// RUN: %lint '--checks=-*,acc-unbound-thread' %s -- -std=c++20
#include <thread>
#include <vector>

void run(float *A, int N) {
  std::jthread One([=](std::stop_token) {
#pragma acc update self(A[0:N]) // expect: warning acc-unbound-thread
  });
  std::vector<std::jthread> Many;
  Many.emplace_back([=] {
#pragma acc update device(A[0:N]) // expect: warning acc-unbound-thread
  });
}
