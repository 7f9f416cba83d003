#include "checker/runtime/NvtxStack.h"

#include "checker/api/Routine.h"
#include "checker/runtime/ProgramLog.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using Kind = UnbalancedRange::Kind;

/// With more ways to stand than this, the stack is unknown.
constexpr size_t MostEffects = 64;

Term domainOf(Terms &T, Term Domain) {
  return Domain == NoTerm || T.number(Domain) ? Zero : single(T, Domain);
}

bool isPure(const Node &N, const char *Function) {
  return N.is(Builtin::Pure) &&
         N.Number == static_cast<int64_t>(Name(Function).key());
}

/// Two domains of the program's own differ if their names do.
bool areOtherDomains(const Terms &T, Term A, Term B) {
  const auto IsNamed = [&](Term Domain) {
    return T[Domain].is(Builtin::Pure) && T[T[Domain][0]].is(Builtin::Literal);
  };
  return A != B && (A == Zero || B == Zero ||
                    (IsNamed(A) && IsNamed(B) && T[A][0] != T[B][0]));
}

/// \p Trace from the step of the running function that leads to it.
CallPath pathFrom(const Machine &M, Term Call, Term Trace) {
  CallPath Path = M.pathOf(Trace);
  const size_t Before = std::min(M.pathOf(Call).size(), Path.size());
  Path.erase(Path.begin(), Path.begin() + Before);
  return Path;
}

/// The same without the teams that it is in.
const Step *ownStep(const Machine &M, Term Call, Term Trace) {
  for (const Step *At : pathFrom(M, Call, Trace))
    if (!At->Op->is<op::TeamBegin>())
      return At;
  return &M.stepOf(Trace);
}

/// The trace of the running function's call, outside any team of its own.
Term callOf(const Machine &M) {
  Term Call = M.Caller;
  while (Call != NoTerm && M.stepOf(Call).Op->is<op::TeamBegin>())
    Call = M.T[Call][0];
  return Call;
}

/// Whether every thread of a team runs \p At.
bool isByTeam(const Step &At) {
  return At.around(Region::Kind::Team) > At.around(Region::Kind::Arm);
}

void change(Machine &M, llvm::function_ref<void(RangeEffect &)> Change) {
  Terms &T = M.T;
  const Term Changed =
      mapLeaves(T, given(T, M.S.Ranges, M.local()), [&](Term Leaf) {
        if (Leaf == UnknownRanges)
          return Leaf;
        RangeEffect Effect = RangeEffect::of(T, Leaf);
        Change(Effect);
        return Effect.term(M);
      });
  M.S.Ranges = choose(T, M.Guard, Changed, M.S.Ranges);
  if (T[M.S.Ranges].Tests > MostEffects &&
      leavesOf(T, M.S.Ranges).size() > MostEffects) {
    M.Seen.Doubts.try_emplace(M.At, "which NVTX ranges are open");
    M.S.Ranges = UnknownRanges;
  }
}

void pop(Machine &M, RangePairs &Pairs, RangeEffect &Effect, RangeMark By) {
  const auto Open =
      llvm::find_if(llvm::reverse(Effect.Pushes), [&](RangeMark Push) {
        return !areOtherDomains(M.T, Push.Domain, By.Domain);
      });
  if (Open == Effect.Pushes.rend() && !Effect.Pushes.empty()) {
    M.restrictReplay();
    M.Seen.Unbalanced.push_back(
        {Kind::OtherDomain,
         pathFrom(M, Pairs.Call, Effect.Pushes.pop_back_val().Trace),
         pathFrom(M, Pairs.Call, By.Trace)});
    return;
  }
  if (Open == Effect.Pushes.rend()) {
    By.Other = By.Other != NoTerm ? By.Other : Pairs.LastClosed;
    Effect.Pops.push_back(By);
    return;
  }
  const Step &Push = *ownStep(M, Pairs.Call, Open->Trace);
  const Step &Pop = *ownStep(M, Pairs.Call, By.Trace);
  if ((isByTeam(Pop) && Push.around(Region::Kind::Team) == 0) ||
      (isByTeam(Push) && Pop.around(Region::Kind::Team) == 0))
    M.Seen.Unbalanced.push_back({Kind::OtherThread,
                                 pathFrom(M, Pairs.Call, Open->Trace),
                                 pathFrom(M, Pairs.Call, By.Trace)});
  Pairs.PopOf[Open->Trace] = By.Trace;
  Pairs.PushOf[By.Trace] = Pairs.LastClosed = Open->Trace;
  Effect.Pushes.erase(std::next(Open).base());
}

