// What writes, transfers and mappings do to the claims on the copies of data.
#pragma once

#include "checker/runtime/data/Claims.h"
#include "checker/runtime/data/PresentTable.h"

namespace accthreadlint::runtime {

/// A read or a write of one copy of some data.
struct Contact {
  /// The host's address, which is no Choice.
  Term Address = NoTerm;
  /// NoTerm if it is not known.
  Term Bytes = NoTerm;
  Copy Side = Copy::Host;
  /// The constant that a write stores, or NoTerm.
  Term Stored = NoTerm;
  /// Only some turns of its loops make it.
  bool Somewhere = false;
  /// Its loops may move it in a way that Address does not show.
  bool Wanders = false;
  bool OfPointer = false;
  /// The access in a kernel; else null, for the running step.
  const Step *Source = nullptr;
  ExprId Written = NoExpr;
};

/// Whether \p Guard lets only some of the turns that move \p Address use it, as
/// in `a[i == 0 ? i : i - 1]`.
bool isSelected(Terms &T, Term Address, Term Guard);
Box boxOf(Machine &M, const Ruler &Measure, const Contact &Made);

void noteWrite(Machine &M, const Contact &Made);
/// A write that leaves both copies the same, or of which we know too little to
/// claim anything.
void noteWriteOfBoth(Machine &M, const Contact &Made);

// \p Trace is that of the clause or routine.
void noteTransfer(Machine &M, const Extent &Data, Copy To, Term Trace);
/// What the device's memory holds at first.
enum class Filling : uint8_t { Nothing, Copied, Zeros, Unknown };
void noteCreation(Machine &M, const Mapping &Made, Filling With);
void noteRemoval(Machine &M, const Extent &Data);
/// The device's copy of the pointer at \p Cell is right again.
void noteAttachment(Machine &M, Term Cell);

/// Unseen code may have written either copy at \p Address, which may be a
/// Choice.
void forgetFreshness(Machine &M, Term Address);
/// The same for one copy: the device's in a kernel or by a device address.
void noteUnknownWrite(Machine &M, Term Address, bool InKernel);
/// Whether the object at \p Root has been mapped, for all that we know.
bool hasCopies(Machine &M, Term Root);

} // namespace accthreadlint::runtime
