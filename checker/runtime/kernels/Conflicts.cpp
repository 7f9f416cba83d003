// Decides which pairs of a kernel's accesses would be a race, and asks for two
// iterations that make them meet.
#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/runtime/kernels/Faults.h"
#include "checker/runtime/kernels/Iterations.h"
#include "checker/runtime/kernels/Variation.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using Kind = KernelRace::Kind;

/// Whether to apply it twice with one operand is to apply it once.
bool isIdempotent(Combiner How) {
  using enum Combiner;
  return llvm::is_contained({Max, Min, BitAnd, BitOr, And, Or}, How);
}

const DeviceLoop *gangLoopOf(const SharedUse &Use) {
  const auto *Found = llvm::find_if(
      Use.In->Loops, [](const DeviceLoop *Loop) { return Loop->Gang; });
  return Found == Use.In->Loops.end() ? nullptr : *Found;
}

size_t commonLoops(const SharedUse &A, const SharedUse &B) {
  return std::ranges::mismatch(A.In->Loops, B.In->Loops).in1 -
         A.In->Loops.begin();
}

/// Whether the threads that divide \p Loop have one copy of what \p Use names.
bool isSharedIn(const SharedUse &Use, const DeviceLoop &Loop) {
  if (!Loop.Parallel || Loop.Depth < Use.PrivateDepth || Use.isReducedBy(Loop))
    return false;
  // A reduction further in gives its result to the copy out here.
  const bool PerGang =
      Use.Local || llvm::any_of(Use.Copies, [&](const SharedUse::Copy &Own) {
        return Own.Loop ? Own.Loop->Depth < Loop.Depth
                        : !Own.Clause->Implicit ||
                              Own.Clause->Clause == ClauseKind::Private;
      });
  if (PerGang)
    return Loop.WithinGang;
  const bool Copied =
      !Use.Copies.empty() && Use.Copies[0].Clause->Clause == ClauseKind::Copy;
  return !Use.isByDefault() || Copied || Loop.WithinGang || !Loop.Head->Gang;
}

/// The races on one variable, array or member.
class RaceSearch {
public:
  RaceSearch(Machine &M, const Sharing &Run, CollisionSearch &Search,
             UseList All, Writes &Undecided)
      : M(M), T(M.T), Run(Run), Search(Search), All(All), Undecided(Undecided) {
  }

  std::optional<KernelRace> find() {
    llvm::SmallVector<const SharedUse *, 8> Distinct;
    llvm::SmallDenseSet<std::tuple<Term, Term, const void *, const void *>, 8>
        Seen;
    for (const SharedUse *Use : All)
      if (Use->Op &&
          Seen.insert({Use->Place, Use->Guard, Use->In,
                       Use->writes() || Use->Op->Atomic ? Use->Op : nullptr})
              .second)
        Distinct.push_back(Use);
    // The plainest account of a fault is a write that races with itself, and
    // the next is one that does with another write.
    for (const SharedUse *Write : Distinct)
      if (Write->writes() && meet(*Write, *Write))
        return std::move(Found);
    for (const bool WithWrite : {true, false})
      for (const SharedUse *Write : Distinct)
        for (const SharedUse *Other :
             Write->writes() ? UseList(Distinct) : UseList())
          if (Other != Write && Other->writes() == WithWrite &&
              meet(*Write, *Other))
            return std::move(Found);
    return std::nullopt;
  }

private:
  /// What a pair is asked under.
  struct Meeting {
    const SharedUse &Write;
    const SharedUse &Other;
    /// The loops whose turns must differ; null outside the gang loops.
    const DeviceLoop *OfWrite;
    const DeviceLoop *OfOther;
    size_t Shared;
    Kind Type;
    /// Tests of the data are taken to hold in both iterations.
    bool DespiteData = false;
    /// It is a race only if the two store different values.
    bool ComparesValues = false;
  };

  bool meet(const SharedUse &Write, const SharedUse &Other) {
    if ((Write.Op->Atomic && Other.Op->Atomic) || Search.isExhausted())
      return false;
    for (const DeviceLoop *Loop :
         llvm::ArrayRef(Write.In->Loops).take_front(commonLoops(Write, Other)))
      if (isSharedIn(Write, *Loop) && isSharedIn(Other, *Loop) &&
          meetInLoop(Write, Other, *Loop))
        return true;
    return Run.ManyGangs && meetAcrossGangs(Write, Other);
  }

