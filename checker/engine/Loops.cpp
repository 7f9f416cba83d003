// Loops. One that uses the runtime is run twice: for the first turn as it is,
// and for one that stands for all the others.
#include "checker/domain/Polynomial.h"
#include "checker/engine/Executor.h"
#include "checker/engine/survey/Surveyor.h"
#include "checker/runtime/threads/Events.h"
#include "checker/runtime/threads/Threads.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::engine {

/// Nothing if the loop has no turn. One that may have none is taken to have
/// one.
std::optional<Executor::Counting>
Executor::enterLoop(uint32_t Index, const op::LoopHead &Head) {
  const uint32_t End = F->Code->Source->Regions[Index].Last + 1;
  const Term Entered = condition(Head.Entered);
  if (!M.possible(Entered)) {
    send(End);
    return std::nullopt;
  }
  Counting Count{Head.Counter};
  if (Head.Counter == NoExpr)
    return Count;
  Term Last = value(Head.Last);
  if (T.kind(Last) == TermKind::Choice && Head.Entered != NoExpr) {
    // Where the bound is a number, we know whether there is a turn.
    const Term Skips = both(
        T,
        where(T, Last, [&](Term Leaf) { return T.number(Leaf).has_value(); }),
        negate(T, Entered));
    send(End, Skips);
    M.S.Path = both(T, M.S.Path, negate(T, Skips));
    Last = given(T, Last, M.S.Path);
  }
  Count.First = single(T, value(Head.First));
  Count.Step = single(T, value(Head.Step));
  if (Head.Last != UnknownExpr)
    Count.LastTurn =
        divide(T, subtract(T, single(T, Last), Count.First), Count.Step);
  if (Count.LastTurn != NoTerm && T.number(Count.LastTurn).value_or(0) < 0)
    Count.LastTurn = NoTerm;
  return Count;
}

/// Runs the turn \p Number. Returns whether another follows, in which case the
/// machine is in the state for it.
bool Executor::runTurn(uint32_t Index, const Counting &Count, Term Number,
                       bool Last) {
  const Region &Loop = F->Code->Source->Regions[Index];
  const Cells Before = M.S.Memory;
  M.At = &F->Code->Blocks[Loop.First].front();
  if (Watch)
    surveyTurn(Count, Number);
  if (Count.Counter != NoExpr) {
    const Term Value = add(T, Count.First, multiply(T, Count.Step, Number));
    noteSources(Count.Counter, {});
    noteNumberStore(Count.Counter, Value);
    assign(Count.Counter, Value, /*Pointer=*/false);
  }
  const llvm::SaveAndRestore Inside(F->Nest, nestOfTurn(Count, Number));
  const llvm::SaveAndRestore Directed(
      F->DirectedLoop,
      M.At->Op->Directive == NoDirective ? F->DirectedLoop : Index);
  F->Waiting[Loop.First].push_back(std::move(M.S));
  sweep(Loop.First, Loop.Last, Index);
  if (!F->TurnEnd)
    return false;
  const Term Again = F->TurnEnd->second;
  M.S = std::move(F->TurnEnd->first);
  F->TurnEnd.reset();
  if (Watch)
    Watch->log().endTurn();
  if (!Last) {
    if (Again == NoTerm)
      return true;
    const bool Repeats = M.possible(Again);
    const Term GoesOn = Repeats ? whileCounting(Again) : False;
    send(Loop.Last + 1, negate(T, GoesOn));
    M.S.Path = both(T, M.S.Path, GoesOn);
    return Repeats;
  }
  // This turn stands for the last, so the loop ends: by its condition, or by a
  // `break` if it has none.
  const bool Endless =
      F->Code->exprs()
          .constant(F->Code->Source->Blocks[Loop.Last].Condition)
          .has_value();
  if (!Endless) {
    if (Again != NoTerm && M.possible(negate(T, Again)))
      M.settle(Before, negate(T, Again));
    send(Loop.Last + 1);
    return false;
  }
  const Term Repeating = M.S.Path;
  if (resume(Loop.Last + 1)) {
    M.settle(Before, M.S.Path);
    M.S.Path = either(T, M.S.Path, Repeating);
    send(Loop.Last + 1);
  }
  return false;
}

