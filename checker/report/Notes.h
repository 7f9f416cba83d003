// The notes that every front end shows under a finding.
#pragma once

#include "checker/report/Finding.h"

namespace accthreadlint::report {

/// The finding's own notes and, if a macro wrote the code, one at the macro's
/// definition. The cure stays last.
std::vector<Note> shownNotes(const Finding &Found);

} // namespace accthreadlint::report
