// RUN: %lint %s
#include <memory>
#include <nvtx3/nvToolsExt.h>

struct Range {
  Range() { nvtxRangePushA("range"); }
  ~Range() { nvtxRangePop(); }
};
void owned(bool On) {
  std::unique_ptr<Range> Guard;
  if (On)
    Guard = std::make_unique<Range>();
}
void deleted(bool On) {
  Range *Guard = nullptr;
  nvtxRangePushA("outer");
  if (On)
    Guard = new Range;
  delete Guard;
  nvtxRangePop();
}

static void advance(int Count) {
  nvtxRangePushA("advance");
  if (Count == 0)
    return; // expect: warning acc-nvtx-unbalanced
  nvtxRangePop();
}
static void mark(bool Begin) {
  if (Begin) {
    nvtxRangePushA("mark");
    return;
  }
  nvtxRangePop();
}

int main(int Count, char **) {
  nvtxRangePushA("main");
  if (Count < 2)
    return 1;
  mark(true);
  advance(0);
  mark(false);
  nvtxRangePop();
}
