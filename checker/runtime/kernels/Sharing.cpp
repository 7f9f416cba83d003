#include "checker/runtime/kernels/Sharing.h"

#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/domain/TermDigest.h"
#include "checker/link/Linker.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using Schedule = op::LoopHead::Kind;

bool hasLevel(const op::LoopHead &Head) {
  return Head.Gang || Head.Worker || Head.Vector;
}

const op::Access *operationOf(const KernelAccess &Access) {
  if (Access.Unseen || Access.SetsPointer)
    return nullptr;
  const auto *OfScalar = Access.At->Op->as<op::ScalarAccess>();
  return OfScalar ? &OfScalar->How : Access.At->Op->as<op::Access>();
}

uintptr_t keyOf(const Variable &Declared) {
  return Declared.isGlobal() ? link::identity(Declared)
                             : reinterpret_cast<uintptr_t>(&Declared);
}

/// Whether \p Place is in the variable, member or array of \p Whole.
bool isPartOf(Terms &T, Term Place, Term Whole) {
  for (; Place != NoTerm; Place = parentOf(T, Place))
    if (shapeOf(T, Place) == shapeOf(T, Whole))
      return true;
  return false;
}

} // namespace

bool SharedUse::isGangPrivate() const {
  return Local || llvm::any_of(Copies, [](const Copy &Own) {
           return !Own.Clause->Implicit ||
                  Own.Clause->Clause == ClauseKind::Private;
         });
}

bool SharedUse::isByDefault() const {
  return (Op && Op->Unnamed) ||
         (!Copies.empty() && !Copies[0].Loop && Copies[0].Clause->Implicit &&
          Copies[0].Clause->Clause != ClauseKind::Private);
}

bool SharedUse::isReducedBy(const DeviceLoop &Loop) const {
  return llvm::any_of(Copies, [&](const Copy &Own) {
    return Own.Loop == Loop.Leader &&
           Own.Clause->Clause == ClauseKind::Reduction;
  });
}

Sharing::Sharing(Machine &M, const Kernel &Code)
    : Code(Code), Launch(*M.At), Construct(*M.At->Op->as<op::Launch>()), M(M),
      T(M.T) {
  for (const KernelAccess &Access : Code.Accesses)
    add(Access);
  llvm::SmallDenseSet<uintptr_t, 8> Counters;
  bool HasGangLoop = false;
  for (DeviceLoop &Loop : Loops) {
    classify(Loop);
    HasGangLoop |= Loop.Gang;
    const ExprTable &Exprs = Loop.At->In->exprs();
    if (const ExprId Counter = Exprs[Loop.Head->Counter].A;
        Exprs[Counter].Kind == ExprKind::Variable)
      Counters.insert(
          keyOf(Loop.At->In->unit().Variables[Exprs[Counter].Number]));
  }
  // With no gang loop and no `num_gangs`, compilers start one gang.
  ManyGangs = Construct.Construct == op::Launch::Kind::Parallel &&
              Code.Gangs != One && (HasGangLoop || Code.Gangs != NoTerm);
  // A name that only we have declared may be anybody's.
  for (const SharedUse &Use : Uses)
    if (!Use.Declared || (Use.Declared->Loc.At.valid() &&
                          !Counters.contains(keyOf(*Use.Declared))))
      ByShape[shapeOf(T, Use.Place)].push_back(&Use);
  ByShape.remove_if([](const auto &Entry) {
    return llvm::none_of(Entry.second, [](const SharedUse *Use) {
      return Use->writes() || !Use->Copies.empty();
    });
  });
}

const DeviceScope &Sharing::scopeOf(Term Nest) {
  const DeviceScope *&Known = KnownScopes[Nest];
  if (Known)
    return *Known;
  DeviceScope &Made = Scopes.emplace_back();
  const auto OnLoop = [&](const LoopRun &Run) {
    DeviceLoop *&Loop = KnownLoops[Run.Start];
    if (!Loop) {
      Loop = &Loops.emplace_back(DeviceLoop{Run});
      Loop->Head = Run.At->Op->as<op::LoopHead>();
      Loop->Outer = Made.Loops.empty() ? nullptr : Made.Loops.back();
      Loop->Leader =
          Loop->Head->Collapsed && Loop->Outer ? Loop->Outer->Leader : Loop;
      Loop->Depth = Made.Loops.size();
      Loop->Calls = Made.Calls.size();
      for (DeviceLoop *Around : Made.Loops)
        Around->HasGangLoop |= Loop->Head->Gang;
    }
    Made.Loops.push_back(Loop);
  };
  forEachLevel(T, Nest, OnLoop,
               [&](const Step &Call, llvm::ArrayRef<Term> Arguments) {
                 Made.Calls.push_back(&Call);
                 Made.Arguments = Arguments;
               });
  return *(Known = &Made);
}

