// Calls: which procedure runs, on what, and what happens when
// we have none.
#include "checker/engine/Executor.h"
#include "checker/engine/survey/Surveyor.h"
#include "checker/runtime/async/Batches.h"
#include "checker/runtime/data/Freshness.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/kernels/Nests.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Threads.h"

#include "checker/runtime/memory/Lifetimes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::engine {
namespace {

constexpr uint16_t Anything = UINT16_MAX;

bool isVirtualSlot(const Terms &T, Term Callee) {
  return T.kind(Callee) == TermKind::Callable &&
         Name::ofKey(T[Callee].Number).ref().starts_with(HiddenMark);
}

bool hasOnlyNumbers(const Invocation &Call) {
  return Call.Object == NoTerm &&
         llvm::none_of(Call.Arguments, [](const Passed &Given) {
           return !Given.Form || Given.Form->Points;
         });
}

/// Whether the host's accesses at \p Address are of no concern to the runtime.
bool isOnlyOnHost(Machine &M, Term Address) {
  const Terms &T = M.T;
  return llvm::all_of(leavesOf(T, Address),
                      [&](Term Leaf) {
                        return T.kind(Leaf) != TermKind::DeviceAddress &&
                               (kindOf(M, Leaf) == MemoryKind::Host ||
                                T[T.root(Leaf)].is(SymbolKind::Argument));
                      }) &&
         !isWatched(M, Address);
}

/// A pointer to a member function is given its object as the first argument.
void takeObject(Machine &M, Invocation &Call) {
  if (Call.Object != NoTerm || Call.Arguments.empty())
    return;
  const Passed First = Call.Arguments.front();
  Call.Object = First.Form->Indirect ? load(M, First.Value) : First.Value;
  Call.Arguments.erase(Call.Arguments.begin());
}

} // namespace

Invocation Executor::invocation(llvm::ArrayRef<Argument> Arguments) {
  Invocation Call;
  for (const Argument &Given : Arguments)
    Call.Arguments.push_back({value(Given.Value), &Given});
  return Call;
}

/// Whether \p Call only computes, on memory that is of no concern to the
/// runtime.
bool Executor::isIdle(const Invocation &Call) {
  if (!How.Taken.Skip || !M.At->Callee || !M.At->Callee->Contained ||
      Call.Target != NoExpr || Call.Object != NoTerm || M.In.InKernel || Watch)
    return false;
  // Only a number could make it stop now, if it did not before.
  const bool MayStop = (M.At->Does & link::MayStop) != 0;
  if (MayStop && !M.Log->Returning.contains(M.At->Callee))
    return false;
  return llvm::all_of(Call.Arguments, [&](const Passed &Given) {
    if (!Given.Form->Points)
      return !MayStop;
    return !Given.Form->Indirect && isOnlyOnHost(M, Given.Value);
  });
}

void Executor::call(const op::Call &Op) {
  // Most calls in numerical code are of functions that only compute.
  if (M.At->Callee && M.At->Does == 0 && Op.Target == NoExpr && !isDumping() &&
      !(Watch && Watch->wantsAllCalls()))
    return;
  Invocation Call = invocation(Op.Arguments);
  Call.Object = optional(Op.Object);
  Call.Target = Op.Target;
  if (isIdle(Call))
    return;
  if ((M.At->Does & (link::ChoosesDevice | link::CallsIndirectly)) != 0 &&
      followsNumbers()) {
    for (Passed &Given : Call.Arguments)
      addSources(Given.Form->Value, Given.Sources, Given.Form->Points);
    addSources(Op.Object, Call.ObjectSources, /*Path=*/true);
  }
  // A result is taken to come from all the numbers that are given.
  if (Op.Target != NoExpr && followsNumbers()) {
    llvm::SmallVector<ExprId, 4> Numbers;
    for (const Argument &Given : Op.Arguments)
      if (!Given.Points)
        Numbers.push_back(Given.Value);
    noteSources(Op.Target, Numbers);
  }
  const ExprNode &Named = F->Code->exprs()[Op.Callee];
  if (!link::isDirect(*M.At) || Named.A != NoExpr)
    Call.Callee = value(Op.Callee);
  const auto Dispatch = [&] {
    dispatch(Call, [&](Term Ranges) { applyRanges(M, F->Ranges, Ranges); });
  };
  if (Call.Object == NoTerm)
    return Dispatch();
  // An empty owner destroys nothing, and no other method runs on null.
  fork(where(T, Call.Object, [&](Term Object) { return isUsable(T, Object); }),
       [&](Term Exists) {
         if (Exists == True)
           Dispatch();
         else
           assign(Call.Target, T.symbol(), /*Pointer=*/false);
       });
}