void Executor::closeLoop(const Cells &Before, const FinishedLoop &Loop) {
  generalise(M.Memory, Before, M.S.Memory, Loop, [&](Term Key) {
    M.touch(Key);
    if (T[Key].has(HasIndex))
      M.list({Footprint::Listing::Kind::Aliases, Key});
  });
}

/// The loops of kernels that are alike share their counter, and so their terms.
Term Executor::sweepUpTo(Term LastTurn) {
  if (F->Kernel == 0 || Changing)
    return T.symbol(SymbolKind::Sweep, Zero, LastTurn);
  Term &Known = Sweeps[{LastTurn, SweepDepth}];
  if (Known == NoTerm)
    Known = T.symbol(SymbolKind::Sweep, Zero, LastTurn);
  return Known;
}

/// Where no turn can change what another does to the runtime, one stands for
/// all.
void Executor::runSweep(uint32_t Index, const Counting &Count) {
  const uint32_t End = F->Code->Source->Regions[Index].Last + 1;
  for (const uint32_t Slot : F->Code->Loops[Index].Changes)
    M.S.Registers.set(Slot, NoTerm);
  const Cells Before = M.S.Memory;
  const llvm::SaveAndRestore Deeper(SweepDepth, SweepDepth + 1);
  const llvm::SaveAndRestore<Inductions *> None(Stepped, nullptr);
  const Term Number =
      Count.Counter == NoExpr ? NoTerm : sweepUpTo(Count.LastTurn);
  const FinishedLoop Loop{LoopStart, T.next(), Number};
  const size_t FirstAccess = M.In.InKernel ? Launched->Accesses.size() : 0;
  const llvm::SaveAndRestore Own(Walked, {});
  runTurn(Index, Count, Number, /*Last=*/true);
  if (M.In.InKernel) {
    // The one turn has seen a moving pointer only at its start.
    for (KernelAccess &Access :
         llvm::drop_begin(Launched->Accesses, FirstAccess))
      for (const Term Leaf : leavesOf(T, Access.Address))
        Access.Wanders |=
            Access.Writes && llvm::is_contained(Walked, T.root(Leaf));
  } else if (resume(End)) {
    closeLoop(Before, Loop);
    send(End);
  }
}

/// A team's first thread takes the first turn of a loop that it shares out, and
/// its worker the others.
void Executor::runFirstAndLater(uint32_t Index, const Counting &Count,
                                TeamRole Share) {
  const uint32_t End = F->Code->Source->Regions[Index].Last + 1;
  const Term Several =
      Count.LastTurn == NoTerm ? True : isLess(T, Zero, Count.LastTurn);
  const bool Repeats = M.possible(Several);
  const llvm::SaveAndRestore Long(
      M.Assumed, Repeats ? both(T, M.Assumed, Several) : M.Assumed);
  // Deep in first turns one turn stands for all, since the later turns around
  // will run both. Else the cost would double with each level.
  const bool Once = FirstRuns >= DeepestFirstRuns && Share == TeamRole::None;
  if (M.Recording)
    M.Recording->TakesTurns = true;
  Inductions Steps;
  Inductions Steady;
  const llvm::SaveAndRestore Noting(Stepped, &Steps);
  if (Share != TeamRole::Worker && !Once) {
    const State Start = M.S;
    const llvm::SaveAndRestore First(FirstRuns, FirstRuns + unsigned{Repeats});
    if (!runTurn(Index, Count, Zero,
                 /*Last=*/Share == TeamRole::First || !Repeats))
      return;
    if (Count.Counter != NoExpr)
      Steady = steady(std::exchange(Steps, {}), Start);
  }
  const Cells Before = M.S.Memory;
  const Term Number =
      Count.Counter == NoExpr
          ? NoTerm
          : T.symbol(SymbolKind::Turn, Once ? Zero : One, Count.LastTurn);
  const FinishedLoop Loop{LoopStart, T.next(), Number};
  // What left the first turn has met nothing of the later ones.
  auto Early = F->Waiting.extract(End);
  advance(Steady, Number);
  const State Start = M.S;
  runTurn(Index, Count, Number, /*Last=*/true);
  const bool Breaks =
      Early || (F->Waiting.contains(End) && F->Waiting[End].size() > 1);
  const bool Ends = resume(End);
  // A later turn may take other paths than the first.
  if (Ends && !Breaks && Count.LastTurn != NoTerm) {
    const Inductions Again = steady(Steps, Start);
    llvm::erase_if(Steady, [&](const Induction &Own) {
      return llvm::none_of(Again, [&](const Induction &Later) {
        return std::tie(Own.Address, Own.Slot, Own.Step) ==
               std::tie(Later.Address, Later.Slot, Later.Step);
      });
    });
    advance(Steady, add(T, Count.LastTurn, One));
  }
  if (Early)
    F->Waiting.insert(std::move(Early));
  if (Ends) {
    closeLoop(Before, Loop);
    send(End);
  }
}

