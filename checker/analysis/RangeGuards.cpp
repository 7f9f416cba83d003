#include "checker/analysis/RangeGuards.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetOperations.h"

namespace accthreadlint::analysis {
namespace {

using Conditions = llvm::DenseSet<Value>;

Conditions around(llvm::ArrayRef<const Step *> Steps, const Function &Graph,
                  const llvm::DenseMap<uint32_t, Conditions> &ByChoice) {
  Conditions Found;
  for (const Step *At : Steps)
    for (uint32_t Arm = At->around(Region::Kind::Arm); Arm != 0;
         Arm = Graph.enclosing(Graph.Regions[Arm].Parent, Region::Kind::Arm))
      llvm::set_union(Found, ByChoice.lookup(Graph.Regions[Arm].Choice));
  return Found;
}

/// Whether each of \p Steps is in a loop that also has one of \p Others, or in
/// none. One loop that pushes and another that pops may well agree.
bool loopsMatch(llvm::ArrayRef<const Step *> Steps,
                llvm::ArrayRef<const Step *> Others, const Function &Graph) {
  return llvm::all_of(Steps, [&](const Step *At) {
    const uint32_t Loop = At->around(Region::Kind::Loop);
    // A step that is followed by a way out of the loop runs once.
    const llvm::ArrayRef<Step> Block = At->In->steps(At->Block);
    return Loop == 0 ||
           llvm::any_of(Block,
                        [](const Step &S) { return S.is(EventKind::Leave); }) ||
           llvm::any_of(Others, [&](const Step *Other) {
             return Graph.within(Other->Source->Region, Loop);
           });
  });
}

} // namespace

RangeGuards::RangeGuards(const Values &V, const Instance &In,
                         llvm::ArrayRef<const Step *> Pushes,
                         llvm::ArrayRef<const Step *> Pops) {
  const Function &Graph = In.source();
  llvm::DenseMap<uint32_t, Conditions> ByChoice;
  for (const Step &At : In.Steps)
    if (bool Holds = true; At.is(EventKind::Assume))
      ByChoice[At.Source->Detail].insert(V.condition(At.Operand, Holds));
  const Conditions OfPushes = around(Pushes, Graph, ByChoice);
  const Conditions OfPops = around(Pops, Graph, ByChoice);
  All = OfPushes;
  llvm::set_union(All, OfPops);

  const Conditions PushOnly = llvm::set_difference(OfPushes, OfPops);
  const Conditions PopOnly = llvm::set_difference(OfPops, OfPushes);
  const auto AreFlags = [&](const Conditions &Set) {
    return llvm::all_of(Set, [&](Value Each) {
      return V.is(Each, ValueKind::Content) && V[Each].FromCaller &&
             V.is(V[Each].A, ValueKind::Variable);
    });
  };
  // `if (open)` and `if (step == 0)` speak of what has happened before.
  const auto Remembers = [&](Value Each) {
    bool Holds = true;
    const Node &N = V[V.condition(Each, Holds)];
    const auto Counts = [&](Value Of) {
      return V.is(Of, ValueKind::Counter) || V.is(Of, ValueKind::Either);
    };
    return Counts(Each) ||
           (N.Kind == ValueKind::Operator && (Counts(N.A) || Counts(N.B)));
  };
  Clear = llvm::none_of(PushOnly, Remembers) &&
          llvm::none_of(PopOnly, Remembers) &&
          (PushOnly.empty() || PopOnly.empty() ||
           (AreFlags(PushOnly) && AreFlags(PopOnly))) &&
          (loopsMatch(Pushes, Pops, Graph) || loopsMatch(Pops, Pushes, Graph));
}

} // namespace accthreadlint::analysis
