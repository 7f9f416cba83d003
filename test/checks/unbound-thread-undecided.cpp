// RUN: %lint %s
// RUN: not accthreadlint --verbose %s 2>&1 | FileCheck %s "--implicit-check-not=thread undecided"
#include <functional>
#include <iostream>
#include <thread>
#include <vector>

float Data[4];
void elsewhere();
struct Pool {
  std::vector<std::function<void()>> Tasks;
  // CHECK: [[#@LINE+1]]:{{.*}} thread undecided: the call to 'Task'
  std::thread Worker{[this] { for (auto &Task : Tasks) Task(); }};
};
void (*Hook)();

int main() {
  // Nothing that this could point to binds the OpenMP threads.
  Hook();
#pragma omp parallel
  {
#pragma acc update self(Data) // expect: warning acc-unbound-thread
  }
  std::thread([] {
    std::cout << std::hex << 1 << std::endl;
#pragma acc update self(Data) // expect: warning acc-unbound-thread
  }).join();
  // CHECK: [[#@LINE+1]]:{{.*}} thread undecided: the call to 'elsewhere'
  std::thread(elsewhere).join();
  Pool Crew;
  Crew.Tasks.push_back([] {
#pragma acc update self(Data)
  });
}
// CHECK: 2 threads undecided
