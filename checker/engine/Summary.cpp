#include "checker/engine/Summary.h"

#include "checker/domain/Substitution.h"
#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/data/Claims.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::engine {
namespace {

/// Matching more terms than this would cost what a run does.
constexpr size_t MostInputTerms = 8192;

bool isWithinCall(const Terms &T, Term Trace, Term Call) {
  while (Trace > Call)
    Trace = T[Trace][0];
  return Trace == Call;
}

/// Whether \p Value stands for any other of its kind.
bool isName(const Terms &T, const Summary &Past, Term Value) {
  const Node &N = T[Value];
  switch (N.Kind) {
  case TermKind::Symbol:
  case TermKind::Object:
    return true;
  case TermKind::Initial:
  case TermKind::Member:
    return N.Newest < Past.FirstMade && !N.has(HasIndex);
  case TermKind::Trace:
    return !isWithinCall(T, Value, Past.Trace);
  default:
    return false;
  }
}

uint64_t signatureOf(Machine &M, Term Value) {
  const Terms &T = M.T;
  const Node &N = T[Value];
  if (N.Kind == TermKind::Trace)
    return 0;
  if (const Object *Known = M.objectAt(Value)) {
    const Variable *Declared = Known->Declared;
    return llvm::hash_combine(
        isTracked(M.T, Value), Known->Memory, Declared && Declared->isGlobal(),
        Declared && Declared->Aggregate, !Declared, Known->Expired,
        Known->InKernel,
        Known->Thread == M.S.Memory.get(M.Memory.key(Slot::Thread)),
        M.In.InTeam && objectOf(T, Value) > M.Log->Team,
        M.S.Memory.get(M.Memory.key(Slot::Era)) > objectOf(T, Value),
        M.S.Memory.get(M.Memory.key(Slot::Blind)) > objectOf(T, Value) &&
            isExposed(M, Value));
  }
  if (N.Kind == TermKind::Symbol)
    return llvm::hash_combine(N.Tag, N.Count);
  const Term Source = sourceOf(T, Value);
  // A library's pointers are told apart by the members that hold them.
  const bool ByHolder = N.Kind == TermKind::Initial && !M.In.FromMain &&
                        (M.Effects & link::TakesDeviceMemory) != 0;
  return llvm::hash_combine(isTracked(M.T, Value), T.kind(Source),
                            T[Source].Tag, ByHolder ? holderOf(M, N[0]) : 0);
}

class Summariser {
public:
  Summariser(Machine &M, Summary &Made) : M(M), T(M.T), Made(Made) {}

  /// Whether the object of \p Address was made by the call.
  bool isOwn(Term Address) const {
    const Term Source = Address == NoTerm ? NoTerm : sourceOf(T, Address);
    return Source >= Made.FirstMade && T[Source].Newest == Source;
  }

  /// False once there is too much.
  bool describe(Term Value) {
    if (Value == NoTerm || T.kind(Value) == TermKind::Constant ||
        !Described.insert(Value).second)
      return true;
    if (isName(T, Made, Value)) {
      Made.Signatures[Value] = signatureOf(M, Value);
      if (T.kind(Value) != TermKind::Symbol)
        return true;
    }
    return Described.size() < MostInputTerms &&
           llvm::all_of(
               T[Value].operands(), [&](Term Part) { return describe(Part); });
  }

