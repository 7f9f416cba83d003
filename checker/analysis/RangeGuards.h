// The conditions that a function's NVTX pushes and pops stand under.
#pragma once

#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

class RangeGuards {
public:
  RangeGuards(const Values &V, const Instance &In,
              llvm::ArrayRef<const Step *> Pushes,
              llvm::ArrayRef<const Step *> Pops);

  /// Whether paths should be kept apart by the outcome of \p Condition.
  bool guards(Value Condition) const { return All.contains(Condition); }
  /// False when the conditions may agree in ways that we cannot follow, so
  /// that an unbalanced path need not be a real one.
  bool areClear() const { return Clear; }

private:
  llvm::DenseSet<Value> All;
  bool Clear = true;
};

} // namespace accthreadlint::analysis