/// \p Callee is no Choice, or NoTerm for the function that the step names.
const Procedure *Executor::resolve(Term Callee) {
  const link::LinkedFile *Main = Running->mainFile();
  if (Callee == NoTerm && M.At->Callee)
    return M.At->Callee;
  // Another program may have another definition.
  const auto Ask = [&](const Lookup &Question) {
    const Procedure *Code = Lookups.ask(Link, Question);
    if (Code && Code->File != F->Code->File)
      M.restrictReplay(Footprint::Validity::ThisProgram);
    return Code;
  };
  if (Callee == NoTerm)
    return M.At->Undefined ? nullptr : Ask({.Main = Main, .Call = M.At});
  const Node &N = T[Callee];
  if (N.Kind == TermKind::Callable)
    return Ask({.Main = Main,
                .From = T[N[1]].pointer<link::LinkedFile>(),
                .Key = Name::ofKey(N.Number)});
  return N.Kind == TermKind::Initial
             ? Ask({.Main = Main, .Held = Holder{holderOf(M, N[0])}})
             : nullptr;
}

/// Whether to run \p Code, which may be running already.
bool Executor::follows(const Procedure &Code) {
  uint32_t &Runs = M.Log->RecursiveRuns[Code.Id];
  if (Visited[Code.Id].Open < MostOpenRuns &&
      RecursionDepth < DeepestRecursion && Runs < MostRecursiveRuns) {
    ++Runs;
    return true;
  }
  if ((Code.Does & link::UsesRuntime) != 0)
    M.Seen.Doubts.try_emplace(M.At,
                              "what the deeper calls of this recursion do");
  return false;
}

void Executor::dispatch(Invocation Call,
                        llvm::function_ref<void(Term)> Returned) {
  if (Call.Callee != NoTerm &&
      llvm::any_of(leavesOf(T, Call.Callee),
                   [&](Term Leaf) { return isVirtualSlot(T, Leaf); })) {
    takeObject(M, Call);
    Call.Callee = mapLeaves(T, Call.Callee, [&](Term Leaf) {
      if (!isVirtualSlot(T, Leaf) || Call.Object == NoTerm)
        return Leaf;
      return load(M, mapLeaves(T, Call.Object, [&](Term Object) {
                    return fieldOf(T, Object, Name::ofKey(T[Leaf].Number));
                  }));
    });
  }
  const Step *At = M.At;
  fork(Call.Callee, [&](Term Callee) {
    const Procedure *Code = resolve(Callee);
    if (!Code) {
      const bool Harmless =
          At->Op->is<op::Call>() &&
          (Callee == NoTerm
               ? link::isHarmless(*At->Op)
               : T.kind(Callee) == TermKind::Callable &&
                     Library::isHarmless(Name::ofKey(T[Callee].Number).ref()));
      return unseenCall(Call, Harmless ? 0 : Anything);
    }
    const bool Recursive = Visited[Code->Id].Open > 0 ||
                           (Code->Cycle != 0 && Code->Cycle == F->Code->Cycle);
    if (Recursive && !follows(*Code))
      return unseenCall(Call, Code->Does);
    if (Visited[Code->Id].Prolific && (Code->Does & link::UsesRuntime) != 0)
      M.Seen.Doubts.try_emplace(At, "what this call does to its many objects");
    if (Visited[Code->Id].Prolific)
      return unseenCall(Call, Code->Does);
    const llvm::SaveAndRestore Deeper(RecursionDepth,
                                      RecursionDepth + Recursive);
    Invocation Own = Call;
    if (Own.Object == NoTerm && T.kind(Callee) == TermKind::Callable)
      Own.Object = T[Callee][0];
    llvm::SmallVector<Term, 8> Arguments = bind(*Code, Own);
    // A constant that counts down would keep the last call out of our sight.
    if (Visited[Code->Id].Open > 0)
      for (Term &Argument : Arguments)
        Argument = T.number(Argument).value_or(0) != 0 ? T.symbol() : Argument;
    const uint64_t Lives = M.Lives;
    PassedSources.clear();
    if (followsNumbers()) {
      PassedSources.push_back(Own.ObjectSources);
      for (const Passed &Given : Own.Arguments)
        PassedSources.push_back(Given.Sources);
    }
    const Return Back = invoke(*Code, Arguments, hasOnlyNumbers(Own));
    Visited[Code->Id].Prolific = M.Lives - Lives > MostLivesInCall;
    M.At = At;
    if (!M.S.isLive())
      return;
    if (Code->Contained)
      M.Log->Returning.insert(Code);
    if (!Code->Source->ReturnsInPlace)
      assign(Call.Target, Back.Value == NoTerm ? T.symbol() : Back.Value,
             /*Pointer=*/true);
    Returned(Back.Ranges);
  });
}

