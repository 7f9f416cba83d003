#include "checker/analysis/Ranges.h"

#include "checker/analysis/Flow.h"
#include "checker/analysis/RangeGuards.h"

namespace accthreadlint::analysis {
namespace {

using enum UnbalancedRange::Kind;

/// A push whose range is open, or a pop of a range that a caller opened.
struct Mark {
  Trace How;
  Value Domain = NoValue;
  Value Attributes = NoValue;
  /// Made by every thread of an OpenMP region.
  bool ByTeam = false;
  const Step *Leave = nullptr;
  /// For a pop: the push that this function had already closed.
  Trace Closed;

  bool operator==(const Mark &Other) const {
    return How == Other.How && Attributes == Other.Attributes;
  }
};

struct Effect {
  std::vector<Mark> Pops;
  std::vector<Mark> Pushes;
  /// Only under a condition, as in a wrapper that can be switched off.
  bool Optional = false;
  bool Unknown = false;

  std::pair<size_t, size_t> size() const {
    return {Pops.size(), Pushes.size()};
  }
  bool operator==(const Effect &) const = default;
};

struct Path : Effect {
  std::vector<std::pair<Value, bool>> Assumed;
  Trace Closed;
  Trace Closer;

  bool operator==(const Path &Other) const {
    return Effect::operator==(Other) && Assumed == Other.Assumed &&
           static_cast<bool>(Closed) == static_cast<bool>(Other.Closed);
  }
};

using Paths = std::vector<Path>;
constexpr size_t MostPaths = 64;
constexpr size_t DeepestStack = 16;

class Ranges final : Flow<Paths, Effect> {
public:
  explicit Ranges(Program &Whole) : Flow(Whole) {}

  RangeFaults find() {
    run({EventKind::RangePush, EventKind::RangePop});
    judgeEntries();
    return std::move(Faults);
  }

private:
  /// What \p At does to the stack, in the terms of its own function.
  Effect effectOf(const Step &At) {
    Effect Own;
    if (At.called())
      Own = summary(*At.Callee);
    else if (At.is(EventKind::RangePush) || At.is(EventKind::RangePop))
      (At.is(EventKind::RangePush) ? Own.Pushes : Own.Pops)
          .push_back({{}, At.Object, At.Target});
    for (Mark &Each : llvm::concat<Mark>(Own.Pops, Own.Pushes)) {
      Each.How = Whole.trace(At, Each.How);
      Each.ByTeam |= At.team() && At.isCertain(At.team()->Block);
      Each.Leave = nullptr;
      if (At.called()) {
        Each.Domain = Whole.lift(At, Each.Domain);
        Each.Attributes = Whole.lift(At, Each.Attributes);
      }
    }
    return Own;
  }

  Effect summarise(const Instance &Next) override {
    std::vector<const Step *> Pushes;
    Pops.clear();
    unsigned Kinds = 0;
    for (const Step &At : Next.Steps) {
      const Effect Own = effectOf(At);
      if (!Own.Pushes.empty())
        Pushes.push_back(&At);
      if (!Own.Pops.empty())
        Pops.push_back(&At);
      if (Own.size() != Effect().size())
        Kinds |= Own.Optional ? 2U : 1U;
      Kinds |= Own.Unknown ? 3U : 0U;
    }
    if (Kinds == 0)
      return {};
    const RangeGuards Conditions(V, Next, Pushes, Pops);
    Guards = &Conditions;
    // A wrapper that can be switched off may agree with a test in this
    // function.
    Clear = Conditions.areClear() && Kinds != 3;
    Paths Exits = walk(Next, 0, {Path()}).value_or(Paths());
    llvm::erase_if(Exits, [](const Path &Each) { return Each.Unknown; });
    if (Exits.empty())
      return {};
    for (Path &Each : Exits)
      dropSkipped(Each);
    Effect Usual = judge(Exits);
    Usual.Optional |= Kinds == 2;
    return Usual;
  }

  /// A constant argument can take every path past the pop, which leaves no exit
  /// to differ from.
  void dropSkipped(Path &Exit) {
    if (!Pops.empty() || Exit.Pushes.empty() ||
        Exit.Pushes.back().How.outermost().around(Region::Kind::Arm) != 0)
      return;
    const auto Leave = llvm::find_if(llvm::reverse(In->Steps), [](auto &At) {
      return At.is(EventKind::Leave) && At.around(Region::Kind::Arm) != 0;
    });
    const auto HasPop = [](const std::vector<const Event *> &Block) {
      return llvm::any_of(
          Block, [](const Event *E) { return E->Kind == EventKind::RangePop; });
    };
    if (Leave == In->Steps.rend() ||
        llvm::none_of(llvm::drop_begin(In->Code->Blocks, Leave->Block), HasPop))
      return;
    if (LastRound)
      Faults.Unbalanced.push_back(
          {MissedPop, Exit.Pushes.back().How, {}, &*Leave});
    Exit.Pushes.pop_back();
  }

