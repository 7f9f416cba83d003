// RUN: %lint '--checks=-*,acc-nvtx-dangling-message' %s
#include <cstdio>
#include <cstdlib>
#include <nvtx3/nvToolsExt.h>
#include <sstream>
#include <string>

std::string label(int N) { return "step " + std::to_string(N); }
const char *local(int N) { char Text[8]; snprintf(Text, 8, "%d", N); return Text; }
const char *localString(int N) { std::string Text = label(N); return Text.c_str(); }
const char *kept(int N) { static char Text[8]; snprintf(Text, 8, "%d", N); return Text; }
void mark(const char *Text) { nvtxMarkA(Text); } // expect: error acc-nvtx-dangling-message
void markFine(const std::string &Text) { nvtxMarkA(Text.c_str()); }

void reported(int N, std::ostringstream &Out) {
  const char *A = label(N).c_str(); // note: life ends
  nvtxMarkA(A); // expect: error acc-nvtx-dangling-message
  nvtxMarkA(local(N)); // expect: error acc-nvtx-dangling-message
  nvtxMarkA(localString(N)); // expect: error acc-nvtx-dangling-message
  const char *B = Out.str().c_str();
  mark(B);
  char *C = (char *)malloc(8);
  free(C);
  nvtxRangeStartA(C); // expect: error acc-nvtx-dangling-message
  nvtxEventAttributes_t Note = {};
  { char Text[8] = "x"; Note.message.ascii = Text; }
  nvtxMarkEx(&Note); // expect: error acc-nvtx-dangling-message
}

void silent(int N) {
  nvtxMarkA(label(N).c_str());
  markFine(label(N));
  nvtxMarkA(kept(N));
  const std::string &Extended = label(N);
  const char *A = Extended.c_str();
  nvtxMarkA(A);
  A = label(N).c_str();
  A = "literal";
  nvtxMarkA(A);
  for (int I = 0; I < N; ++I) {
    std::string Text = label(I);
    char Buffer[8] = "";
    nvtxMarkA(Text.c_str());
    nvtxMarkA(Buffer);
  }
  std::string Moved;
  { std::string Inner = label(N); Moved = std::move(Inner); }
  nvtxMarkA(Moved.c_str());
  { std::string Text = label(N); nvtxRangePushA(Text.c_str()); }
  nvtxRangePop();
}
