// RUN: %lint '--checks=-*,acc-shared*,acc-shutdown*' %s -- -std=c++20
// Threads that take turns, or draw a device each, do not race.
#include <future>
#include <mutex>
#include <openacc.h>
#include <thread>

float Data[8];
#define BIND(N) acc_set_device_num(N, acc_device_nvidia)
void upload() { BIND(0); acc_copyin(Data, 32); acc_delete(Data, 32); acc_shutdown(acc_device_nvidia); }
void awaited() { for (int I = 0; I < 2; ++I) std::async(std::launch::async, upload).get(); }
void waited() {
  auto First = std::async(std::launch::async, upload);
  First.wait();
  auto Second = std::async(std::launch::async, upload);
  Second.wait();
}
void scoped() { for (int I = 0; I < 2; ++I) std::jthread Worker(upload); }

float Drawn[8], Once[8], Counted[8], Raced[8];
int Next;
std::mutex Lock;
void draw() { Lock.lock(); const int Own = Next++; Lock.unlock(); BIND(Own); acc_copyin(Drawn, 32); }
void once() { BIND(0); static void *Mapped = acc_copyin(Once, 32); }
void race(int) { BIND(0); acc_copyin(Raced, 32); } // expect: warning acc-shared-mapping-race
float Each[8];
void own(int Id) { BIND(Id); acc_copyin(Each, 32); }
void many() {
  for (int I = 1; I < 4; ++I) {
    std::thread(draw).detach();
    std::thread(once).detach();
    std::thread(race, I).detach();
    std::thread(own, I).detach();
  }
}
void captured() {
  int Ticket = 0;
#pragma omp parallel
  {
    int Own;
#pragma omp atomic capture
    Own = Ticket++;
    BIND(Own);
    acc_copyin(Counted, 32);
  }
}