  /// Leaves out the cells of what the call made and nothing leads to any more.
  void collectWrites(const Cells &Before) {
    llvm::SmallDenseMap<Term, llvm::SmallVector<std::pair<Term, Term>, 2>, 4>
        Own;
    Before.forEachDifference(M.S.Memory, [&](uint32_t Id, Term, Term Value) {
      const auto Key = static_cast<Term>(Id);
      if (const Term Address = M.Memory.addressOf(Key); isOwn(Address))
        Own[sourceOf(T, Address)].emplace_back(Key, Value);
      else
        Made.Writes.emplace_back(Key, Value);
    });
    if (Own.empty())
      return;
    llvm::SmallVector<Term, 16> Open = {Made.Result.Value, Made.Result.Ranges};
    for (const auto &[Key, Value] : Made.Writes)
      Open.append({Key, Value});
    llvm::SmallDenseSet<Term, 16> Seen;
    while (!Open.empty()) {
      const Term Part = Open.pop_back_val();
      if (T[Part].Newest < Made.FirstMade || !Seen.insert(Part).second)
        continue;
      llvm::append_range(Open, T[Part].operands());
      for (const auto &[Key, Value] : Own.lookup(Part)) {
        Made.Writes.emplace_back(Key, Value);
        Open.append({Key, Value});
      }
    }
  }

private:
  Machine &M;
  const Terms &T;
  Summary &Made;
  llvm::DenseSet<Term> Described;
};

/// Pairs the names of a summary with those at a call.
class Renaming {
public:
  Renaming(Machine &M, const Summary &Past, const Procedure &Code)
      : M(M), T(M.T), Past(Past), Code(Code) {}

  void bind(Term Old, Term New) {
    Bound[Old] = New;
    Taken.insert(New);
  }

  bool unify(Term Old, Term New) {
    const Node &A = T[Old];
    const Node &B = T[New];
    if (Old == NoTerm || New == NoTerm || A.Kind == TermKind::Constant)
      return Old == New;
    if (const Term Known = Bound.lookup(Old))
      return Known == New;
    if (!isName(T, Past, Old)) {
      if (A.Kind != B.Kind || A.Tag != B.Tag || A.Number != B.Number ||
          !unifyOperands(A, B))
        return false;
      Bound[Old] = New;
      return true;
    }
    const bool IsTrace = A.Kind == TermKind::Trace;
    const bool Fits =
        IsTrace ? B.Kind == TermKind::Trace
                : B.Root == New && !B.has(HasIndex) &&
                      llvm::is_contained({TermKind::Symbol, TermKind::Object,
                                          TermKind::Initial, TermKind::Member},
                                         B.Kind) &&
                      !Taken.contains(New);
    if (!Fits || Past.Signatures.lookup(Old) != signatureOf(M, New))
      return false;
    bind(Old, New);
    return A.Kind != TermKind::Symbol || unifyOperands(A, B);
  }

  Term operator()(Term Old) { return Renamed(Old); }

private:
  bool unifyOperands(const Node &A, const Node &B) {
    return A.Count == B.Count &&
           std::equal(A.First, A.First + A.Count, B.First,
                      [&](Term Old, Term New) { return unify(Old, New); });
  }

  /// What the call made, a replay makes anew.
  Term remake(Term Old) {
    const Node &N = T[Old];
    if (N.Kind == TermKind::Symbol) {
      const Term Lowest = N.Count == 0 ? NoTerm : Renamed(N[0]);
      const Term Highest = N.Count == 0 ? NoTerm : Renamed(N[1]);
      const Term New =
          T.symbol(static_cast<SymbolKind>(N.Tag), Lowest, Highest);
      T[New].Marks = N.Marks;
      return New;
    }
    Object Made = *M.objectAt(Old);
    if (Made.Declared && Made.Declared->isGlobal())
      return Old;
    for (Term *Part : {&Made.Bytes, &Made.Made, &Made.Died, &Made.Thread})
      *Part = Renamed(*Part);
    const Term New = M.makeObject(Made, N.Tag == AllocatedTag);
    T[New].Marks = N.Marks;
    return New;
  }

  /// A step of the call, which may be a twin's.
  Term retrace(Term Old) {
    if (Past.Code == &Code)
      return NoTerm;
    const Step &Own = Twins::counterpart(M.stepOf(Old), Code);
    return T.make(TermKind::Trace, {Renamed(T[Old][0]), T[Old][1]},
                  reinterpret_cast<int64_t>(&Own));
  }

  struct Rule {
    Term operator()(Term Old) const {
      if (const Term Known = Own.Bound.lookup(Old))
        return Known;
      const TermKind Kind = Own.T.kind(Old);
      if (Kind == TermKind::Trace)
        return isWithinCall(Own.T, Old, Own.Past.Trace) ? Own.retrace(Old)
                                                        : Old;
      if (Kind != TermKind::Symbol && Kind != TermKind::Object)
        return NoTerm;
      const Term New = Old < Own.Past.FirstMade ? Old : Own.remake(Old);
      Own.bind(Old, New);
      return New;
    }
    Renaming &Own;
  };

