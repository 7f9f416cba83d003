// Follows the asynchronous work that may still be running.
#pragma once

#include "checker/analysis/Origins.h"
#include "checker/analysis/Touches.h"

namespace accthreadlint::analysis {

/// Two uses of the same data with nothing to order them.
struct Unordered {
  Touch Running;
  Touch Next;
  /// A wait in between that covered another device only.
  Trace Wait;

  bool involvesCuda() const {
    return Running.By == Touch::Actor::Cuda || Next.By == Touch::Actor::Cuda;
  }
};

std::vector<Unordered> findUnordered(Program &Whole, Origins &Sources);

} // namespace accthreadlint::analysis
