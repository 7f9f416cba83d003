// Follows which host memory has a copy on the device.
#pragma once

#include "checker/analysis/Origins.h"

namespace accthreadlint::analysis {

struct StaleMapping {
  /// Either may be empty: the memory was released while mapped, or before it
  /// was unmapped.
  Trace Map;
  Trace Unmap;
  Trace Release;
};

struct ShallowCopy {
  /// The kernel's use of the pointer.
  Trace Use;
  Trace Parent;
  /// The mapping of what it points to, if that came before the parent's.
  Trace Member;
};

struct MappingFacts {
  std::vector<StaleMapping> Stale;
  std::vector<ShallowCopy> Shallow;
  /// For steps that need a device address but are given one that is mapped.
  llvm::DenseMap<const Step *, Trace> MappedAt;
  /// What may be mapped at each step that leads to the start of threads.
  llvm::DenseMap<const Step *, std::vector<Value>> BeforeThreads;
};

MappingFacts followMappings(Program &Whole, Origins &Sources);

} // namespace accthreadlint::analysis
