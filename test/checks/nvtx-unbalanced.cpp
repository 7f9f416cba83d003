// RUN: %lint '--checks=-*,acc-nvtx-unbalanced' %s
#include <cstdlib>
#include <nvtx3/nvToolsExt.h>
#include <omp.h>
#include <thread>

bool work();
bool tracing();
extern bool Enabled;
void begin() { nvtxRangePushA("w"); }
void end() { nvtxRangePop(); }
void beginIf() { if (Enabled) begin(); }
void endIf() { if (Enabled) end(); }
struct Scope {
  Scope() { begin(); }
  ~Scope() { end(); }
};

int early() {
  begin();
  void *P = malloc(4);
  if (!P)
    return 1; // expect: warning acc-nvtx-unbalanced
  end();
  return 0;
}
void skipped(int N) {
  for (int I = 0; I < N; ++I) {
    nvtxRangePushA("turn"); // note: pushed here
    if (work())
      continue; // expect: warning acc-nvtx-unbalanced
    nvtxRangePop();
  }
}
void jumps() {
  begin();
  if (work())
    goto out; // expect: warning acc-nvtx-unbalanced
  end();
out:
  work();
}
void oneArm() {
  nvtxRangePushA("a"); // expect: warning acc-nvtx-unbalanced
  if (work())
    nvtxRangePop();
}
void twice() {
  begin();
  nvtxRangePop();
  nvtxRangePop(); // expect: warning acc-nvtx-unbalanced
}
void unpushed(bool On) {
  if (On)
    begin();
  end(); // expect: warning acc-nvtx-unbalanced
}
void switchable() {
  beginIf();
  if (work())
    return; // expect: warning acc-nvtx-unbalanced
  endIf();
}
void otherThread() {
  begin();
  std::thread([] { nvtxRangePop(); }).join(); // expect: warning acc-nvtx-unbalanced
}
void team() {
  begin();
#pragma omp parallel
  nvtxRangePop(); // expect: warning acc-nvtx-unbalanced
}

void sameCondition(bool On, int Level) {
  if (On) begin();
  if (Level > 2) begin();
  if (tracing()) begin();
  work();
  if (tracing()) end();
  if (Level > 2) end();
  if (On) end();
}
void flag() {
  bool Open = false;
  if (work()) { begin(); Open = true; }
  if (Open) end();
}
void closedEarly() {
  bool Open = true;
  begin();
  if (work()) { end(); Open = false; }
  if (Open) end();
}
void everyExit() {
  begin();
  if (work()) { end(); return; }
  if (work()) exit(1);
  if (work()) throw 1;
  end();
}
void guarded() { Scope S; if (work()) return; work(); }
void wrappers() { beginIf(); work(); if (Enabled) nvtxRangePop(); }
void nextPhase() { end(); begin(); }
void phases(int N) {
  begin();
  for (int I = 0; I < N; ++I) nextPhase();
  end();
  for (int I = 0; I < N; ++I) begin();
  for (int I = 0; I < N; ++I) end();
}
void someTurns(int N) {
  for (int I = 0; I < N; ++I) {
    if (I == 3) begin();
    if (I == 7) end();
  }
}
void caught() {
  try { begin(); work(); end(); } catch (...) { end(); }
}
void perThread() {
#pragma omp parallel
  { begin(); end(); }
#pragma omp parallel
  {
#pragma omp master
    begin();
#pragma omp master
    end();
  }
}
void cases(int N) {
  begin();
  switch (N) { case 0: work(); break; default: break; }
  while (work()) if (work()) break;
  end();
}
