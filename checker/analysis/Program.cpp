#include "checker/analysis/Program.h"

#include "checker/analysis/Evaluation.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/STLExtras.h"

template <> struct llvm::GraphTraits<accthreadlint::analysis::Instance *> {
  // NOLINTBEGIN(readability-identifier-naming): LLVM names these.
  using NodeRef = accthreadlint::analysis::Instance *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef N) { return N; }
  static ChildIteratorType child_begin(NodeRef N) { return N->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace accthreadlint::analysis {

Instance &Program::instantiate(const Procedure &Code, const Seeds &Given) {
  // Constants only sharpen an answer, but without its callable a helper has
  // none; so many more variants are allowed for those.
  constexpr size_t MostForConstants = 8;
  constexpr size_t MostEventsForCallables = 50000;
  Link.prepare(Code);
  if (const auto Found = Known.find({&Code, Given}); Found != Known.end())
    return *Found->second;
  if (const size_t Count = Variants[&Code];
      !Given.empty() && Count >= MostForConstants) {
    Seeds Callables;
    if (Count * Code.Size < MostEventsForCallables)
      llvm::copy_if(Given, std::back_inserter(Callables),
                    [&](const auto &Seed) {
                      return V.is(Seed.second, ValueKind::Function);
                    });
    if (Callables != Given)
      return instantiate(Code, Callables);
  }
  ++Variants[&Code];
  Instance &Made = All.emplace_back();
  Made.Code = &Code;
  Known[{&Code, Given}] = &Made;
  evaluate(*this, Made, Given);
  return Made;
}

std::vector<const Instance *> Program::addEntry(const Procedure &Code,
                                                Instance::Entry Reached) {
  Instance &Start = instantiate(Code, {});
  Start.Reached = Reached;
  const size_t Before = Reachable.size();
  if (Listed.insert(&Start).second)
    Reachable.push_back(&Start);
  for (size_t Index = Before; Index < Reachable.size(); ++Index) {
    Instance &Next = *Reachable[Index];
    Next.Id = Index;
    for (const Step &Each : Next.Steps) {
      ByKind[Each.kind()].push_back(&Each);
      Next.Kinds |=
          Instance::bit(Each.Unseen ? EventKind::Opaque : Each.kind());
      if (!Each.Callee)
        continue;
      Next.Callees.push_back(Each.Callee);
      Each.Callee->Callers.push_back(&Each);
      if (Listed.insert(Each.Callee).second)
        Reachable.push_back(Each.Callee);
    }
  }
  return {Reachable.begin() + static_cast<ptrdiff_t>(Before), Reachable.end()};
}

void Program::complete() {
  Instance Top;
  Top.Callees = Reachable;
  for (auto Cycle = llvm::scc_begin(&Top); !Cycle.isAtEnd(); ++Cycle) {
    if (Cycle->front() == &Top)
      break;
    Groups.push_back({{Cycle->begin(), Cycle->end()}, Cycle.hasCycle()});
    uint64_t Kinds = 0;
    for (const Instance *Member : *Cycle) {
      Kinds |= Member->Kinds;
      for (const Step &Each : Member->Steps)
        Kinds |= Each.called() ? Each.Callee->Kinds : 0;
    }
    for (Instance *Member : *Cycle)
      Member->Kinds = Kinds;
  }
}

llvm::ArrayRef<const Step *> Program::steps(EventKind Kind) const {
  const auto Found = ByKind.find(Kind);
  return Found == ByKind.end() ? llvm::ArrayRef<const Step *>()
                               : llvm::ArrayRef(Found->second);
}

Value Program::liftContent(const Step &Call, Value InCallee) {
  const Value Address = V[InCallee].A;
  const Node &Whole = V[V[Address].Root];
  if (Whole.Kind != ValueKind::Variable || Whole.Declared->isGlobal())
    return Mem.load(Call.Before, lift(Call, Address));
  const Function &Callee = Call.Callee->source();
  const auto Is = [&](ExprId Id) {
    return Id != NoExpr && Address == V[Address].Root &&
           &Call.Callee->file().variable(Id) == Whole.Declared;
  };
  if (Is(Callee.This) || Is(Callee.Result))
    return Call.Arguments[Is(Callee.This) ? 0 : 1];
  for (const auto &[Index, Each] : llvm::enumerate(Callee.Parameters))
    if (Is(Each.Variable))
      return Call.Arguments[Index + 2];
  return V.opaque(*Call.Source, InCallee);
}

Value Program::lift(const Step &Call, Value InCallee) {
  const Node &N = V[InCallee];
  switch (N.Kind) {
  case ValueKind::Content:
    return liftContent(Call, InCallee);
  case ValueKind::Variable:
    if (N.Declared->isGlobal() ||
        N.Declared->Kind == Variable::Storage::Closure)
      return InCallee;
    [[fallthrough]];
  case ValueKind::Fresh:
  case ValueKind::Opaque:
    return V.intern(
        {.Kind = N.Kind == ValueKind::Opaque ? N.Kind : ValueKind::Fresh,
         .A = InCallee,
         .Site = Call.Source,
         .Memory = N.Declared ? MemoryKind::Expired : N.Memory});
  default:
    if (N.A == NoValue)
      return InCallee;
    const Value A = lift(Call, N.A);
    const Value Lifted = V.rebuild(N, A, lift(Call, N.B));
    if (N.Kind == ValueKind::DeviceAddress)
      V.setTaken(Lifted, V.taken(InCallee));
    return Lifted;
  }
}

bool Program::isGiven(const Step &Call, Value Address) {
  return llvm::any_of(Call.Arguments, [&](Value Given) {
    if (V.number(Given))
      return false;
    // Through a pointer in what it is given, written before or after entry.
    for (Value At = V.object(Address);; At = V.object(V[At].A)) {
      if (V.related(At, Given))
        return true;
      if (!V.is(At, ValueKind::Content))
        break;
    }
    return llvm::any_of(Mem.cells(Call.Before, Given), [&](const Cell &Each) {
      return V.related(Each.Held, Address);
    });
  });
}

bool Program::variesIn(Value Of, const Instance &In, uint32_t Span) const {
  const Function &Graph = In.source();
  const bool IsTeam = Graph.Regions[Span].Type == Region::Kind::Team;
  return V.contains(Of, [&](const Node &N) {
    switch (N.Kind) {
    case ValueKind::Counter:
      return !IsTeam || (N.Number & SharedOutLoop) != 0;
    case ValueKind::ThreadNumber:
      return IsTeam;
    case ValueKind::Fresh:
    case ValueKind::Opaque:
      return Graph.within(N.Site->Region, Span);
    case ValueKind::Variable:
      if (N.Declared->isGlobal())
        return IsTeam && N.Declared->Kind == Variable::Storage::ThreadLocal;
      return N.Declared->Kind == Variable::Storage::Closure ||
             Graph.within(N.Declared->Region, Span);
    case ValueKind::Either:
      return V.number(N.A) != 0 || V.number(N.B);
    default:
      return N.Kind == ValueKind::Unknown || N.Kind == ValueKind::Result;
    }
  });
}

} // namespace accthreadlint::analysis