/// The object, the address of the result, and then the parameters.
llvm::SmallVector<Term, 8> Executor::bind(const Procedure &Code,
                                          Invocation &Call) {
  const Function &Body = *Code.Source;
  const auto Here = [&](Term Value) {
    return Value == NoTerm ? T.symbol() : given(T, Value, M.known());
  };
  llvm::SmallVector<Term, 8> Values = {NoTerm, NoTerm};
  if (Body.This != NoExpr) {
    takeObject(M, Call);
    Values[0] = Here(Call.Object);
  }
  if (Body.ReturnsInPlace)
    Values[1] = Here(Call.Target == NoExpr || F->Code->registerAt(Call.Target)
                         ? NoTerm
                         : value(Call.Target));
  // Calls that differ only in what does not matter then replay each other.
  // A kernel's races depend on all that its calls are given.
  const bool Prunes =
      How.Taken.Replay && !Watch && !isDumping() && !M.In.InKernel;
  for (const auto &[Index, Wanted] : llvm::enumerate(Body.Parameters)) {
    const Passed Given =
        Index < Call.Arguments.size() ? Call.Arguments[Index] : Passed();
    Term Value = Given.Value;
    if (Given.Form && Given.Form->Indirect && !Wanted.ByAddress) {
      Value = load(M, Value);
    } else if (Given.Form && !Given.Form->Points && Wanted.ByAddress) {
      // A thread keeps a copy of a number that its body takes by reference.
      Value = T.symbol();
      store(M, Value, Given.Value, /*Pointer=*/true);
    }
    const link::Relevance Use =
        Prunes ? Code.relevanceOf(Index) : link::Relevance::Value;
    const bool Matters = Use == link::Relevance::Accesses
                             ? Value == NoTerm || !isOnlyOnHost(M, Value)
                             : Use != link::Relevance::None;
    Values.push_back(Matters ? Here(Value) : Zero);
  }
  return Values;
}

Setting Executor::setting() {
  return {M.In,
          Running,
          static_cast<uint8_t>(Role),
          SharesLoops,
          LoopStart != NoTerm,
          M.In.InKernel && M.known() != KnownAtLaunch,
          !M.In.FromMain && M.Log->EntryMayRunAnywhere,
          std::min(FirstRuns, DeepestFirstRuns)};
}

Return Executor::invoke(const Procedure &Code, llvm::ArrayRef<Term> Arguments,
                        bool OfNumbers) {
  Visits &Seen = Visited[Code.Id];
  if (!std::exchange(Seen.Reported, true))
    Called.push_back(&Code);
  const CallSite Site{&Code,     Arguments, M.cause(),
                      setting(), Launched,  OfNumbers};
  // What runs only once is not worth recording.
  const bool Replays = How.Taken.Replay && !isDumping() && Code.Cycle == 0 &&
                       !Changing && Seen.Open == 0 && Seen.Runs > 0;
  ++Seen.Runs;
  const size_t FirstAccess = M.In.InKernel ? Launched->Accesses.size() : 0;
  const Term Path = M.S.Path;
  const Step *Caller = M.At;
  const bool Watched = Watch && !Watch->mayReplay(Code);
  const Return Back =
      Calls.call(Site, Replays && !Watched, [&](llvm::ArrayRef<Term> Given) {
        const llvm::SaveAndRestore Inside(M.Caller, Site.Trace);
        return runFrame(Code, Given);
      });
  if (Site.Around.Partial && Path != True)
    for (KernelAccess &Access :
         llvm::drop_begin(Launched->Accesses, FirstAccess))
      Access.Guard = bounded(T, both(T, Path, Access.Guard));
  if (M.In.InKernel)
    for (KernelAccess &Access :
         llvm::drop_begin(Launched->Accesses, FirstAccess))
      Access.Nest = nestOfCall(M, F->Nest, *Caller, Arguments, Access.Nest);
  return Back;
}

