// Which threads have worked without choosing a device, in view of all that
// their program does.
#pragma once

#include "checker/runtime/ProgramNotes.h"

namespace accthreadlint::runtime {

/// Observes the unbound and undecided threads, once a program has been run.
void finishBindings(const ProgramNotes &Notes, bool HasMain,
                    Observations &Seen);

} // namespace accthreadlint::runtime
