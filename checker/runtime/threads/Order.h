// The happens-before relation of one program's threads: starts and joins,
// barriers, signals and locks.
#pragma once

#include "checker/runtime/Machine.h"
#include "checker/runtime/ProgramLog.h"

namespace accthreadlint::runtime {

/// Holds as long as the program's log does not change.
class ThreadOrder {
public:
  explicit ThreadOrder(Machine &M);

  /// Whether no start or join lies between the two.
  bool coexist(const ThreadEvent &A, const ThreadEvent &B) const;
  /// Events in different circles do not coexist. NoTerm is in all.
  Term circleOf(const ThreadEvent &Event) const;
  /// Whether nothing at all orders them.
  bool race(const ThreadEvent &A, const ThreadEvent &B) const;
  /// Whether barriers put \p A, which coexists with \p B, before it.
  bool precedes(const ThreadEvent &A, const ThreadEvent &B) const;
  /// Whether the thread of \p A, or one that it has started, is that of \p B.
  bool hasStarted(const ThreadEvent &A, const ThreadEvent &B) const;
  /// Whether we have seen what becomes of the threads of both.
  bool areAccounted(const ThreadEvent &A, const ThreadEvent &B) const;
  /// Whether code that we cannot see runs beside \p Event.
  bool hasUnseenNeighbour(const ThreadEvent &Event) const;

private:
  /// A thread's place, and those of its starters at each start.
  using Lineage = llvm::SmallVector<ThreadPlace, 4>;
  using Phases = std::pair<Term, Term>;
  struct Signals {
    std::vector<const ThreadEvent *> Sent;
    std::vector<const ThreadEvent *> Awaited;
    bool PassesBarriers = false;
  };

  Lineage lineageOf(const ThreadPlace &Place) const;
  /// Nothing unless they coexist. NoTerm if no barrier is common to them.
  std::optional<Phases> phasesOf(const ThreadEvent &A,
                                 const ThreadEvent &B) const;
  bool maySignal(const ThreadEvent &A, const ThreadEvent &B) const;
  bool shareLock(const ThreadEvent &A, const ThreadEvent &B) const;
  bool mayBeSame(Term A, Term B) const;
  const Signals &signalsOf(Term Thread) const;

  Machine &M;
  llvm::DenseMap<Term, Signals> ByThread;
  const Signals None;
};

} // namespace accthreadlint::runtime
