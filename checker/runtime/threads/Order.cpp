#include "checker/runtime/threads/Order.h"

#include "checker/domain/Substitution.h"

namespace accthreadlint::runtime {

ThreadOrder::ThreadOrder(Machine &M) : M(M) {
  using enum ThreadEvent::Kind;
  for (const ThreadEvent &Event : M.Log->Events)
    if (Event.Type == Signal)
      ByThread[Event.Place.Thread].Sent.push_back(&Event);
    else if (Event.Type == Await)
      ByThread[Event.Place.Thread].Awaited.push_back(&Event);
    else if (Event.Type == Barrier && Event.Place.Team == False)
      ByThread[Event.Place.Thread].PassesBarriers = true;
}

const ThreadOrder::Signals &ThreadOrder::signalsOf(Term Thread) const {
  const auto Found = ByThread.find(Thread);
  return Found == ByThread.end() ? None : Found->second;
}

ThreadOrder::Lineage ThreadOrder::lineageOf(const ThreadPlace &Place) const {
  Lineage All = {Place};
  while (All.back().Thread != False)
    All.push_back(M.Log->Threads.find(All.back().Thread)->second.Starter);
  return All;
}

std::optional<ThreadOrder::Phases>
ThreadOrder::phasesOf(const ThreadEvent &A, const ThreadEvent &B) const {
  if (A.Place.Thread == B.Place.Thread)
    return std::nullopt;
  const Lineage Firsts = lineageOf(A.Place);
  const Lineage Seconds = lineageOf(B.Place);
  const auto MemberOf = [](const Lineage &Own, Term Team) {
    return llvm::find_if(
        Own, [&](const ThreadPlace &Place) { return Place.Team == Team; });
  };
  for (const ThreadPlace &First : Firsts)
    if (const ThreadPlace *Second = MemberOf(Seconds, First.Team);
        First.Team != False && Second != Seconds.end() &&
        &First == MemberOf(Firsts, First.Team) &&
        Second->Thread != First.Thread)
      return Phases(First.TeamPhase, Second->TeamPhase);
  const auto RunsBeside = [&](const Lineage &Earlier, const Lineage &Later) {
    return llvm::any_of(
        membersOf(M.T, Later.front().Running), [&](Guarded Other) {
          const auto Is = [&](const ThreadPlace &Place) {
            return Place.Thread == Other.Value;
          };
          return llvm::any_of(Earlier, Is) && llvm::none_of(Later, Is);
        });
  };
  if (!RunsBeside(Firsts, Seconds) && !RunsBeside(Seconds, Firsts))
    return std::nullopt;
  const auto PhaseOf = [&](const Lineage &Own, const Lineage &Other) {
    for (const ThreadPlace &Place : Own) {
      if (&Place != Own.begin() &&
          llvm::is_contained(
              llvm::map_range(Other, std::mem_fn(&ThreadPlace::Thread)),
              Place.Thread))
        break;
      if (signalsOf(Place.Thread).PassesBarriers)
        return Place.Phase;
    }
    return NoTerm;
  };
  const Phases Both(PhaseOf(Firsts, Seconds), PhaseOf(Seconds, Firsts));
  return Both.first == NoTerm || Both.second == NoTerm ? Phases(NoTerm, NoTerm)
                                                       : Both;
}

bool ThreadOrder::coexist(const ThreadEvent &A, const ThreadEvent &B) const {
  return phasesOf(A, B).has_value();
}

Term ThreadOrder::circleOf(const ThreadEvent &Event) const {
  const ThreadPlace &Own = Event.Place;
  const auto IsInOther = [&](const ThreadPlace &Place) {
    return Place.Team != False && Place.Team != Own.Team;
  };
  return Own.Running != False || llvm::any_of(lineageOf(Own), IsInOther)
             ? NoTerm
             : Own.Team;
}

bool ThreadOrder::precedes(const ThreadEvent &A, const ThreadEvent &B) const {
  const std::optional<Phases> Both = phasesOf(A, B);
  return Both && Both->first != NoTerm &&
         M.T[Both->first].Number < M.T[Both->second].Number;
}

/// Two addresses are the same unless they are known to differ.
bool ThreadOrder::mayBeSame(Term A, Term B) const {
  Terms &T = M.T;
  A = atFirstTurn(T, A);
  B = atFirstTurn(T, B);
  const auto IsKnown = [&](Term Address) {
    return objectOf(T, Address) != NoTerm || T[Address].is(Builtin::Literal);
  };
  const auto LabelOf = [&](Term Address) {
    return T.kind(Address) == TermKind::Field ? T[Address].Number : 0;
  };
  if (A == B)
    return true;
  if (T[A].is(Builtin::Literal) || T[B].is(Builtin::Literal) ||
      (LabelOf(A) != 0 && LabelOf(B) != 0 && LabelOf(A) != LabelOf(B)))
    return false;
  if (IsKnown(A) && IsKnown(B) && shapeOf(T, A) != shapeOf(T, B))
    return false;
  if (LabelOf(A) != 0 && LabelOf(B) != 0)
    return mayBeSame(T[A][0], T[B][0]);
  return isEqual(T, A, B) != False;
}

bool ThreadOrder::shareLock(const ThreadEvent &A, const ThreadEvent &B) const {
  const Terms &T = M.T;
  return llvm::any_of(membersOf(T, A.Place.Locks), [&](Guarded First) {
    return llvm::any_of(membersOf(T, B.Place.Locks), [&](Guarded Second) {
      const bool Readers =
          T[First.Value].Number != 0 && T[Second.Value].Number != 0;
      return !Readers && mayBeSame(T[First.Value][0], T[Second.Value][0]);
    });
  });
}

/// Whether a signal after \p A may be awaited before \p B, perhaps by way of a
/// third thread. Which signal wakes which wait is not followed.
bool ThreadOrder::maySignal(const ThreadEvent &A, const ThreadEvent &B) const {
  const auto Wakes = [&](const Signals &From, size_t Since,
                         const ThreadEvent *Wait) {
    return Wait->Where.Address == NoTerm ||
           llvm::any_of(From.Sent, [&](const ThreadEvent *Sent) {
             return Sent->Time >= Since &&
                    mayBeSame(Sent->Where.Address, Wait->Where.Address);
           });
  };
  const Signals &Own = signalsOf(A.Place.Thread);
  llvm::SmallVector<const Signals *, 4> Relays;
  for (const auto &[Thread, Third] : ByThread)
    if (Thread != A.Place.Thread && Thread != B.Place.Thread &&
        llvm::any_of(Third.Awaited, [&](const ThreadEvent *Wait) {
          return Wakes(Own, A.Time, Wait);
        }))
      Relays.push_back(&Third);
  for (const ThreadPlace &Place : lineageOf(B.Place))
    for (const ThreadEvent *Wait : signalsOf(Place.Thread).Awaited) {
      // What the starter of both has awaited before them orders neither.
      if (Wait->Time >= B.Time ||
          (Place.Thread != B.Place.Thread && !coexist(A, *Wait)) ||
          (Wait->Time < A.Time && hasStarted(*Wait, A) &&
           Wait->Place.Team == False))
        continue;
      if (Wakes(Own, A.Time, Wait) ||
          llvm::any_of(Relays, [&](const Signals *Third) {
            return Wakes(*Third, 0, Wait);
          }))
        return true;
    }
  return false;
}

bool ThreadOrder::race(const ThreadEvent &A, const ThreadEvent &B) const {
  const Terms &T = M.T;
  const std::optional<Phases> Both = phasesOf(A, B);
  if (!Both)
    return false;
  // A team's threads pass the very same barriers; other threads may each have
  // their own call.
  const bool OneTeam = A.Place.Team != False && A.Place.Team == B.Place.Team;
  if (OneTeam ? Both->first != Both->second
              : T[Both->first].Number != T[Both->second].Number)
    return false;
  return !shareLock(A, B) && !maySignal(A, B) && !maySignal(B, A);
}

bool ThreadOrder::hasStarted(const ThreadEvent &A, const ThreadEvent &B) const {
  return llvm::is_contained(
      llvm::map_range(lineageOf(B.Place), std::mem_fn(&ThreadPlace::Thread)),
      A.Place.Thread);
}

bool ThreadOrder::areAccounted(const ThreadEvent &A,
                               const ThreadEvent &B) const {
  return llvm::all_of(
      std::array{A.Place.Thread, B.Place.Thread}, [&](Term Thread) {
        return Thread == False || M.Log->Threads.find(Thread)->second.Accounted;
      });
}

bool ThreadOrder::hasUnseenNeighbour(const ThreadEvent &Event) const {
  return llvm::any_of(
      llvm::make_second_range(ByThread), [&](const Signals &Other) {
        return llvm::any_of(Other.Awaited, [&](const ThreadEvent *Wait) {
          return Wait->Changes && coexist(*Wait, Event);
        });
      });
}

} // namespace accthreadlint::runtime