  /// The first use in \p Loop, if that sets the data anew.
  const SharedUse *resetIn(const DeviceLoop &Loop) const {
    const auto *First = llvm::find_if(
        All, [&](const SharedUse *Use) { return Use->In->has(Loop); });
    return (*First)->writes() &&
                   (!(*First)->Op || (*First)->Op->Combines == Combiner::None)
               ? *First
               : nullptr;
  }

  bool isReadAfter(const SharedUse &Write, const DeviceLoop &Loop) const {
    return llvm::any_of(All, [&](const SharedUse *Use) {
      return Use > &Write && !Use->writes() && Use->In->has(Loop);
    });
  }

  /// Whether what \p Write leaves depends on how often it is made.
  bool updates(const SharedUse &Write, const DeviceLoop *Loop) const {
    const Combiner How = Write.Op->Combines;
    if (How != Combiner::None)
      return !isIdempotent(How) || (Loop && storesByTurn(T, Write, *Loop));
    // It may have gone by way of a variable.
    return Loop && Write.Stored == NoTerm && !resetIn(*Loop) &&
           !mentions(T, Write.Place, Loop->Number) &&
           llvm::any_of(All, [&](const SharedUse *Use) {
             return Use < &Write && !Use->writes() && Use->In == Write.In &&
                    Use->Place == Write.Place && Use->Guard == Write.Guard &&
                    Use->At->Op->as<op::Access>();
           });
  }

  bool meetInLoop(const SharedUse &Write, const SharedUse &Other,
                  const DeviceLoop &Loop) {
    const bool Itself = &Write == &Other;
    const bool Updates = updates(Write, &Loop);
    const bool Fixed = !mentions(T, Write.Place, Loop.Number);
    // Compilers give each thread its own of a scalar that it sets first.
    if (Write.isByDefault() || (Write.isScalar() && Write.isGangPrivate()))
      if (!Itself || !Updates || resetIn(Loop))
        return false;
    Meeting Pair{Write, Other, &Loop, &Loop, Loop.Depth, Kind::Update};
    if (Write.Op->Atomic || Other.Op->Atomic) {
      if (!Updates || isIdempotent(Write.Op->Combines))
        return false;
      Pair.Type = Write.Op->Atomic ? Kind::HalfAtomic : Kind::Update;
      Pair.DespiteData = Fixed && Write.Place == Other.Place && !Other.writes();
    } else if (Itself && Fixed && resetIn(Loop) &&
               (Updates || isReadAfter(Write, Loop))) {
      if (!Updates && !storesByTurn(T, Write, Loop))
        return false;
      Pair.Type = Kind::Scratch;
      Pair.DespiteData = Write.Declared != nullptr;
    } else if (!Other.writes()) {
      // Those who relax a minimum can do with an old value, and so can those
      // who store the same one themselves.
      if (isIdempotent(Write.Op->Combines) ||
          (Fixed && !Updates && !storesByTurn(T, Write, Loop) &&
           (Write.Stored != NoTerm || resetIn(Loop))))
        return false;
      Pair.Type = Kind::Dependence;
    } else if (Updates) {
      Pair.DespiteData = Itself;
    } else {
      Pair.Type = Kind::Overwrite;
      Pair.ComparesValues = true;
    }
    return exhibit(Pair);
  }

  static size_t collapsedWith(const SharedUse &Use, const DeviceLoop &Leader) {
    return llvm::count_if(Use.In->Loops, [&](const DeviceLoop *Loop) {
      return Loop->Leader == &Leader;
    });
  }

  bool meetAcrossGangs(const SharedUse &Write, const SharedUse &Other) {
    for (const SharedUse *Use : {&Write, &Other})
      if (Use->isGangPrivate() || Use->isByDefault() ||
          llvm::any_of(Use->In->Loops, std::mem_fn(&DeviceLoop::Unknown)))
        return false;
    const DeviceLoop *First = gangLoopOf(Write);
    const DeviceLoop *Second = gangLoopOf(Other);
    Meeting Pair{Write,
                 Other,
                 First,
                 Second,
                 commonLoops(Write, Other),
                 Kind::BetweenGangs};
    if (First == Second) {
      Pair.Type = Kind::Repeated;
      return !First && &Write == &Other && updates(Write, nullptr) &&
             exhibit(Pair);
    }
    // Each gang has itself written what it then reads.
    if (!Other.writes() && llvm::any_of(All, [&](const SharedUse *Use) {
          return Use < &Other && Use->writes() && !gangLoopOf(*Use) &&
                 (Use == &Write || Use > &Write);
        }))
      return false;
    // Turns tell which gang runs them only in loops of one form.
    if ((First && Second &&
         collapsedWith(Write, *First) != collapsedWith(Other, *Second)) ||
        (Write.Stored != NoTerm && Write.Stored == Other.Stored))
      return false;
    return exhibit(Pair);
  }

