// Tells the functions that only compute on the arrays which they are given.
#pragma once

#include "checker/link/Procedure.h"

namespace accthreadlint::link {

/// Whether \p Code keeps nothing, and touches no memory but what its arguments
/// point to. Its callees have been asked about before.
bool isContained(const Procedure &Code);

} // namespace accthreadlint::link
