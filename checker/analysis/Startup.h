// Finds a program that starts on the default device and then chooses another.
#pragma once

#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

struct LateChoice {
  /// The initialisation or allocation.
  Trace Early;
  Trace Choice;
};

std::vector<LateChoice> findLateChoices(Program &Whole);

} // namespace accthreadlint::analysis