bool popsAfter(const Step &At, bool Itself) {
  return llvm::any_of(llvm::drop_begin(At.In->Blocks, At.Block),
                      [&](auto &Steps) {
                        return llvm::any_of(Steps, [&](const Step &Later) {
                          return Itself ? Later.Op->is<op::RangePop>()
                                        : (Later.Does & link::PopsRange) != 0;
                        });
                      });
}

/// `bool begin()` may close its range when it fails, and else leave it open.
bool callerCloses(const Step *Call) {
  int Open = 0;
  if (Call)
    for (const std::vector<Step> &Steps : Call->In->Blocks)
      for (const Step &At : Steps)
        Open += int{(At.Does & link::PushesRange) != 0} -
                int{(At.Does & link::PopsRange) != 0};
  return Open < 0;
}

/// A constant argument can take every path past the pop, which leaves no exit
/// to differ from.
void dropSkipped(Machine &M, const RangePairs &Pairs, RangeEffect &Exit) {
  if (Exit.Pushes.empty() || !Pairs.PopOf.empty())
    return;
  const RangeMark Open = Exit.Pushes.back();
  if (Open.Other == NoTerm ||
      !popsAfter(M.stepOf(Open.Other), /*Itself=*/true) ||
      ownStep(M, Pairs.Call, Open.Trace)->around(Region::Kind::Arm) != 0)
    return;
  M.restrictReplay();
  M.Seen.Unbalanced.push_back({Kind::MissedPop,
                               pathFrom(M, Pairs.Call, Open.Trace),
                               {},
                               &M.stepOf(Open.Other)});
  Exit.Pushes.pop_back();
}

/// The faults of \p Exit against \p Usual, where other paths have paired them.
void compareExit(const Machine &M, const RangePairs &Pairs,
                 const RangeEffect &Exit, const RangeEffect &Usual,
                 std::vector<UnbalancedRange> &Faults) {
  const auto Path = [&](Term Trace) { return pathFrom(M, Pairs.Call, Trace); };
  // To end the caller's range and begin the next leaves the depth as it is.
  if (Exit.Pops.size() + Usual.Pushes.size() ==
      Usual.Pops.size() + Exit.Pushes.size())
    return;
  if (Exit.Pops.size() > Usual.Pops.size()) {
    const RangeMark &Extra = Exit.Pops.back();
    const Term Push = Pairs.PushOf.lookup(Extra.Trace);
    if (Push != NoTerm || Extra.Other != NoTerm)
      Faults.push_back({Kind::ExtraPop,
                        Path(Push != NoTerm ? Push : Extra.Other),
                        Path(Extra.Trace)});
  } else if (Exit.Pushes.size() > Usual.Pushes.size()) {
    const auto *Left = llvm::find_if(Exit.Pushes, [](const RangeMark &Open) {
      return Open.Other != NoTerm;
    });
    const RangeMark &Open =
        Left != Exit.Pushes.end() ? *Left : Exit.Pushes.back();
    // A pop that ran has closed an inner range that should have been closed.
    const auto *Paired = llvm::find_if(Exit.Pushes, [&](const RangeMark &Mark) {
      return Pairs.PopOf.contains(Mark.Trace);
    });
    if (Paired != Exit.Pushes.end())
      Faults.push_back(
          {Kind::MissedPop, Path(Open.Trace),
           Path(Pairs.PopOf.lookup(Paired->Trace)),
           Open.Other == NoTerm ? nullptr : &M.stepOf(Open.Other)});
  }
}

/// The effect, if all paths have one of the same size.
std::optional<RangeEffect> sureEffect(const Terms &T, Term Effect) {
  std::optional<RangeEffect> Sure;
  for (const Term Leaf : leavesOf(T, Effect)) {
    RangeEffect Own = RangeEffect::of(T, Leaf);
    if (Sure && (Sure->Pops.size() != Own.Pops.size() ||
                 Sure->Pushes.size() != Own.Pushes.size()))
      return std::nullopt;
    Sure = std::move(Own);
  }
  return Sure;
}

} // namespace

RangeEffect RangeEffect::of(const Terms &T, Term Value) {
  RangeEffect Effect;
  const Node &N = T[Value];
  for (const auto &[Index, Record] : llvm::enumerate(N.operands())) {
    const Node &Mark = T[Record];
    (std::cmp_less(Index, N.Number) ? Effect.Pops : Effect.Pushes)
        .push_back({Mark[0], Mark[1], Mark[2], Mark[3]});
  }
  return Effect;
}