void Executor::runLoop(uint32_t Index) {
  const op::LoopHead &Head = *M.At->Op->as<op::LoopHead>();
  const std::optional<Counting> Count = enterLoop(Index, Head);
  if (!Count)
    return;
  const llvm::SaveAndRestore Innermost(F->Loop, Index);
  const Surveyor::LoopScope Watched(Watch, Count->LastTurn,
                                    F->Code->Loops[Index].Does);
  // To take a lock again and again, with no device work, is to wait for a flag.
  if (Head.Counter == NoExpr &&
      (F->Code->Loops[Index].Does & (link::TakesLock | link::UsesRuntime |
                                     link::CallsIndirectly)) == link::TakesLock)
    await(M, NoTerm);
  const bool Simple =
      M.In.InKernel || (F->Code->Loops[Index].Does & NeedsTurns) == 0;
  const bool Shared = Head.Schedule == op::LoopHead::Kind::SharedOut && !Simple;
  const TeamRole Share = Shared && SharesLoops ? Role : TeamRole::None;
  const llvm::SaveAndRestore Divided(
      M.In.InSharedSweep,
      M.In.InSharedSweep || (Head.Schedule == op::LoopHead::Kind::SharedOut &&
                             Simple && M.In.InTeam && !M.In.InKernel));
  // Loops within a shared one are each thread's own.
  const llvm::SaveAndRestore Own(SharesLoops, SharesLoops && !Shared);
  const int64_t LastTurn = Count->LastTurn == NoTerm
                               ? INT64_MAX
                               : T.number(Count->LastTurn).value_or(INT64_MAX);
  const llvm::SaveAndRestore Repeated(M.In.InLoop, M.In.InLoop || LastTurn > 0);
  if (LastTurn == 0 || (LastTurn < MostUnrolled && !Simple && !Unrolling &&
                        Share == TeamRole::None)) {
    const llvm::SaveAndRestore Once(Unrolling, Unrolling || LastTurn > 0);
    for (int64_t Number = 0;
         runTurn(Index, *Count, T.constant(Number), Number == LastTurn);)
      ++Number;
    return;
  }
  const llvm::SaveAndRestore Start(LoopStart, T.next());
  const llvm::SaveAndRestore Widening(F->WideningLoop, Index);
  if (Simple)
    runSweep(Index, *Count);
  else if (Share == TeamRole::Worker)
    runShared(*Count, F->Code->Source->Regions[Index].Last + 1,
              [&] { runFirstAndLater(Index, *Count, Share); });
  else
    runFirstAndLater(Index, *Count, Share);
}

} // namespace accthreadlint::engine
