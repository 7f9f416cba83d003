// Runs a dispatcher: one arm of each group, under the condition of them all.
#include "checker/engine/Executor.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::engine {
namespace {

/// Larger conditions would multiply in the tree's diagram.
constexpr unsigned MostTestsOfBranch = 2;

/// The condition under which the tree leads to the node at \p Place.
Term wayTo(Terms &T, const Dispatcher &Tree, llvm::ArrayRef<Term> Tests,
           uint32_t Place) {
  Term Way = True;
  for (; Place != 0; Place = Tree.Nodes[Place].Parent) {
    const Dispatcher::Node &Own = Tree.Nodes[Place];
    const Term Test = Tests[Tree.Nodes[Own.Parent].Test];
    Way = Own.Holds ? choose(T, Test, Way, False) : choose(T, Test, False, Way);
  }
  return Way;
}

/// The same for any of \p Arms.
Term wayToAny(Terms &T, const Dispatcher &Tree, llvm::ArrayRef<Term> Tests,
              llvm::ArrayRef<uint32_t> Arms) {
  llvm::SmallVector<Term, 256> Ways(Tree.Nodes.size(), False);
  for (const uint32_t Arm : Arms)
    Ways[Arm] = True;
  for (size_t Place = Arms.back(); Place-- > 0;)
    if (const Dispatcher::Node &Own = Tree.Nodes[Place]; Own.Then != 0)
      Ways[Place] = choose(T, Tests[Own.Test], Ways[Own.Then], Ways[Own.Else]);

  return Ways[0];
}

} // namespace

/// Leaves the machine in the state after the first arm that can be taken. The
/// others run only for their faults, so not once a twin has shown none.
void Executor::runGroup(const Dispatcher &Tree, const Dispatcher::Group &Alike,
                        llvm::ArrayRef<Term> Tests, Term Guard) {
  const State Before = M.S;
  State After{.Path = False};
  bool First = true;
  bool Faultless = false;
  for (const uint32_t Arm : Alike.Arms) {
    const llvm::ArrayRef<Step> Steps = F->Code->Blocks[Tree.Nodes[Arm].Block];
    if (Faultless && Visited[Steps[0].Callee->Id].Reported)
      continue;
    const Term Way = wayTo(T, Tree, Tests, Arm);
    M.S = Before;
    if (!M.possible(Way))
      continue;
    M.S.Path = both(T, M.S.Path, First ? Guard : Way);
    const uint64_t Remarks = M.Remarks;
    for (const Step &At : Steps)
      if (M.S.isLive())
        step(At);
    if (std::exchange(First, false)) {
      Faultless = M.Remarks == Remarks;

      After = std::move(M.S);
    }
  }
  M.S = std::move(After);
}

/// Does nothing, and returns false, unless \p Index ends in a dispatcher.
bool Executor::runDispatcher(uint32_t Index) {
  if ((F->Code->Does & link::UsesRuntime) == 0 || !How.Taken.Merge || Watch ||
      M.In.InKernel || M.S.Ranges != False)
    return false;
  const Dispatcher *Tree = Trees.at(*F->Code, Index);
  if (!Tree || M.read(Slot::Batches) != False)
    return false;
  llvm::SmallVector<Term, 32> Tests;
  for (const ExprId Test : Tree->Tests) {
    Tests.push_back(condition(Test));
    if (T[Tests.back()].Tests > MostTestsOfBranch)
      return false;
  }

  const State Before = M.S;
  for (const Dispatcher::Group &Alike : Tree->Groups) {
    const Term Guard = wayToAny(T, *Tree, Tests, Alike.Arms);
    if (Guard == False)
      continue;
    M.S = Before;
    if (Alike.Calls)
      runGroup(*Tree, Alike, Tests, Guard);
    send(Alike.Next, Alike.Calls ? True : Guard);
  }
  return true;
}

} // namespace accthreadlint::engine
