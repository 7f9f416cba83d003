// Runs a function's blocks in source order, and joins the states that meet.
#include "checker/engine/Executor.h"
#include "checker/engine/survey/Surveyor.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::engine {

Executor::Executor(const link::Linker &Link, const Options &How,
                   Dispatchers &Trees, Leg &Own, uint64_t MostDepth)
    : M(Own.Seen, Own.Pointers, Link.effects()), Link(Link), How(How),
      MostDepth(MostDepth), T(M.T), Trees(Trees), Calls(M, Trees.Alike),
      Lookups(Own.Lookups), Visited(Link.procedures().size()) {}

void Executor::beginProgram(const link::Program &Whole) {
  Running = &Whole;
  Servers.clear();
  Jobs.clear();
}

void Executor::reach(const Limit &Reached, uint64_t Most) {
  const Function &Body = *F->Code->Source;
  const Function &Entry = *M.Log->Entry->Source;
  const std::string Message =
      ("the analysis of '" + Entry.Spelling.ref() + "' stopped in '" +
       Body.Spelling.ref() + "', at the limit of " + llvm::Twine(Most) + " " +
       Reached.Of)
          .str();
  for (const Procedure *Cut : {M.Log->Entry, F->Code})
    M.Seen.Limits.push_back({Cut, Message});
  Stopped = true;
  M.restrictReplay();
}

bool Executor::withinLimits() {
  if (Stopped)
    return false;
  if (Steps + M.Work + (T.operations() - OperationsBefore) / OperationsPerStep >
      MostSteps.Most)
    reach(MostSteps, MostSteps.Most);
  else if (M.objectCount() - ObjectsBefore > MostObjects.Most)
    reach(MostObjects, MostObjects.Most);
  else if ((T.bytes() >> 20) > MostMegabytes.Most)
    reach(MostMegabytes, MostMegabytes.Most);
  else if (Depth > MostDepth)
    reach(DeepestCalls, MostDepth);
  return !Stopped;
}

/// \p At is the block where the two meet. Registers that nothing reads from
/// there on are left out.
State Executor::join(State A, const State &B, uint32_t At) {
  const Term Either = either(T, A.Path, B.Path);
  const Term IsFirst = bounded(T, given(T, A.Path, Either));
  A.Memory = M.Memory.join(IsFirst, A.Memory, B.Memory);
  const PersistentMap Own = A.Registers;
  Own.forEachDifference(
      B.Registers, [&](uint32_t Slot, Term First, Term Second) {
        if (F->Code->LastUse[Slot] < At)
          A.Registers.set(Slot, NoTerm);
        else if (Second != NoTerm)
          A.Registers.set(Slot, First == NoTerm
                                    ? Second
                                    : domain::join(T, IsFirst, First, Second));
      });
  A.Ranges = choose(T, IsFirst, A.Ranges, B.Ranges);
  A.Path = Either;
  return A;
}

/// What \p Path implies, and a mark for the tests that are forgotten.
Term Executor::abridged(Term Path) {
  return both(T, weakened(T, Path), freeCondition(T, SymbolKind::Lost));
}

/// By halves, so that many states cost little more than their differences.
State Executor::joinAll(llvm::MutableArrayRef<State> All, uint32_t At) {
  if (All.size() == 1)
    return std::move(All.front());
  const size_t Half = All.size() / 2;
  State First = joinAll(All.take_front(Half), At);
  State Both = join(std::move(First), joinAll(All.drop_front(Half), At), At);
  // Unrelated paths would multiply, while the arms of one `switch` only add up.
  if (T[Both.Path].Tests > MostPathTests * All.size())
    Both.Path = abridged(Both.Path);
  return Both;
}

/// Sends the machine's state on to a block, where \p Condition allows.
void Executor::send(uint32_t To, Term Condition) {
  if (!M.S.isLive() || !M.possible(Condition))
    return;
  State &Sent = F->Waiting[To].emplace_back(M.S);
  Sent.Path = both(T, Sent.Path, Condition);
}

/// Each test for an error that ends the program leaves its mark on the path. It
/// is forgotten early if the rest still tells the path from those that wait.
void Executor::shortenPath() {
  const Term Path = M.S.Path;
  if (T[Path].Tests <= MostIdleTests)
    return;
  const Term Kept = weakened(T, Path);
  const auto IsApart = [&](const auto &Waiting) {
    return llvm::all_of(Waiting.second, [&](const State &Other) {
      return both(T, Kept, Other.Path) == False;
    });
  };
  if (T[Path].Tests > MostPathTests ||
      (T[Kept].Tests < T[Path].Tests && llvm::all_of(F->Waiting, IsApart)))
    M.S.Path = both(T, Kept, freeCondition(T, SymbolKind::Lost));
}

/// Makes the states that wait at a block the machine's. False if there is none.
bool Executor::resume(uint32_t At) {
  auto Found = F->Waiting.extract(At);
  M.S = Found ? joinAll(Found.mapped(), At) : State{.Path = False};
  shortenPath();
  return M.S.isLive();
}

