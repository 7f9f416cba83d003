// RUN: %lint %s
#include <memory>
#include <nvtx3/nvToolsExt.h>
#include <vector>

struct Range {
  Range() { nvtxRangePushA("range"); }
  ~Range() { nvtxRangePop(); }
};
struct Pop { void operator()(void *) const { nvtxRangePop(); } };
static void pop(int *) { nvtxRangePop(); }

static void attribute(bool Done) {
  __attribute__((cleanup(pop))) int Level = nvtxRangePushA("attribute");
  if (Done)
    return;
}
static void deleter(int Token) {
  nvtxRangePushA("deleter");
  std::unique_ptr<int, Pop> Guard(&Token);
}
static void deferred() {
  nvtxRangePushA("deferred");
  std::shared_ptr<void> Guard(nullptr, [](void *) { nvtxRangePop(); });
}
static void replaced() {
  auto Phase = std::make_unique<Range>();
  Phase = std::make_unique<Range>();
}
static void stacked() {
  std::vector<std::unique_ptr<Range>> Open;
  Open.push_back(std::make_unique<Range>());
}
static void leaked() { new Range; }

int main(int Count, char **) {
  attribute(Count > 1);
  deleter(Count);
  deferred();
  replaced();
  stacked();
  leaked(); // expect: warning acc-nvtx-unbalanced
}
