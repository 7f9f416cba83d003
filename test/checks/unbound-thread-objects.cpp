// RUN: %lint '--checks=-*,acc-unbound-thread' %s
#include <algorithm>
#include <functional>
#include <list>
#include <memory>
#include <openacc.h>
#include <optional>
#include <pthread.h>
#include <thread>
#include <vector>

float Data[8];
#define WORK _Pragma("acc update self(Data)")

struct Task { virtual ~Task() = default; virtual void run() = 0; };
struct Idle : Task { void run() override {} };
struct Busy : Task { void run() override { WORK } }; // expect: error acc-unbound-thread
void virtualCall() {
  std::unique_ptr<Task> Job = std::make_unique<Busy>();
  std::thread([&] { Job->run(); }).join();
}

struct Part {
  void advance() { WORK } // expect: error acc-unbound-thread
  void fetch() { WORK } // expect: error acc-unbound-thread
};
void genericLambdas(std::vector<Part> &All, std::vector<std::vector<float>> &Rows) {
  std::thread([](auto &One) { One.advance(); }, std::ref(All[0])).join();
  std::thread([&] { std::for_each(All.begin(), All.end(), [](auto &One) { One.fetch(); }); }).join();
  std::thread([&](auto Row) { Rows[Row].data(); WORK }, 0).join(); // expect: error acc-unbound-thread
}

void containers(std::list<std::thread> &Crew, std::optional<std::thread> &Helper) {
  Crew.emplace(Crew.end(), [] { WORK }); // expect: error acc-unbound-thread
  Helper.emplace([] { WORK }); // expect: error acc-unbound-thread
}

struct Engine {
  std::function<void()> Callback;
  void go() { std::thread([this] { Callback(); }).join(); }
};
void member() {
  Engine Own;
  Own.Callback = [] { WORK }; // expect: error acc-unbound-thread
  Own.go();
}

void *compute(void *) { WORK return nullptr; } // expect: error acc-unbound-thread
void *write(void *) { return nullptr; }
void chosen(pthread_t *Id, bool Computes) { pthread_create(Id, nullptr, Computes ? compute : write, nullptr); }

void tasks() {
#pragma omp parallel master taskloop
  for (int I = 0; I < 4; ++I) { WORK } // expect: error acc-unbound-thread
}

struct Context { Context() { acc_set_device_num(1, acc_device_nvidia); } int Id = 0; };
thread_local Context Current;
void boundOnFirstUse() { std::thread([] { Data[Current.Id] = 0; WORK }).join(); }

void worker(int Id) { if (Id == 0) { WORK } if (!Id) { WORK } }
void eager(int Id) { if (Id == 1) { WORK } } // expect: error acc-unbound-thread
void numbered(int Count) {
  for (int Id = 1; Id < Count; ++Id) {
    std::thread(worker, Id).detach();
    std::thread(eager, Id).detach();
  }
  worker(0);
}
