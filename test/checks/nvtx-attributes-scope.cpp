// RUN: %lint '--checks=-*,acc-nvtx-attributes-scope' %s
#include <nvToolsExt.h>

void work();
#define PUSH(Text) { nvtxEventAttributes_t A = {0}; A.message.ascii = Text; nvtxRangePushEx(&A); }

void macro() {
  PUSH("one") // expect: warning acc-nvtx-attributes-scope
  nvtxRangePop();
  PUSH("two")
  nvtxRangePop();
}

void helper() {
  nvtxEventAttributes_t A = {};
  nvtxRangePushEx(&A); // expect: warning acc-nvtx-attributes-scope
} // note: their life ends here
void viaHelper() { helper(); nvtxRangePop(); helper(); nvtxRangePop(); }

struct Range {
  Range() {
    nvtxEventAttributes_t A = {};
    nvtxRangePushEx(&A); // expect: warning acc-nvtx-attributes-scope
  }
  ~Range() { nvtxRangePop(); }
};

nvtxEventAttributes_t make() { nvtxEventAttributes_t A = {}; return A; }
void push(const nvtxEventAttributes_t &A) { nvtxRangePushEx(&A); }
void temporary() {
  push(make()); // expect: warning acc-nvtx-attributes-scope
  nvtxRangePop();
}

void domain(nvtxDomainHandle_t D) {
  {
    nvtxEventAttributes_t A = {};
    nvtxDomainRangePushEx(D, &A); // expect: warning acc-nvtx-attributes-scope
    nvtxRangePushA("other");
    nvtxRangePop();
  }
  nvtxDomainRangePop(D);
}

void dead() {
  nvtxEventAttributes_t *P;
  { nvtxEventAttributes_t A = {}; P = &A; }
  nvtxRangePushEx(P); // expect: error acc-nvtx-attributes-scope
  nvtxRangePop();
}

nvtxEventAttributes_t *escaped() { nvtxEventAttributes_t A = {}; return &A; }
void returned() {
  nvtxRangePushEx(escaped()); // expect: error acc-nvtx-attributes-scope
  nvtxRangePop();
}

struct Keeps {
  Keeps() { nvtxRangePushEx(&A); }
  ~Keeps() { nvtxRangePop(); }
  nvtxEventAttributes_t A = {};
};
void staticHelper() { static nvtxEventAttributes_t A; nvtxRangePushEx(&A); }
void threadHelper() { thread_local nvtxEventAttributes_t A; nvtxRangePushEx(&A); }

void silent(int N, bool On) {
  Keeps Scope;
  staticHelper(); nvtxRangePop();
  threadHelper(); nvtxRangePop();
  nvtxEventAttributes_t Outer = make();
  { push(Outer); }
  work();
  nvtxRangePop();
  for (int I = 0; I < N; ++I) {
    nvtxEventAttributes_t A = {};
    if (On) nvtxRangePushEx(&A);
    work();
    if (On) nvtxRangePop();
  }
  { nvtxEventAttributes_t A = {}; nvtxMarkEx(&A); }
}
