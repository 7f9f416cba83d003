// Whether a thread has chosen its device before it works on one. A new thread
// does not inherit the choice (OpenACC 3.3, 2.3).
#pragma once

#include "checker/runtime/Machine.h"

namespace accthreadlint::runtime {

/// The Binding cell holds one of these, the trace of a call that may have
/// chosen, or a record once the thread's first work has been noted.
constexpr Term Unbound = False;
constexpr Term Bound = True;

void bindThread(Machine &M);
void mayBindThread(Machine &M, bool Indirect);
void checkBinding(Machine &M);
/// The cell of \p Kind as it is in the threads of the team that have not been
/// elected for a block.
Term ofWholeTeam(Machine &M, Slot Kind);

/// A worker's Binding and Device. The device is NoTerm if it has chosen none.
struct WorkerState {
  Term Binding = Unbound;
  Term Device = NoTerm;
};
/// What worker \p Number of a team of \p Size starts with. Size may be NoTerm.
WorkerState joinPool(Machine &M, Term Number, Term Size);
/// What the workers of a team keep for the next.
void leavePool(Machine &M, WorkerState Before, WorkerState After, Term Number,
               Term Size);

/// Puts what each thread has chosen, and done before, in the program's notes.
void noteBindings(Machine &M);

} // namespace accthreadlint::runtime
