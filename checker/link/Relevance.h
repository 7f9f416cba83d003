// Tells how much of each parameter a run of its function depends on.
#pragma once

#include "checker/link/Procedure.h"

namespace accthreadlint::link {

/// By parameter of \p Code. Its callees have been asked about before.
std::vector<Relevance> relevanceOfParameters(const Procedure &Code);

} // namespace accthreadlint::link
