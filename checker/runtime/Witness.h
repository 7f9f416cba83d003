// Decides whether a fault that depends on the path is one to report.
#pragma once

#include "checker/runtime/Machine.h"

namespace accthreadlint::runtime {

struct Suspicion {
  /// The conditions under which the fault is there, and under which something
  /// has cured it.
  Term Fault = False;
  Term Cured = False;
  /// The trace of what caused it.
  Term Cause = NoTerm;
  /// What it would be, for the list of doubts.
  const char *What = "";
  /// It is about a pointer's kind of memory, which neither an exception nor the
  /// turn of a loop changes, and which a stored flag may tell.
  bool OfPointer = false;
  /// How many conditions that nothing decides it may rest on, none of them
  /// opaque. Nothing for any.
  std::optional<unsigned> MostConditions;
};

enum class Verdict : uint8_t {
  /// There is no fault, or it is in doubt.
  Silent,
  /// It rests on several conditions that nothing decides.
  Possible,
  Certain,
};

Verdict judge(Machine &M, Suspicion S);
/// Whether a flag from unknown memory has been tested since \p Cause.
bool isSwitched(Machine &M, Term Cause);
/// \p Value where no allocation fails and no exception is thrown.
Term ordinarily(Terms &T, Term Value);
/// A kernel runs on the device under \p Condition. Programs are meant to do so,
/// and `judge` does not count it among a fault's conditions.
void noteOffloading(Machine &M, Term Condition);

} // namespace accthreadlint::runtime