Term RangeEffect::term(Machine &M) const {
  llvm::SmallVector<Term, 4> Marks;
  for (const RangeMark &Mark : llvm::concat<const RangeMark>(Pops, Pushes))
    Marks.push_back(
        M.record(RecordKind::RangeMark,
                 {Mark.Trace, Mark.Domain, Mark.Attributes, Mark.Other}));
  return Marks.empty() ? False
                       : M.record(RecordKind::Ranges, Marks, std::ssize(Pops));
}

void pushRange(Machine &M, Term Domain, Term Attributes) {
  const Terms &T = M.T;
  const bool Known = Attributes != NoTerm && objectOf(T, Attributes) != NoTerm;
  change(M, [&](RangeEffect &Effect) {
    Effect.Pushes.push_back(
        {M.here(), domainOf(M.T, Domain), Known ? T.root(Attributes) : NoTerm});
  });
}

void popRange(Machine &M, RangePairs &Pairs, Term Domain) {
  change(M, [&](RangeEffect &Effect) {
    pop(M, Pairs, Effect, {M.here(), domainOf(M.T, Domain)});
  });
}

void endRange(Machine &M, Term Domain, Term Range) {
  Terms &T = M.T;
  if (!isPure(T[Range], RangeIdFunction) ||
      !areOtherDomains(T, domainOf(T, T[Range][0]), domainOf(T, Domain)))
    return;
  M.restrictReplay();
  M.Seen.Unbalanced.push_back({Kind::OtherDomain, {}, {M.At}});
}

void applyRanges(Machine &M, RangePairs &Pairs, Term Effect) {
  if (Effect == False)
    return;
  M.split(Effect, [&](Term Leaf) {
    if (Leaf == UnknownRanges) {
      M.S.Ranges = choose(M.T, M.Guard, UnknownRanges, M.S.Ranges);
      return;
    }
    const RangeEffect Inner = RangeEffect::of(M.T, Leaf);
    change(M, [&](RangeEffect &Own) {
      for (const RangeMark &Pop : Inner.Pops)
        pop(M, Pairs, Own, Pop);
      for (RangeMark Push : Inner.Pushes) {
        Push.Other = NoTerm;
        Own.Pushes.push_back(Push);
      }
    });
  });
}

void leaveWithRanges(Machine &M, const op::Leave &Op) {
  const Step &At = *M.At;
  if (M.S.Ranges == False || !popsAfter(At, /*Itself=*/false))
    return;
  const bool OfLoop =
      Op.Type == op::Leave::Kind::Break || Op.Type == op::Leave::Kind::Continue;
  change(M, [&](RangeEffect &Effect) {
    for (RangeMark &Open : Effect.Pushes) {
      const uint32_t Loop =
          ownStep(M, callOf(M), Open.Trace)->around(Region::Kind::Loop);
      if (OfLoop ? Loop != 0 && Loop == At.around(Region::Kind::Loop)
                 : At.In->Source->within(At.In->Source->Blocks[At.Block].Region,
                                         Loop))
        Open.Other = M.here();
    }
  });
}

void attributesDie(Machine &M, Term Root) {
  if (M.S.Ranges == False)
    return;
  const auto *End = M.At->Op->as<op::ScopeEnd>();
  change(M, [&](RangeEffect &Effect) {
    for (RangeMark &Open : Effect.Pushes) {
      if (Open.Attributes != Root)
        continue;
      Open.Attributes = NoTerm;
      // A path that misses its pop has that fault, and not this one.
      if (End && End->Early && Open.Other != NoTerm &&
          M.stepOf(Open.Other).Op->as<op::Leave>()->Type ==
              op::Leave::Kind::Return)
        continue;
      M.Seen.ShortLived.push_back({pathFrom(M, callOf(M), Open.Trace), M.At,
                                   M.objectAt(Root)->Declared});
    }
  });
}

