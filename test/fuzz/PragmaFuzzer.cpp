// A libFuzzer target for the pragma parser.
#include "test/fuzz/Invariants.h"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (!accthreadlint::test::parsesSoundly(
          {reinterpret_cast<const char *>(Data), Size}))
    std::abort();
  return 0;
}
