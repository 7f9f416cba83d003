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
    // CUDA work on the stream of a queue is taken as that queue's.
    return Running.By == Touch::Actor::Cuda || Next.byLibrary() ||
           (Running.byLibrary() && Next.Queue != NoValue);
  }
};

std::vector<Unordered> findUnordered(Program &Whole, Origins &Sources);

} // namespace accthreadlint::analysis
