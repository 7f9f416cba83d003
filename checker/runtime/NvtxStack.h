// Each thread's stack of NVTX ranges. A function keeps what it has done to that
// stack, and its exits are compared before its caller takes that over.
#pragma once

#include "checker/runtime/Machine.h"
#include "checker/runtime/ProgramNotes.h"

namespace accthreadlint::runtime {

/// The pushes and pops that have met each other, on some path of one call.
struct RangePairs {
  /// Traces.
  llvm::SmallDenseMap<Term, Term, 2> PopOf;
  llvm::SmallDenseMap<Term, Term, 2> PushOf;
  Term LastClosed = NoTerm;
  /// The trace of the call itself.
  Term Call = NoTerm;
};

/// A push whose range is open, or a pop of a range that a caller opened.
struct RangeMark {
  Term Trace = NoTerm;
  /// Zero for the default one.
  Term Domain = Zero;
  /// A push: its attributes while they live, and the trace of a statement that
  /// has passed a pop by. A pop: the push that was closed before it.
  Term Attributes = NoTerm;
  Term Other = NoTerm;
};

struct RangeEffect {
  llvm::SmallVector<RangeMark, 2> Pops;
  llvm::SmallVector<RangeMark, 2> Pushes;

  /// \p Value is no Choice, and is known.
  static RangeEffect of(const Terms &T, Term Value);
  Term term(Machine &M) const;
};
constexpr Term UnknownRanges = True;

void pushRange(Machine &M, Term Domain, Term Attributes);
void popRange(Machine &M, RangePairs &Pairs, Term Domain);
/// \p Range is the id that its start has returned.
void endRange(Machine &M, Term Domain, Term Range);
/// Does to the stack what a callee has done.
void applyRanges(Machine &M, RangePairs &Pairs, Term Effect);
void leaveWithRanges(Machine &M, const op::Leave &Op);
void attributesDie(Machine &M, Term Root);

/// Observes the exits of a function that differ from its usual one, and gives
/// the usual one. \p Call is null for an entry point.
Term judgeExits(Machine &M, const RangePairs &Pairs, const Step *Call);
/// A thread starts and ends with no range open. \p Start is NoTerm for `main`.
void judgeThread(Machine &M, Term Effect, Term Start);
/// The same, as far as it goes, for any other entry point.
void judgeEntry(Machine &M, Term Effect);
/// Observes the faults of whole threads, once a program has been run.
void finishRanges(ProgramNotes &Notes, Observations &Seen);

} // namespace accthreadlint::runtime