  Machine &M;
  Terms &T;
  const Summary &Past;
  const Procedure &Code;
  llvm::SmallDenseMap<Term, Term, 32> Bound;
  llvm::SmallDenseSet<Term, 32> Taken;
  Rule Replace{*this};
  Substitution Renamed{T, Replace};
};

bool fits(Machine &M, const CallSite &Site, const Summary &Past,
          Renaming &Rename) {
  Setting Around = Site.Around;
  Around.Program = Past.Around.Program ? Around.Program : nullptr;
  if (!Past.Around.FirstRuns)
    Around.FirstRuns.reset();
  if (Around != Past.Around || (Past.BySite && Past.Code != Site.Code))
    return false;
  Rename.bind(Past.Trace, Site.Trace);
  Rename.bind(M.T.forgotten(), M.T.forgotten());
  for (const Term Global : Past.Globals)
    Rename.bind(Global, Global);
  for (size_t At = 0; At < Past.Arguments.size(); ++At) {
    const Term Old = Past.Arguments[At];
    const Term New = Site.Arguments[At];
    if (Past.General && At >= FirstParameter && !M.T.number(Old) &&
        !M.T.number(New))
      Rename.bind(Old, single(M.T, New));
    else if (!Rename.unify(Old, New))
      return false;
  }
  for (const auto &[Key, Value] : Past.Reads)
    if (!Rename.unify(Value, M.read(Rename(Key))))
      return false;
  for (const auto &[Question, Count] : Past.Listings)
    if (M.list({Question.Type, Rename(Question.Of)}).size() != Count)
      return false;
  return llvm::none_of(Past.Excluded, [&](Term Condition) {
    return M.possible(Rename(Condition));
  });
}

} // namespace

std::unique_ptr<Summary> summarise(Machine &M, const CallSite &Site,
                                   const Footprint &Used, const Cells &Before,
                                   Term KnownBefore, Term FirstMade,
                                   size_t FirstAccess, size_t FirstEvent,
                                   Return Result) {
  auto Made = std::make_unique<Summary>(
      Summary{.Code = Site.Code,
              .BySite = Used.BySite,
              .Around = Site.Around,
              .Trace = Site.Trace,
              .FirstMade = FirstMade,
              .Arguments = Site.Arguments.vec(),
              .Globals = Used.Globals.getArrayRef().vec(),
              .Excluded = Used.Excluded.getArrayRef().vec(),
              .Returns = M.S.isLive(),
              .Result = Result});
  if (Used.Valid == Footprint::Validity::AnyProgram)
    Made->Around.Program = nullptr;
  Made->Claims.resize(Site.Arguments.size(), NoTerm);
  if (!Used.TakesTurns)
    Made->Around.FirstRuns.reset();
  Summariser Collect(M, *Made);
  if (!llvm::all_of(Site.Arguments,
                    [&](Term Value) { return Collect.describe(Value); }))
    return nullptr;
  for (const Term Key : Used.Keys) {
    const Slot Kind = M.Memory.slotOf(Key);
    if (isHistory(Kind) || Collect.isOwn(M.Memory.addressOf(Key)))
      continue;
    const Term Value =
        M.Memory.given(Kind, M.Memory.get(Before, Key), KnownBefore);
    if (!Collect.describe(Value))
      return nullptr;
    Made->Reads.emplace_back(Key, Value);
    if (const Term *Given = llvm::find(Site.Arguments, M.Memory.addressOf(Key));
        Kind == Slot::Freshness && Given != Site.Arguments.end())
      Made->Claims[Given - Site.Arguments.begin()] = Value;
  }
  llvm::SmallDenseSet<std::pair<Term, uint8_t>, 8> Asked;
  for (const Footprint::Listing &Question : Used.Listings) {
    const bool OfKey = Question.Type == Footprint::Listing::Kind::Aliases;
    if (!Collect.isOwn(OfKey ? M.Memory.addressOf(Question.Of) : Question.Of) &&
        Asked.insert({Question.Of, static_cast<uint8_t>(Question.Type)}).second)
      Made->Listings.emplace_back(Question, M.answer(Before, Question).size());
  }
  if (Made->Returns) {
    Collect.collectWrites(Before);
    // A replay then makes its unknowns in the same order, which tells the time.
    llvm::sort(Made->Writes, [](const auto &A, const auto &B) {
      return std::pair(A.second, A.first) < std::pair(B.second, B.first);
    });
  }
  Made->Events = llvm::ArrayRef(M.Log->Events).drop_front(FirstEvent).vec();
  for (ThreadEvent &Event : Made->Events)
    Event.Guard = given(M.T, Event.Guard, KnownBefore);
  if (Site.Launched)
    Made->Accesses =
        llvm::ArrayRef(Site.Launched->Accesses).drop_front(FirstAccess).vec();
  return Made;
}