  /// Reports the exits that differ from the usual one, and gives that one.
  Effect judge(const Paths &Exits) {
    const auto Smaller = [](const Path &A, const Path &B) {
      return A.Pops.size() + A.Pushes.size() < B.Pops.size() + B.Pushes.size();
    };
    const Path &Least = *llvm::min_element(Exits, Smaller);
    if (llvm::all_of(Exits,
                     [&](const Path &P) { return P.size() == Least.size(); }))
      return Least;
    const auto Closing =
        llvm::find_if(Exits, [](const Path &P) { return P.Closed; });
    Effect Most = *llvm::max_element(Exits, Smaller);
    Most.Optional = true;
    if (!Clear || callerCloses())
      return {.Unknown = true};
    if (Closing == Exits.end())
      return Most;
    for (const Path &Each : LastRound ? Exits : Paths())
      if (Each.Pops.size() > Least.Pops.size())
        Faults.Unbalanced.push_back(
            {ExtraPop, Closing->Closed, Each.Pops.back().How});
      else if (Each.Pushes.size() > Least.Pushes.size())
        missedPop(Each, Closing->Closer);
    return Least;
  }

  void missedPop(const Path &Exit, Trace Pop) {
    const auto Left = llvm::find_if(Exit.Pushes, std::mem_fn(&Mark::Leave));
    const Mark &Open = Left != Exit.Pushes.end() ? *Left : Exit.Pushes.back();
    Faults.Unbalanced.push_back({MissedPop, Open.How, Pop, Open.Leave});
  }

  /// `bool begin()` may close its range when it fails, and else leave it open.
  bool callerCloses() const {
    return llvm::any_of(In->Callers, [](const Step *Call) {
      int Open = 0;
      for (const Step &At : Call->In->Steps)
        Open += int{At.does(EventKind::RangePush)} -
                int{At.does(EventKind::RangePop)};
      return Open < 0;
    });
  }

  /// A thread starts and ends with no range open.
  void judgeEntries() {
    std::vector<std::pair<const Step *, const Instance *>> Starts;
    bool StrayPush = false;
    bool StrayPop = false;
    for (const Instance *Each : Whole.instances()) {
      const Effect &Net = summary(*Each);
      if (Each->Reached == Instance::Entry::Main) {
        Starts.emplace_back(nullptr, Each);
      } else if (Each->Reached == Instance::Entry::Unfollowed) {
        StrayPush |= !Net.Pushes.empty();
        StrayPop |= !Net.Pops.empty();
      } else if (Each->Reached == Instance::Entry::Unused) {
        StrayPush |= !Net.Pushes.empty() && Each->source().Spelling.empty();
        if (!Net.Optional && !Net.Pops.empty() && Net.Pops.front().Closed)
          Faults.Unbalanced.push_back(
              {ExtraPop, Net.Pops.front().Closed, Net.Pops.front().How});
      }
    }
    for (const Step *Start : Whole.steps(EventKind::ThreadStart))
      if (Start->Callee)
        Starts.emplace_back(Start, Start->Callee);
    const auto From = [&](const Step *Start, const Mark &Each) {
      return Start ? Whole.trace(*Start, Each.How) : Each.How;
    };
    std::vector<Trace> Unclosed;
    for (const auto &[Start, Body] : Starts) {
      const Effect &Net = summary(*Body);
      if (!Net.Optional && !Net.Pushes.empty() && !StrayPop)
        Unclosed.push_back(From(Start, Net.Pushes.back()));
    }
    for (const auto &[Start, Body] : Starts) {
      const Effect &Net = summary(*Body);
      if (Net.Optional || Net.Pops.empty() || StrayPush)
        continue;
      const Mark &Pop = Net.Pops.front();
      const Trace How = From(Start, Pop);
      Trace Push = Pop.Closed;
      if (!Push && !Unclosed.empty()) {
        Push = Unclosed.back();
        Unclosed.pop_back();
      } else if (!Push && Start && !summary(*Start->In).Pushes.empty()) {
        Push = summary(*Start->In).Pushes.back().How;
      }
      Faults.Unbalanced.push_back(
          {Push && !Pop.Closed ? OtherThread : ExtraPop, Push, How});
    }
    for (const Trace Push : Unclosed)
      Faults.Unbalanced.push_back({MissedPop, Push});
  }

  void pop(Path &P, Mark By) {
    const Step &At = By.How.outermost();
    const auto IsOwn = [&](const Mark &Each) {
      return makesGuard(Each.How.outermost(), At);
    };
    const bool Guarded = llvm::any_of(P.Pushes, IsOwn);
    const auto Open =
        llvm::find_if(llvm::reverse(P.Pushes), [&](const Mark &Each) {
          if (Guarded)
            return IsOwn(Each);
          const auto IsDefault = [&](Value Of) {
            return Of == NoValue || V.number(Of);
          };
          return IsDefault(Each.Domain) == IsDefault(By.Domain);
        });
    if (Open == P.Pushes.rend()) {
      By.Closed = By.Closed ? By.Closed : P.Closed;
      P.Pops.push_back(By);
      return;
    }
    if (reporting() && Clear && Open->ByTeam != By.ByTeam &&
        (By.ByTeam ? !Open->How.outermost().team()
                   : !By.How.outermost().team()))
      Faults.Unbalanced.push_back({OtherThread, Open->How, By.How});
    P.Closed = Open->How;
    P.Closer = By.How;
    P.Pushes.erase(std::next(Open).base());
  }

