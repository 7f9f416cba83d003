// Follows each thread's stack of NVTX ranges.
#pragma once

#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

/// Attributes that die while their range is open.
struct ShortLivedAttributes {
  Trace Push;
  const Step *Death = nullptr;
  /// Null for heap memory.
  const Variable *Declared = nullptr;
};

struct UnbalancedRange {
  enum class Kind : uint8_t { MissedPop, ExtraPop, OtherThread };
  Kind Type = Kind::MissedPop;
  Trace Push;
  /// MissedPop: the pop that other paths reach, if any.
  Trace Pop;
  /// MissedPop: the jump that goes round it, if any.
  const Step *Leave = nullptr;
};

struct RangeFaults {
  std::vector<ShortLivedAttributes> ShortLived;
  std::vector<UnbalancedRange> Unbalanced;
};

RangeFaults findRangeFaults(Program &Whole);

} // namespace accthreadlint::analysis
