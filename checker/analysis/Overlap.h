// Tells whether two uses of memory provably have an element in common.
#pragma once

#include "checker/analysis/Values.h"

namespace accthreadlint::analysis {

struct Extent {
  Value Start = NoValue;
  /// NoValue for the elements that Start runs over.
  Value Length = NoValue;
  /// All of the object at Start.
  bool Entire = false;

  bool operator==(const Extent &) const = default;
};

bool overlap(Values &V, const Extent &A, const Extent &B);

} // namespace accthreadlint::analysis