void Executor::fork(Term Value, llvm::function_ref<void(Term)> Case) {
  if (T.kind(Value) != TermKind::Choice)
    return Case(Value);
  const Step *At = M.At;
  const State Before = M.S;
  llvm::SmallVector<State, 4> After;
  for (const auto &[Leaf, Guard] : alternatives(T, widen(T, Value))) {
    M.S = Before;
    M.At = At;
    if (!M.possible(Guard))
      continue;
    M.S.Path = both(T, M.S.Path, Guard);
    Case(Leaf);
    if (M.S.isLive())
      After.push_back(std::move(M.S));
  }
  M.At = At;
  M.S = After.empty() ? State{.Path = False} : joinAll(After, At->Block);
  shortenPath();
}

void Executor::runBlock(uint32_t Index) {
  Unwatched.clear();
  F->Descends &= F->Code->Blocks[Index].empty();
  runSteps(F->Code->Blocks[Index]);
  if (!M.S.isLive())
    return;
  const Block &Source = F->Code->Source->Blocks[Index];
  const llvm::ArrayRef<uint32_t> Next = Source.Successors;
  ++Steps;
  switch (Source.Ending) {
  case Block::Exit::Jump:
    if (!Next.empty())
      F->Waiting[Next[0]].push_back(std::move(M.S));
    return;
  case Block::Exit::Repeat:
    if (Source.Region == F->Loop) {
      const Term Again =
          Source.Condition == NoExpr ? NoTerm : condition(Source.Condition);
      F->TurnEnd.emplace(std::move(M.S), Again);
    } else {
      // A jump has led into the middle of the loop.
      send(Next[1]);
    }
    return;
  case Block::Exit::Branch:
  case Block::Exit::Try: {
    if (Source.Ending == Block::Exit::Branch && runDispatcher(Index))
      return;
    const Term Holds = Source.Ending == Block::Exit::Try
                           ? negate(T, freeCondition(T, SymbolKind::Unlikely))
                           : condition(Source.Condition);
    const bool Taken = M.possible(Holds);
    const bool Passed = M.possible(negate(T, Holds));
    // What is decided adds nothing to the path.
    if (!Taken || !Passed)
      return F->Waiting[Next[Taken ? 0 : 1]].push_back(std::move(M.S));
    for (const size_t Arm : {0, 1})
      F->Waiting[Next[Arm]].emplace_back(M.S).Path =
          both(T, M.S.Path, Arm == 0 ? Holds : negate(T, Holds));
    return;
  }
  }
}

/// Runs the blocks that states wait at, from \p First to \p Last. The region
/// \p Own is already being run.
void Executor::sweep(uint32_t First, uint32_t Last, uint32_t Own) {
  const Function &Body = *F->Code->Source;
  while (withinLimits()) {
    const auto Next = F->Waiting.lower_bound(First);
    if (Next == F->Waiting.end() || Next->first > Last)
      return;
    const uint32_t Index = Next->first;
    const uint32_t Around = Body.Blocks[Index].Region;
    const Region &Opened = Body.Regions[Around];
    First = Index + 1;
    if (!resume(Index))
      continue;
    if (Opened.First != Index || Around == Own ||
        Opened.Type == Region::Kind::Arm) {
      runBlock(Index);
      continue;
    }
    M.At = &F->Code->Blocks[Index].front();
    dumpState();
    if (Watch)
      Watch->reach();
    if (Opened.Type == Region::Kind::Loop)
      runLoop(Around);
    else if (Opened.Type == Region::Kind::Team)
      runTeam(Around);
    else
      runKernelRegion(Around);
  }
  F->Waiting.clear();
  F->TurnEnd.reset();
}

/// Leaves the machine in the state at the function's exit.
void Executor::runBody() {
  const auto Exit = static_cast<uint32_t>(F->Code->Blocks.size() - 1);
  F->Waiting[0].push_back(std::move(M.S));
  if (Exit > 0)
    sweep(0, Exit - 1, 0);
  // What a `goto` has sent backwards runs once more, from the earliest label.
  if (!F->Waiting.empty() && F->Waiting.begin()->first < Exit) {
    F->Waiting.erase(std::next(F->Waiting.begin()),
                     F->Waiting.lower_bound(Exit));
    for (State &Again : F->Waiting.begin()->second) {
      const PersistentMap Before = Again.Registers;
      Before.forEachDifference({}, [&](uint32_t Slot, Term Value, Term) {
        if (T.number(Value).value_or(0) != 0)
          Again.Registers.set(Slot, T.symbol());
      });
    }
    sweep(0, Exit - 1, 0);
  }
  if (!resume(Exit) || Stopped) {
    M.S.Path = False;
    return;
  }
  runBlock(Exit);
}

} // namespace accthreadlint::engine