bool mayFit(Machine &M, const CallSite &Site, const Summary &Past,
            llvm::MutableArrayRef<Term> Claims) {
  const Terms &T = M.T;
  const auto IsAlike = [&](Term Old, Term New) {
    return T.kind(Old) == T.kind(New) && T[Old].Number == T[New].Number &&
           T[Old].Tests == T[New].Tests;
  };
  for (size_t At = 0; At < Claims.size(); ++At) {
    if (Past.Claims[At] == NoTerm ||
        T.root(Past.Arguments[At]) != Past.Arguments[At] ||
        T.kind(Site.Arguments[At]) == TermKind::Choice)
      continue;
    if (Claims[At] == NoTerm)
      Claims[At] = M.read(Slot::Freshness, Site.Arguments[At]);
    if (!std::ranges::equal(T[Past.Claims[At]].operands(),
                            T[Claims[At]].operands(), IsAlike))
      return false;
  }
  return true;
}

std::optional<Return> replay(Machine &M, const CallSite &Site,
                             const Summary &Past) {
  Renaming Rename(M, Past, *Site.Code);
  if (!fits(M, Site, Past, Rename))
    return std::nullopt;
  M.Lives += Past.Lives;
  if (Past.Around.Program)
    M.restrictReplay(Footprint::Validity::ThisProgram);
  if (M.Recording) {
    M.Recording->Globals.insert(Past.Globals.begin(), Past.Globals.end());
    M.Recording->TakesTurns |= Past.Around.FirstRuns.has_value();
  }
  for (const auto &[Key, Value] : Past.Writes) {
    const Term Own = Rename(Key);
    M.touch(Own);
    const Term Now = Rename(Value);
    M.Memory.set(M.S.Memory, Own, Now);
    if (M.Memory.slotOf(Own) == Slot::Content && Now != NoTerm)
      expose(M.T, Now);
    if (M.Memory.slotOf(Own) == Slot::Mappings) {
      markObject(M.T, M.Memory.addressOf(Own), Plain, /*Set=*/false);
      markObject(M.T, M.Memory.addressOf(Own), Mapped);
    }
  }
  for (KernelAccess Access : Past.Accesses) {
    for (Term *Part : {&Access.Nest, &Access.Address, &Access.Pointer,
                       &Access.Bytes, &Access.Stored, &Access.Guard})
      *Part = Rename(*Part);
    Site.Launched->Accesses.push_back(Access);
  }
  for (ThreadEvent Event : Past.Events) {
    Event.forEachTerm([&](Term &Part) { Part = Rename(Part); });
    Event.Guard = both(M.T, M.known(), Event.Guard);
    Event.Time = ++M.Log->Clock;
    if (Event.Source && Event.Source->In == Past.Code)
      Event.Source = &Twins::counterpart(*Event.Source, *Site.Code);
    M.Log->Events.push_back(Event);
  }
  if (!Past.Returns)
    M.S.Path = False;
  return Return{Rename(Past.Result.Value), Rename(Past.Result.Ranges)};
}

} // namespace accthreadlint::engine