Return Executor::runFrame(const Procedure &Code,
                          llvm::ArrayRef<Term> Arguments) {
  const Function &Body = *Code.Source;
  const Step *Call = F ? M.At : nullptr;
  Frame Own;
  Own.Code = &Code;
  Own.Ranges.Call = M.Caller;
  const Term Known = M.known();
  const llvm::SaveAndRestore Outer(
      M.Outer, T[Known].Tests <= MostIdleTests ? Known : abridged(Known));
  const llvm::SaveAndRestore Assumed(M.Assumed, True);
  const llvm::SaveAndRestore Current(F, &Own);
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  const llvm::SaveAndRestore Open(Visited[Code.Id].Open,
                                  Visited[Code.Id].Open + 1);
  State Caller = std::exchange(M.S, State{M.S.Memory});
  const auto Give = [&](ExprId Parameter, Term Value) {
    if (Parameter == NoExpr || Value == NoTerm)
      return;
    if (Watch)
      Watch->names().learn(Value, Code, Parameter);
    if (const link::Local &Place = *Code.local(Parameter); Place.InMemory)
      store(M, variable(Parameter), Value, /*Pointer=*/true);
    else
      M.S.Registers.set(Place.Slot, Value);
  };
  Give(Body.This, Arguments[0]);
  Give(Body.Result, Arguments[1]);
  for (const auto &[Wanted, Value] :
       llvm::zip(Body.Parameters, Arguments.drop_front(FirstParameter)))
    Give(Wanted.Variable, Value);
  for (const auto &[Index, Sources] :
       llvm::enumerate(std::exchange(PassedSources, {}))) {
    if (Sources.empty() || Index > Body.Parameters.size())
      continue;
    if (const link::Local *Place = Code.local(
            Index == 0 ? Body.This : Body.Parameters[Index - 1].Variable))
      Own.Sources[Place->Slot] = Sources;
  }
  runBody();

  Return Back;
  if (M.S.isLive()) {
    if (Body.Result != NoExpr && !Body.ReturnsInPlace)
      Back.Value = value(Body.Result);
    Back.Ranges = judgeExits(M, Own.Ranges, Call);
    for (const Term Local : Own.Owned)
      M.Memory.retireObject(M.S.Memory, Local);
    // The paths that have ended the program are none of the caller's concern.
    M.settle(Caller.Memory, M.S.Path);
    Caller.Memory = std::move(M.S.Memory);
  } else {
    Caller.Path = False;
  }
  for (const Term Local : Own.Owned)
    M.objectAt(Local)->Expired = true;
  M.S = std::move(Caller);
  return Back;
}

Term Executor::runEntry(const Procedure &Code) {
  Steps = M.Work = 0;
  ObjectsBefore = M.objectCount();
  OperationsBefore = T.operations();
  Stopped = false;
  // Else each member of a large cycle would run all the others again.
  if (Code.Cycle == 0)
    M.Log->RecursiveRuns.clear();
  M.At = nullptr;
  llvm::SmallVector<Term, 8> Arguments;
  for (size_t Count = Code.Source->Parameters.size() + FirstParameter;
       Count > 0; --Count)
    Arguments.push_back(T.symbol(SymbolKind::Argument));
  if (!Code.Source->ReturnsInPlace)
    Arguments[1] = NoTerm;
  return runFrame(Code, Arguments).Ranges;
}

} // namespace accthreadlint::engine