  /// Whether the two writes of \p Pair store different values in \p When.
  bool valuesDiffer(const Meeting &Pair, const Party &A, const Party &B,
                    const Collision &When) {
    const SharedUse &Write = Pair.Write;
    const SharedUse &Other = Pair.Other;
    if (Write.Stored != NoTerm && Other.Stored != NoTerm)
      return Write.Stored != Other.Stored;
    if (!storesByTurn(T, Write, *Pair.OfWrite))
      return false;
    if (&Write != &Other || !mentions(T, Write.Place, Pair.OfWrite->Number))
      return true;
    // The value may follow the subscript, as in `a[i / 2] = b[i / 2]`.
    return llvm::any_of(Run.operandsOf(Write), [&](const SharedUse &Read) {
      return Search.valueIn(Read.Place, A, When.First) !=
             Search.valueIn(Read.Place, B, When.Second);
    });
  }

  static Party partyOf(const SharedUse &Use, const DeviceLoop *Apart,
                       Term Guard) {
    Party Made{.Address = Use.Place, .Guard = Guard};
    for (const DeviceLoop *Loop : Use.In->Loops)
      Made.Loops.push_back(Loop->Number == Zero
                               ? Party::Loop{NoTerm, Zero}
                               : Party::Loop{Loop->Number, Loop->LastTurn});
    if (Apart)
      Made.Apart = Apart->Depth;
    return Made;
  }

  /// Nothing if the place of \p Use is not followed.
  std::optional<Variation::Guard> guardOf(const SharedUse &Use,
                                          const DeviceLoop *Own,
                                          const DeviceLoop *Other) {
    const auto [Entry, IsNew] = Guards.try_emplace({&Use, Own, Other});
    if (const Variation Turns(T, Run, Use, Own, Other);
        IsNew && Turns.isFollowed())
      Entry->second = Turns.guard();
    return Entry->second;
  }

  bool exhibit(const Meeting &Pair) {
    const auto First = guardOf(Pair.Write, Pair.OfWrite, Pair.OfOther);
    const auto Second =
        First ? guardOf(Pair.Other, Pair.OfOther, Pair.OfWrite) : std::nullopt;
    if (!First || !Second) {
      Undecided.push_back(Pair.Write.At);
      return false;
    }
    const Party A = partyOf(Pair.Write, Pair.OfWrite, First->Rest);
    const Party B = partyOf(Pair.Other, Pair.OfOther, Second->Rest);
    const std::optional<Collision> When =
        Search.find(A, B, Pair.Shared, [&](const Collision &Next) {
          return (!Next.Wraps || Pair.Type == Kind::Update) &&
                 M.possible(Next.Condition) &&
                 (!Pair.ComparesValues || valuesDiffer(Pair, A, B, Next));
        });
    if (!When)
      return false;
    if (First->MaySelect || Second->MaySelect ||
        (!Pair.DespiteData && (First->TestsData || Second->TestsData))) {
      Undecided.push_back(Pair.Write.At);
      return false;
    }
    record(Pair, A, B, *When);
    return true;
  }

  KernelUse tell(const SharedUse &Use, const DeviceLoop *Apart, size_t Shared,
                 const Party &Who, const Turns &When) {
    KernelUse Told = describe(Use);
    Told.Loop = Apart ? Apart->Leader->At : nullptr;
    for (const DeviceLoop *Loop : llvm::drop_begin(Use.In->Loops, Shared)) {
      const Term Turn = When[Loop->Depth];
      if (Loop != Apart && (T.kind(Loop->Number) != TermKind::Symbol ||
                            !mentions(T, Use.Place, Loop->Number)))
        continue;
      const Term Counter =
          add(T, Loop->First, multiply(T, Loop->Stride, Loop->Number));
      Told.Iteration.push_back(
          describe(M, *Loop, Turn, Search.valueIn(Counter, Who, When)));
    }
    return Told;
  }