Term judgeExits(Machine &M, const RangePairs &Pairs, const Step *Call) {
  Terms &T = M.T;
  if (M.S.Ranges == False)
    return False;
  const Term Known =
      where(T, M.S.Ranges, [](Term Leaf) { return Leaf != UnknownRanges; });
  if (Known == False)
    return False;
  const Term All = mapLeaves(T, given(T, M.S.Ranges, Known), [&](Term Leaf) {
    RangeEffect Exit = RangeEffect::of(T, Leaf);
    dropSkipped(M, Pairs, Exit);
    return Exit.term(M);
  });
  llvm::SmallVector<RangeEffect, 4> Exits;
  for (const auto &[Leaf, Guard] : alternatives(T, All))
    if (M.possible(both(T, Known, Guard)))
      Exits.push_back(RangeEffect::of(T, Leaf));
  if (Exits.empty())
    return False;
  const RangeEffect &Usual = *llvm::min_element(Exits, [](auto &A, auto &B) {
    return A.Pops.size() + A.Pushes.size() < B.Pops.size() + B.Pushes.size();
  });
  std::vector<UnbalancedRange> Faults;
  for (const RangeEffect &Exit : Exits)
    compareExit(M, Pairs, Exit, Usual, Faults);
  if (Faults.empty())
    return Exits.size() == 1 ? Usual.term(M) : All;
  M.restrictReplay();
  if (callerCloses(Call))
    return All;
  // Where a pop can be both missed and extra, its condition and the push's are
  // probably the same.
  if (!llvm::all_equal(
          llvm::map_range(Faults, std::mem_fn(&UnbalancedRange::Type)))) {
    M.Seen.Doubts.try_emplace(Faults.front().Push.back(),
                              "whether an NVTX range is closed");
    return UnknownRanges;
  }
  const bool ByLevel = llvm::any_of(unknownsOf(T, All), [&](Term Unknown) {
    return isPure(T[Unknown], RangeLevelFunction);
  });
  for (UnbalancedRange &Fault : Faults)
    Fault.ByLevel = ByLevel;
  llvm::append_range(M.Seen.Unbalanced, Faults);
  return Usual.term(M);
}

void judgeThread(Machine &M, Term Effect, Term Start) {
  const Terms &T = M.T;
  const std::optional<RangeEffect> Net = sureEffect(T, Effect);
  if (!Net)
    return;
  const Term Before = Start == NoTerm ? NoTerm : T[Start][0];
  std::vector<UnbalancedRange> &Faults = M.Log->Notes.OpenRanges;
  // A thread that pops before each push has one fault, and no other thread a
  // part in it.
  if (Net->Pushes.size() > Net->Pops.size())
    return Faults.push_back(
        {Kind::MissedPop, pathFrom(M, Before, Net->Pushes.back().Trace)});
  if (Net->Pops.empty())
    return;
  const RangeMark &Pop = Net->Pops.front();
  UnbalancedRange Extra{Kind::ExtraPop, pathFrom(M, Before, Pop.Other),
                        pathFrom(M, Before, Pop.Trace)};
  // The range that its starter has open is taken to be the one meant.
  if (Start != NoTerm && Pop.Other == NoTerm)
    change(M, [&](RangeEffect &Starter) {
      if (Starter.Pushes.empty())
        return;
      Extra.Type = Kind::OtherThread;
      Extra.Push = pathFrom(M, callOf(M), Starter.Pushes.pop_back_val().Trace);
    });
  Faults.push_back(std::move(Extra));
}

void judgeEntry(Machine &M, Term Effect) {
  const bool Initialises = M.Log->Entry->Source->Initialiser;
  for (const Term Leaf : leavesOf(M.T, Effect)) {
    const RangeEffect Net = RangeEffect::of(M.T, Leaf);
    M.Log->Notes.StrayPush |=
        !Net.Pushes.empty() && (M.Log->EntryIsNamed || Initialises);
    M.Log->Notes.StrayPop |= !Net.Pops.empty() && M.Log->EntryIsNamed;
  }
  const std::optional<RangeEffect> Net = sureEffect(M.T, Effect);
  if (Net && !M.Log->EntryIsNamed && !Net->Pops.empty() &&
      Net->Pops.front().Other != NoTerm)
    M.Seen.Unbalanced.push_back({Kind::ExtraPop,
                                 M.pathOf(Net->Pops.front().Other),
                                 M.pathOf(Net->Pops.front().Trace)});
}

void finishRanges(ProgramNotes &Notes, Observations &Seen) {
  std::vector<UnbalancedRange> &Faults = Notes.OpenRanges;
  // One thread's push and another's pop are one fault.
  for (UnbalancedRange &Extra : Faults) {
    const auto Missed = llvm::find_if(Faults, [](const UnbalancedRange &Other) {
      return Other.Type == Kind::MissedPop && !Other.Push.empty();
    });
    if (Extra.Type == Kind::ExtraPop && Extra.Push.empty() &&
        Missed != Faults.end())
      Extra = {Kind::OtherThread, std::exchange(Missed->Push, {}), Extra.Pop};
  }
  for (UnbalancedRange &Fault : Faults)
    if (Fault.Type == Kind::MissedPop ? !Fault.Push.empty() && !Notes.StrayPop
                                      : !Notes.StrayPush)
      Seen.Unbalanced.push_back(std::move(Fault));
}

} // namespace accthreadlint::runtime
