// Carries values into a call and back out of it.
#pragma once

#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

/// Finds the callee of \p Call, and makes its writes in \p S. Returns false if
/// the call does not return.
bool followCall(Program &Whole, Store &S, Step &Call,
                llvm::function_ref<Value(ExprId)> ValueOf);

/// Keeps the part of \p Exit that the callers of \p Made can see.
void summariseWrites(Program &Whole, Instance &Made, Store Exit);

} // namespace accthreadlint::analysis
