// RUN: %lint '--checks=-*,acc-unbound-thread' %s
// RUN: %lint --quiet --devices=1 '--checks=-*,acc-unbound-thread' %s
// Every way to start a thread, and to say what it runs.
#include <algorithm>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <openacc.h>
#include <pthread.h>
#include <thread>
#include <vector>

float Data[8];
#define WORK _Pragma("acc update self(Data)")

void plain() { WORK } // expect: warning acc-unbound-thread
void byPointer() { WORK } // expect: warning acc-unbound-thread
void inFunction() { WORK } // expect: warning acc-unbound-thread
void bound(int) { WORK } // expect: warning acc-unbound-thread
void task() { WORK } // expect: warning acc-unbound-thread
void eager() { WORK } // expect: warning acc-unbound-thread
void deferred() { WORK }
void *posix(void *) { WORK return nullptr; } // expect: warning acc-unbound-thread
void owned() { WORK } // expect: warning acc-unbound-thread
void pushed() { WORK } // expect: warning acc-unbound-thread
void assigned() { WORK } // expect: warning acc-unbound-thread
void once() { WORK } // expect: warning acc-unbound-thread
void invoked() { WORK } // expect: warning acc-unbound-thread
void onlyOnMain() { WORK }
template <typename T> void generic(T) { WORK } // expect: warning acc-unbound-thread

struct Functor {
  void operator()() const { WORK } // expect: warning acc-unbound-thread
};
struct Referred {
  void operator()() { WORK } // expect: warning acc-unbound-thread
};
struct Model {
  void step() { WORK } // expect: warning acc-unbound-thread
  void boundStep(int) { WORK } // expect: warning acc-unbound-thread
  void shared() { WORK } // expect: warning acc-unbound-thread
  static void *trampoline(void *Self) {
    static_cast<Model *>(Self)->run();
    return nullptr;
  }
  void run() { WORK } // expect: warning acc-unbound-thread
};
struct Member {
  Member() : Loop(&Member::serve, this) {}
  void serve() { WORK } // expect: warning acc-unbound-thread
  std::thread Loop;
};
struct Task {
  virtual void run() = 0;
  virtual ~Task() = default;
};
struct Gpu : Task {
  void run() override { WORK } // expect: warning acc-unbound-thread
};
struct Cpu : Task {
  void run() override {}
};

template <typename F> void spawn(F Body) { std::thread(Body).join(); }
void spawnErased(std::function<void()> Body) {
  std::thread([Body] { Body(); }).join();
}

void start() {
  std::thread A(plain); // note: the thread starts here
  void (*Pointer)() = byPointer;
  std::thread B(Pointer);
  std::function<void()> Erased = inFunction;
  std::thread C(Erased);
  std::thread D(std::bind(bound, 1));
  std::thread E{Functor{}};
  Referred R;
  std::thread F(std::ref(R));
  Model M;
  std::thread G(&Model::step, &M);
  std::thread H(std::bind(&Model::boundStep, &M, std::placeholders::_1), 2);
  std::thread I(&Model::shared, std::make_shared<Model>());
  auto Named = [] { WORK }; // expect: warning acc-unbound-thread
  std::thread J(Named);
  std::thread K([](auto) { WORK }, 1); // expect: warning acc-unbound-thread
  std::thread L(generic<int>, 1);
  auto Later = std::async(task);
  auto Now = std::async(std::launch::async, eager);
  auto Never = std::async(std::launch::deferred, deferred);
  pthread_t Id;
  pthread_create(&Id, nullptr, posix, nullptr);
  pthread_create(&Id, nullptr, &Model::trampoline, &M);
  auto Heap = std::make_unique<std::thread>(owned);
  std::vector<std::thread> Crew;
  Crew.push_back(std::thread(pushed));
  Crew.emplace_back([] { WORK }); // expect: warning acc-unbound-thread
  Crew[0] = std::thread(assigned);
  Member Own;
  spawn([] { WORK }); // expect: warning acc-unbound-thread
  spawnErased([] { WORK }); // expect: warning acc-unbound-thread
  spawnErased([] {});
  static std::once_flag Flag;
  std::thread N([] { std::call_once(Flag, once); });
  std::thread O([] { std::invoke(invoked); });
  Gpu Device;
  Cpu Host;
  Task &Chosen = Device;
  std::thread P([&] { Chosen.run(); });
  onlyOnMain();
}
