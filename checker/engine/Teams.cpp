// OpenMP's teams and tasks. A team is run twice: as its first thread, and as a
// worker that stands for all the others.
#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/engine/Executor.h"
#include "checker/runtime/threads/Binding.h"
#include "checker/runtime/threads/Events.h"

#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::engine {

/// A library's function may be called in a team that is not in the run.
Term Executor::teamSize() {
  if (const Term Size = M.read(Slot::TeamSize); Size != False)
    return Size;
  return M.In.FromMain ? One : T.symbol(SymbolKind::Unknown, One);
}

/// Returns whether the thread gets to the end of the team's region.
bool Executor::runAsMember(uint32_t Index) {
  const Region &Team = F->Code->Source->Regions[Index];
  // Each thread has its own of what the region declares.
  for (size_t Slot = 0; Slot < F->Objects.size(); ++Slot)
    if (F->Code->Source->within(
            F->Code->unit().Variables[F->Code->Variables[Slot]].Region, Index))
      F->Objects[Slot] = NoTerm;
  F->Waiting[Team.First].push_back(std::move(M.S));
  sweep(Team.First, Team.Last, Index);
  return resume(Team.Last + 1);
}

/// The thread that meets the region runs it, and its barriers hold no other.
void Executor::runAlone(uint32_t Index, Term Number, Term Size) {
  const llvm::SaveAndRestore Alone(Role, TeamRole::None);
  const std::array Kinds = {Slot::ThreadNumber, Slot::TeamSize,
                            Slot::TeamPhase};
  const auto Before = llvm::to_vector(
      llvm::map_range(Kinds, [&](Slot Kind) { return M.read(Kind); }));
  M.write(Slot::ThreadNumber, Number);
  M.write(Slot::TeamSize, Size);
  if (!runAsMember(Index))
    return;
  for (const auto &[Kind, Value] : llvm::zip(Kinds, Before))
    M.write(Kind, Value);
  send(F->Code->Source->Regions[Index].Last + 1);
}

/// OpenMP 5.2, 12.5: any thread of the team may run a task, so it has only the
/// device that all of them have.
void Executor::runTask(uint32_t Index, const op::TeamBegin &Op) {
  const uint32_t End = F->Code->Source->Regions[Index].Last + 1;
  const Step &Start = *M.At;
  // The first thread's tasks are no different from the worker's.
  if (Role != TeamRole::Worker || M.In.InKernel ||
      !M.possible(condition(Op.Condition)) ||
      (F->Code->Loops[Index].Does & (NeedsTurns | link::CallsUnseen)) == 0)
    return runAsMember(Index) ? send(End) : void();
  ThreadForm Form{.Type = op::ThreadStart::Kind::Task,
                  .Number = M.read(Slot::ThreadNumber),
                  .OfOpenMp = true,
                  .Binding = BeforeElection.Binding,
                  .Device = BeforeElection.Device};
  // Where each thread makes a task, the first thread runs the worker's.
  if (!T[M.known()].has(HasElected)) {
    Form.Binding = ofWholeTeam(M, Slot::Binding);
    Form.Device = ofWholeTeam(M, Slot::Device);
    if (T.kind(Form.Number) == TermKind::Symbol)
      Form.Device =
          replace(T, Form.Device, std::exchange(Form.Number, Zero), Zero);
  }
  Term Id = NoTerm;
  {
    const llvm::SaveAndRestore Pairs(F->Ranges);
    const llvm::SaveAndRestore Inside(M.Caller, M.Caller);
    const ThreadScope Task(M, Form);
    const State Started = M.S;
    Id = Task.id();
    M.Caller = M.cause();
    if (!runAsMember(Index))
      M.S = Started;
    M.At = &Start;
  }
  // We do not follow which tasks a `depend` orders.
  if (Op.Ordered)
    joinThread(M, {}, Id);
  send(End);
}

/// OpenMP 5.2, 11.5: a thread may get no turn of a loop, or several. So a
/// turn's choice of a device holds for the team only if there is a turn for
/// each thread, and else for the same turn of a like loop.
void Executor::runShared(const Counting &Count, uint32_t End, Body Turns) {
  const Term Binding = M.read(Slot::Binding);
  const Term Device = M.read(Slot::Device);
  const Term Size = M.read(Slot::TeamSize);
  const Term FirstMade = T.next();
  if (Binding == Bound || Count.LastTurn == NoTerm ||
      add(T, Count.LastTurn, One) == Size)
    return Turns();
  const Term Mark = M.record(RecordKind::Pair, Count.LastTurn);
  const bool Again = M.read(Slot::BoundTurns) == Mark;
  if (Again) {
    M.write(Slot::Binding, Bound);
    M.write(Slot::Device, T.symbol());
  }
  Turns();
  if (!resume(End))
    return;
  const bool Few = T.number(subtract(T, Size, Count.LastTurn)) > 1;
  if (M.read(Slot::Binding) == Bound &&
      (Again || Few || T[M.read(Slot::Device)].Newest >= FirstMade)) {
    M.write(Slot::BoundTurns, Mark);
    M.write(Slot::Binding, Binding);
    M.write(Slot::Device, Device);
  }
  send(End);
}

