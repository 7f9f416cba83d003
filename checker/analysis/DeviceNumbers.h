// Finds device numbers that reach the number of devices.
#pragma once

#include "checker/analysis/Origins.h"

namespace accthreadlint::analysis {

struct NumberOutOfRange {
  /// Leads to the choice.
  Origin Number;
  /// How far past the count its highest value is; 0 for the count itself.
  int64_t Excess = 0;
  /// False when only some ranks or thread numbers give that value.
  bool Certain = true;
};

std::vector<NumberOutOfRange> findNumbersOutOfRange(Program &Whole,
                                                    Origins &Sources);

} // namespace accthreadlint::analysis
