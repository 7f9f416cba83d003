// The analysis of values, which turns a function's events into steps.
#pragma once

#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

/// Fills in \p Made, instantiating its callees on the way.
void evaluate(Program &Whole, Instance &Made, const Seeds &Given);

} // namespace accthreadlint::analysis