/// Whether the construct leaves the levels of \p Head more than one thread.
bool Sharing::hasThreads(const op::LoopHead &Head) const {
  if (!hasLevel(Head))
    return Code.Gangs != One || Code.Lanes != One ||
           (Code.Workers != NoTerm && Code.Workers != One);
  return (Head.Gang && Code.Gangs != One) ||
         (Head.Worker && Code.Workers != One) ||
         (Head.Vector && Code.Lanes != One);
}

/// The loops around \p Loop have been classified.
void Sharing::classify(DeviceLoop &Loop) {
  const op::LoopHead &Head = *Loop.Head;
  Loop.Unknown =
      Head.Schedule == Schedule::Auto ||
      (Loop.Number == NoTerm && Head.Schedule != Schedule::Sequential);
  if (Loop.Unknown)
    return;
  const bool Repeats = T.kind(Loop.Number) == TermKind::Symbol;
  // GCC's nvptx back end ignores a vector length of 1, and uses 32.
  if (Construct.Construct == op::Launch::Kind::Serial) {
    Loop.Parallel = Loop.WithinGang =
        Repeats && Head.Vector && isBuiltByGcc(M.build());
    return;
  }
  if (Head.Schedule != Schedule::Independent)
    return;
  bool Nested = false;
  bool InVector = false;
  for (const DeviceLoop *Around = Loop.Leader->Outer; Around;
       Around = Around->Outer) {
    Nested |= Around->Gang || Around->WithinGang || Around->Unknown;
    InVector |= Around->Head->Vector;
  }
  // A loop without a level gets one only if one is left, and a routine's has
  // those that its caller leaves.
  if (!hasLevel(Head) && (InVector || Loop.HasGangLoop || Loop.Calls != 0)) {
    Loop.Unknown = Loop.Calls != 0;
    return;
  }
  Loop.Gang = hasLevel(Head) ? Head.Gang : !Nested;
  Loop.WithinGang = hasLevel(Head) ? (Head.Worker && Code.Workers != One) ||
                                         (Head.Vector && Code.Lanes != One)
                                   : Nested && Code.Lanes != One;
  Loop.Parallel = Repeats && hasThreads(Head) && (Loop.Gang || Loop.WithinGang);
}

/// A local number has one place, whether or not it is used by its address.
Term Sharing::canonical(Term Address) {
  const Term Host = hostAddress(T, Address);
  const Object *Known = M.objectAt(Host);
  return Known && Known->Declared && !Known->Declared->Aggregate &&
                 !Known->Declared->isGlobal()
             ? placeOfScalar(M, *Known->Declared)
             : Host;
}

void Sharing::findDeclaration(SharedUse &Use, Term Address) {
  const link::Procedure *Home = Use.At->In;
  Use.Declared = scalarAt(T, Address);
  if (const Object *Known = M.objectAt(Address)) {
    Use.Declared = Known->Declared;
    // What a kernel allocates, each thread does for itself.
    if (!Known->Declared && T.root(Address) >= Code.FirstMade) {
      Use.Local = true;
      Use.PrivateDepth = Use.In->Loops.size();
    }
    if (!Known->InKernel || Known->Made == NoTerm)
      return;
    Home = M.stepOf(Known->Made).In;
  }
  if (!Use.Declared || Use.Declared->isGlobal())
    return;
  const Function &Body = *Home->Source;
  const uint32_t Region = Use.Declared->Region;
  const size_t Frame =
      llvm::find_if(Use.In->Calls,
                    [&](const Step *Call) { return Call->In == Home; }) -
      Use.In->Calls.begin();
  Use.Local = Frame != 0 || Home != Launch.In ||
              Body.within(Region, Body.Blocks[Launch.Block].Region);
  for (const DeviceLoop *Loop : Use.In->Loops)
    if (Loop->At->In == Home
            ? Body.within(Region, Body.Blocks[Loop->At->Block].Region)
            : Loop->Calls < Frame)
      Use.PrivateDepth = Loop->Depth + 1;
}

void Sharing::findCopies(SharedUse &Use) {
  const auto Search = [&](llvm::ArrayRef<PrivateCopy> Clauses,
                          llvm::ArrayRef<Term> Places, const DeviceLoop *Loop) {
    for (const auto &[Clause, Place] : llvm::zip(Clauses, Places))
      if (llvm::any_of(leavesOf(T, Place), [&](Term Leaf) {
            return isPartOf(T, Use.Place, canonical(Leaf));
          }))
        Use.Copies.push_back({&Clause, Loop});
  };
  Search(Construct.Copies, Code.Copies, nullptr);
  for (const DeviceLoop *Loop : Use.In->Loops) {
    Search(Loop->Head->Copies, Loop->Copies, Loop);
    if (!Use.Copies.empty() && Use.Copies.back().Loop == Loop->Leader &&
        Use.Copies.back().Clause->Clause == ClauseKind::Private)
      Use.PrivateDepth = std::max(Use.PrivateDepth, Loop->Depth + 1);
  }
}