  void die(Path &P, const Step &At) {
    for (Mark &Open : P.Pushes) {
      if (!V.sameObject(Open.Attributes, At.Target))
        continue;
      Open.Attributes = NoValue;
      // A path that misses its pop has that fault, and not this one.
      const bool Skips = At.has(Early) && !Pops.empty() &&
                         Pops.back()->Block > At.Block && Open.Leave &&
                         Open.Leave->Source->What.ref() == "return";
      if (reporting() && !Skips)
        Faults.ShortLived.push_back({Open.How, &At, V[At.Target].Declared});
    }
  }

  void leave(Path &P, const Step &At) const {
    if (Pops.empty() || Pops.back()->Block < At.Block)
      return;
    const llvm::StringRef Word = At.Source->What.ref();
    for (Mark &Open : P.Pushes) {
      const uint32_t Loop = Open.How.outermost().around(Region::Kind::Loop);
      const bool Skips =
          Word == "break" || Word == "continue"
              ? Loop != 0 && Loop == At.around(Region::Kind::Loop)
              : In->source().within(At.Source->Region, Loop);
      if (Skips)
        Open.Leave = &At;
    }
  }

  bool assume(Path &P, const Step &At) const {
    bool Holds = !At.has(Negated);
    const Value Condition = V.condition(At.Operand, Holds);
    if (llvm::is_contained(P.Assumed, std::pair(Condition, !Holds)))
      return false;
    if (Guards->guards(Condition) &&
        !llvm::is_contained(P.Assumed, std::pair(Condition, Holds)))
      P.Assumed.emplace_back(Condition, Holds);
    return true;
  }

  /// For `main` to return a failure is as good as a call to `exit`.
  bool givesUp(const Step &At) const {
    const Function &Graph = In->source();
    if (!Graph.isMain() || !At.is(EventKind::Leave))
      return false;
    const Value Result = V.variable(In->file().variable(Graph.Result));
    return V.number(
                Whole.Mem.load(At.Before, V.make(ValueKind::Content, Result)))
               .value_or(0) != 0;
  }

  bool destroysOnHeap(const Step &At) const {
    return V.is(At.Object, ValueKind::Fresh) &&
           At.Source->What.ref().contains('~');
  }

  /// Whether \p Call constructs the guard on the heap that \p End destroys.
  bool makesGuard(const Step &Call, const Step &End) const {
    return destroysOnHeap(End) && Call.called() && Call.Object == End.Object &&
           Call.does(EventKind::RangePush);
  }

  /// Whether \p At destroys a guard which only other paths have made.
  bool lacksGuard(const Path &P, const Step &At) const {
    return destroysOnHeap(At) &&
           llvm::any_of(In->Steps,
                        [&](const Step &Call) {
                          return makesGuard(Call, At) && !Call.isCertain();
                        }) &&
           llvm::none_of(P.Pushes, [&](const Mark &Each) {
             return makesGuard(Each.How.outermost(), At);
           });
  }

  bool step(Paths &S, const Step &At) override {
    if (At.is(EventKind::Assume))
      llvm::erase_if(S, [&](Path &P) { return !assume(P, At); });
    if (givesUp(At))
      return false;
    const Effect Own = effectOf(At);
    for (Path &P : S) {
      for (const Mark &Each : Own.Pops)
        if (!lacksGuard(P, At))
          pop(P, Each);
      llvm::append_range(P.Pushes, Own.Pushes);
      if (At.is(EventKind::ScopeEnd) || At.is(EventKind::Free))
        die(P, At);
      else if (At.is(EventKind::Leave))
        leave(P, At);
      P.Unknown |= At.is(EventKind::Opaque);
    }
    llvm::erase_if(S, [](const Path &P) {
      return P.Pushes.size() + P.Pops.size() > DeepestStack;
    });
    return !S.empty();
  }

  bool join(Paths &S, const Paths &Other) override {
    const size_t Before = S.size();
    for (const Path &Each : Other) {
      const auto SameWayOut = [&](const Path &P) {
        return P == Each && llvm::equal(P.Pushes, Each.Pushes,
                                        [](const Mark &A, const Mark &B) {
                                          return A.Leave == B.Leave;
                                        });
      };
      if (llvm::any_of(S, SameWayOut))
        continue;
      Clear &= S.size() < MostPaths;
      if (S.size() < MostPaths)
        S.push_back(Each);
    }
    return S.size() != Before;
  }

  /// One turn shows what a loop leaves open; more would only add to it.
  bool repeat(Paths &, uint32_t) override { return false; }

  RangeFaults Faults;
  std::vector<const Step *> Pops;
  const RangeGuards *Guards = nullptr;
  bool Clear = true;
};

} // namespace

RangeFaults findRangeFaults(Program &Whole) { return Ranges(Whole).find(); }

} // namespace accthreadlint::analysis
