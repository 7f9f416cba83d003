// Finds the threads that use a device before they have chosen one.
#pragma once

#include "checker/analysis/Threads.h"

namespace accthreadlint::analysis {

struct UnboundThread {
  /// From the thread's start to its first such work, if we can see any.
  Trace Work;
  /// A call that may have bound it. If there is one, we do not know.
  const Step *Unseen = nullptr;
};

std::vector<UnboundThread> findUnboundThreads(Program &Whole,
                                              const Threads &Contexts);

} // namespace accthreadlint::analysis
