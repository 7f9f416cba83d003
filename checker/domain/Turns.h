// The turns of a loop that a test of its counter lets through.
#pragma once

#include "checker/domain/Terms.h"

namespace accthreadlint::domain {

/// \p Address with the loops that it sweeps cut down to the first and last
/// turns that \p Guard may allow, as `if (i > 0 && i < n - 1)` does.
Term withinGuard(Terms &T, Term Address, Term Guard);

} // namespace accthreadlint::domain