void Sharing::add(const KernelAccess &Access) {
  const GuardedList Ways = alternatives(T, Access.Address);
  const DeviceScope &In = scopeOf(Access.Nest);
  // A flag may pick one of two arrays. One that picks a stride may well pick a
  // loop's length too, which we keep as one unknown.
  const bool Vague = llvm::any_of(llvm::drop_begin(Ways), [&](Guarded Way) {
    if (!isUsable(T, Way.Value) || !isUsable(T, Ways[0].Value))
      return false;
    const Term Gap = subtract(T, offsetOf(T, hostAddress(T, Way.Value)),
                              offsetOf(T, hostAddress(T, Ways[0].Value)));
    return llvm::any_of(In.Loops, [&](const DeviceLoop *Loop) {
      return T.kind(Loop->Number) == TermKind::Symbol &&
             mentions(T, Gap, Loop->Number);
    });
  });
  for (const auto &[Address, Chosen] : Ways) {
    if (!isUsable(T, Address))
      continue;
    SharedUse &Use = Uses.emplace_back(
        SharedUse{.At = Access.At,
                  .Op = operationOf(Access),
                  .Place = canonical(Address),
                  .Stored = Access.Stored,
                  .Guard = given(T, both(T, Access.Guard, Chosen), M.known()),
                  .In = &In,
                  .Vague = Vague});
    findDeclaration(Use, hostAddress(T, Address));
    findCopies(Use);
  }
}

llvm::ArrayRef<SharedUse> Sharing::operandsOf(const SharedUse &Write) const {
  const SharedUse *First = &Write;
  while (First != Uses.data() && !First[-1].writes() &&
         First[-1].At->Op->Loc.At.Line == Write.At->Op->Loc.At.Line)
    --First;
  return {First, &Write};
}

std::vector<const Step *> Sharing::unreduced(const SharedUse &Use,
                                             size_t Depth) const {
  std::vector<const Step *> All;
  if (!Use.Op || Use.Op->Combines == Combiner::None ||
      Use.Op->Combines == Combiner::Other ||
      !(Use.isScalar() || Use.Op->Unnamed))
    return All;
  for (const DeviceLoop *Loop : llvm::drop_begin(Use.In->Loops, Depth))
    if (Loop->Calls == Use.In->Calls.size() && !Use.isReducedBy(*Loop) &&
        (Loop->Parallel || Loop->Head->Schedule == Schedule::Independent) &&
        !llvm::is_contained(All, Loop->Leader->At))
      All.push_back(Loop->Leader->At);
  return All;
}

uint64_t Sharing::patternOf(UseList All) const {
  TermDigest Seen(T);
  const auto AddFlags = [&](auto... Flags) {
    uint64_t Bits = 0;
    ((Bits = (Bits << 1) | uint64_t{Flags}), ...);
    Seen.addNumber(Bits);
  };
  const auto AddScope = [&](const DeviceScope &In) {
    Seen.addNumber(In.Loops.size());
    for (const DeviceLoop *Loop : In.Loops) {
      Seen.addPointer(Loop->At);
      Seen.addNumber(Loop->Calls);
      AddFlags(Loop->Parallel, Loop->Gang, Loop->WithinGang, Loop->Unknown);
      for (const Term Part : {Loop->Start, Loop->Number, Loop->LastTurn})
        Seen.add(Part);
    }
    Seen.addNumber(In.Calls.size());
    Seen.addNumber(In.Arguments.size());
    for (const Term Given : In.Arguments)
      Seen.add(Given);
  };
  AddFlags(ManyGangs);
  Seen.addBoundary(Code.FirstMade);
  llvm::SmallDenseMap<const DeviceScope *, size_t, 4> Numbers;
  for (const SharedUse *Use : All) {
    Seen.addPointer(Use->At);
    AddFlags(Use->Op != nullptr, Use->Local, Use->Vague,
             Use->Declared != nullptr, Use->isScalar());
    for (const Term Part : {Use->Place, Use->Stored, Use->Guard})
      Seen.add(Part);
    const auto [Scope, IsNew] = Numbers.try_emplace(Use->In, Numbers.size());
    Seen.addNumber(Scope->second);
    if (IsNew)
      AddScope(*Use->In);
    Seen.addNumber(Use->PrivateDepth);
    Seen.addNumber(Use->Copies.size());
    for (const SharedUse::Copy &Own : Use->Copies) {
      Seen.addPointer(Own.Clause);
      Seen.addNumber(Own.Loop ? Own.Loop->Depth + 1 : 0);
    }
  }
  return std::move(Seen).digest();
}

} // namespace accthreadlint::runtime