  void record(const Meeting &Pair, const Party &A, const Party &B,
              const Collision &When) {
    const SharedUse &Write = Pair.Write;
    Found = {.Type = Pair.Type,
             .Kernel = &Run.Launch,
             .Use = tell(Write, Pair.OfWrite, Pair.Shared, A, When.First),
             .Other =
                 tell(Pair.Other, Pair.OfOther, Pair.Shared, B, When.Second),
             .Nameable = Write.Declared && Pair.OfWrite &&
                         Pair.OfWrite->Calls == Write.In->Calls.size() &&
                         Write.At->In->exprs().lastPointer(Write.Op->Address) ==
                             NoExpr &&
                         depthOf(T, flattened(T, Write.Place)) == 0,
             .Wraps = When.Wraps};
    // The finding stands where the fault bites.
    if (Pair.Type == Kind::HalfAtomic ||
        (Pair.Type == Kind::BetweenGangs && &Pair.Other > &Write))
      std::swap(Found.Use, Found.Other);
    if (Pair.Type == Kind::Update && isOnlyUpdated(Write, *Pair.OfWrite))
      Found.Unreduced = Run.unreduced(Write, Pair.Shared);
  }

  /// Whether all that \p Loop does with the data is what \p Write does.
  bool isOnlyUpdated(const SharedUse &Write, const DeviceLoop &Loop) const {
    const auto Inside = llvm::to_vector<8>(llvm::make_filter_range(
        All, [&](const SharedUse *Use) { return Use->In->has(Loop); }));
    return !Inside.empty() && Inside.back()->writes() &&
           llvm::all_of(Inside, [&](const SharedUse *Use) {
             return Use->Op &&
                    (!Use->writes() || Use->Op->Combines == Write.Op->Combines);
           });
  }

  Machine &M;
  Terms &T;
  const Sharing &Run;
  CollisionSearch &Search;
  const UseList All;
  Writes &Undecided;
  KernelRace Found;
  llvm::SmallDenseMap<
      std::tuple<const SharedUse *, const DeviceLoop *, const DeviceLoop *>,
      std::optional<Variation::Guard>, 8>
      Guards;
};

/// OpenACC 3.3, 2.9.11: the gangs combine their copies when the construct ends.
std::optional<KernelRace> findEarlyResult(const Sharing &Run, UseList All) {
  const SharedUse *Write = nullptr;
  for (const auto &[Index, Use] : llvm::enumerate(All)) {
    const DeviceLoop *Loop = gangLoopOf(*Use);
    const bool Reduces = Loop && Loop->Parallel && Use->isReducedBy(*Loop);
    if (Use->writes()) {
      Write = Reduces && Use->Op && (Loop->Head->Gang || !Use->Local) ? Use
                                                                      : nullptr;
      continue;
    }
    const bool Feeds = Index + 1 < All.size() && All[Index + 1]->Op &&
                       All[Index + 1]->Op->Combines != Combiner::None;
    if (!Write || Reduces || Feeds)
      continue;
    KernelRace Fault{.Type = Kind::EarlyResult,
                     .Kernel = &Run.Launch,
                     .Use = describe(*Use),
                     .Other = describe(*Write)};
    Fault.Other.Loop = gangLoopOf(*Write)->At;
    return Fault;
  }
  return std::nullopt;
}

std::optional<KernelRace> findRace(Machine &M, const Sharing &Run,
                                   CollisionSearch &Search,
                                   FruitlessSearches *Past, UseList All,
                                   Writes &Undecided) {
  if (!Past)
    return RaceSearch(M, Run, Search, All, Undecided).find();
  const uint64_t Pattern = Run.patternOf(All);
  if (const auto Known = Past->find(Pattern); Known != Past->end()) {
    Undecided.append(Known->second);
    return std::nullopt;
  }
  const uint64_t Offers = Search.offers();
  Writes Own;
  std::optional<KernelRace> Found = RaceSearch(M, Run, Search, All, Own).find();
  Undecided.append(Own);
  // Whether a collision counts depends on the path.
  if (Search.offers() == Offers && !Search.isExhausted())
    Past->emplace(Pattern, std::move(Own));
  return Found;
}

} // namespace

void findRaces(Machine &M, const Sharing &Run, CollisionSearch &Search,
               FruitlessSearches *Past, SharingFaults &Into) {
  for (const auto &[Shape, All] : Run.ByShape) {
    std::optional<KernelRace> Found =
        findRace(M, Run, Search, Past, All, Into.Undecided);
    if (!Found && Run.ManyGangs && All.front()->isScalar())
      Found = findEarlyResult(Run, All);
    if (Found)
      Into.Races.insert({Shape, std::move(*Found)});
    for (const SharedUse *Use : All)
      if (Use->writes() && !Use->isScalar() && !Use->isGangPrivate() &&
          llvm::any_of(Use->In->Loops, [](const DeviceLoop *Loop) {
            return Loop->Number == NoTerm &&
                   Loop->Head->Schedule == op::LoopHead::Kind::Independent;
          }))
        Into.Undecided.push_back(Use->At);
  }
}

} // namespace accthreadlint::runtime