/// \p Size is NoTerm if the program does not say.
void Executor::runWorker(Term Size, llvm::function_ref<bool()> Run) {
  const State Before = M.S;
  const Term Number =
      T.symbol(SymbolKind::Turn, One, subtract(T, M.read(Slot::TeamSize), One));
  const FinishedLoop Workers{M.Log->Team, T.next(), Number};
  const llvm::SaveAndRestore Votes(Elections, {});
  // A nested team's workers are new threads.
  const bool Pooled = !M.In.InTeam;
  const WorkerState Given = Pooled ? joinPool(M, Number, Size) : WorkerState();
  WorkerState Left;
  {
    // The first thread has shown what the region does to the NVTX ranges.
    const llvm::SaveAndRestore Pairs(F->Ranges);
    const ThreadScope Worker(M, {.Team = M.Log->Team,
                                 .Number = Number,
                                 .OfOpenMp = true,
                                 .Binding = Given.Binding,
                                 .Device = Given.Device});
    const State Started = M.S;
    M.S.Ranges = False;
    if (!Run())
      M.S = Started;
    joinTasks(M);
    M.S.Ranges = Before.Ranges;
    Left = {M.read(Slot::Binding), M.read(Slot::Device)};
  }
  if (Pooled)
    leavePool(M, Given, Left, Number, Size);
  Term AllRan = True;
  for (const Term Ran : Elections)
    AllRan = both(T, AllRan, Ran);
  M.settle(Before.Memory, AllRan);
  const PersistentMap Registers = M.S.Registers;
  Before.Registers.forEachDifference(
      Registers, [&](uint32_t Slot, Term, Term Value) {
        if (Value != NoTerm)
          M.S.Registers.set(Slot, given(T, Value, AllRan));
      });
  closeLoop(Before.Memory, Workers);
}

void Executor::runTeam(uint32_t Index) {
  const Step &Start = *M.At;
  const op::TeamBegin &Op = *Start.Op->as<op::TeamBegin>();
  if (Op.Task)
    return runTask(Index, Op);
  const Term Asked =
      Op.Threads != NoExpr ? value(Op.Threads) : M.read(Slot::NextTeamSize);
  const Term Size = Asked == False ? NoTerm : single(T, Asked);
  // By default, a region within another runs on the thread that meets it.
  if ((M.In.InTeam && M.read(Slot::Nested) != True) || M.In.InKernel ||
      Size == One || !M.possible(condition(Op.Condition)))
    return runAlone(Index, Zero,
                    M.In.InTeam ? T.symbol(SymbolKind::Unknown, One) : One);
  const Term Threads =
      Size != NoTerm ? Size : T.symbol(SymbolKind::Unknown, T.constant(2));
  // Threads that only compute are as one of any number.
  if ((F->Code->Loops[Index].Does & (NeedsTurns | link::CallsUnseen)) == 0)
    return runAlone(Index, T.symbol(SymbolKind::Unknown, Zero), Threads);
  M.restrictReplay();
  const std::array Kinds = {Slot::ThreadNumber, Slot::TeamSize, Slot::Team,
                            Slot::TeamPhase};
  const auto Before = llvm::to_vector(
      llvm::map_range(Kinds, [&](Slot Kind) { return M.read(Kind); }));
  const Term Outside = M.Caller;
  const Term Inside = M.cause();
  const llvm::SaveAndRestore Team(M.Log->Team, T.symbol());
  const llvm::SaveAndRestore Starter(M.Log->TeamStart, Inside);
  const llvm::SaveAndRestore Shares(SharesLoops, true);
  const llvm::SaveAndRestore Own(F->Team, Index);
  // Both runs take the same turns, so that they pass the same barriers.
  const llvm::SaveAndRestore First(FirstRuns, FirstRuns + 1);
  const auto RunAs = [&](TeamRole Part) {
    const llvm::SaveAndRestore Playing(Role, Part);
    const llvm::SaveAndRestore InTeam(M.In.InTeam, true);
    const llvm::SaveAndRestore Several(
        M.Assumed,
        both(T, M.Assumed, T.number(Threads) ? True : isLess(T, One, Threads)));
    M.Caller = Inside;
    const size_t FirstEvent = M.Log->Events.size();
    const bool Ends = runAsMember(Index);
    M.Caller = Outside;
    dropRepeats(M, FirstEvent);
    M.At = &Start;
    return Ends;
  };
  for (const auto &[Kind, Value] :
       llvm::zip(Kinds, std::array{Zero, Threads, M.Log->Team, False}))
    M.write(Kind, Value);
  if (!RunAs(TeamRole::First))
    return;
  // The worker's starter is in the team around, if in any.
  M.write(Slot::Team, Before[2]);
  M.write(Slot::TeamPhase, Before[3]);
  runWorker(Size, [&] { return RunAs(TeamRole::Worker); });
  M.write(Slot::ThreadNumber, Before[0]);
  M.write(Slot::TeamSize, Before[1]);
  send(F->Code->Source->Regions[Index].Last + 1);
}

} // namespace accthreadlint::engine
