// Finds what threads do to the runtime's state that other threads share.
#pragma once

#include "checker/analysis/Mappings.h"
#include "checker/analysis/Threads.h"

namespace accthreadlint::analysis {

struct SharingFaults {
  /// Each leads from the start of the threads.
  std::vector<Trace> MappingRaces;
  std::vector<Trace> Shutdowns;
};

SharingFaults findSharingFaults(Program &Whole, const Threads &Contexts,
                                const MappingFacts &Mapped);

} // namespace accthreadlint::analysis
