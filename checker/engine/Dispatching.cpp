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
  for (size_t Place = *llvm::max_element(Arms); Place-- > 0;)
    if (const Dispatcher::Node &Own = Tree.Nodes[Place]; Own.Then != 0)
      Ways[Place] = choose(T, Tests[Own.Test], Ways[Own.Then], Ways[Own.Else]);

  return Ways[0];
}

/// Whether no condition is needed to join the two.
bool differInHistory(const Store &Memory, const State &A, const State &B) {
  bool Alike = true;
  A.Memory.forEachDifference(B.Memory, [&](uint32_t Key, Term, Term) {
    Alike &= isHistory(Memory.slotOf(static_cast<Term>(Key)));
  });
  A.Registers.forEachDifference(B.Registers,
                                [&](uint32_t, Term, Term) { Alike = false; });
  return Alike && A.Ranges == B.Ranges;
}

/// The arms that lead to one state at one block.
struct Outcome {
  uint32_t Next;
  State After;
  llvm::SmallVector<uint32_t, 32> Arms;
};

} // namespace

/// Leaves the machine in the state after the first arm that can be taken, which
/// runs under the condition of all. The others run only for their faults, so
/// not once a twin has shown none.
void Executor::runGroup(const Dispatcher &Tree, const Dispatcher::Group &Alike,
                        llvm::ArrayRef<Term> Tests) {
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
    M.S.Path =
        both(T, M.S.Path, First ? wayToAny(T, Tree, Tests, Alike.Arms) : Way);
    const uint64_t Remarks = M.Remarks;
    runSteps(Steps);
    if (std::exchange(First, false)) {
      Faultless = M.Remarks == Remarks;
      After = std::move(M.S);
    }
  }
  M.S = std::move(After);
}

/// Does nothing, and returns false, unless \p Index ends in a dispatcher
/// whose first test is open.
bool Executor::runDispatcher(uint32_t Index) {
  if ((F->Code->Does & link::UsesRuntime) == 0 || !How.Taken.Merge || Watch ||
      M.In.InKernel || M.S.Ranges != False)
    return false;
  const auto IsOpen = [&](Term Test) {
    return M.possible(Test) && M.possible(negate(T, Test));
  };
  if (const ExprId First = F->Code->Source->Blocks[Index].Condition;
      F->Descends &&
      (!F->Code->isOfRegisters(First) || !IsOpen(condition(First))))
    return false;
  const Dispatcher *Tree = Trees.at(*F->Code, Index);
  if (!Tree || M.read(Slot::Batches) != False)
    return false;
  // Their diagrams stay small only if the tests are first made in this order.
  llvm::SmallVector<Term, 32> Tests;
  for (const ExprId Test : Tree->Tests) {
    Tests.push_back(condition(Test));
    if (T[Tests.back()].Tests > MostTestsOfBranch)
      return false;
  }
  F->Descends = !IsOpen(Tests[Tree->Nodes[0].Test]);
  if (F->Descends)
    return false;

  const State Before = M.S;
  llvm::SmallVector<Outcome, 4> Outcomes;
  for (const Dispatcher::Group &Alike : Tree->Groups) {
    M.S = Before;
    if (Alike.Calls)
      runGroup(*Tree, Alike, Tests);
    if (!M.S.isLive())
      continue;
    auto *Like = llvm::find_if(Outcomes, [&](const Outcome &Other) {
      return Other.Next == Alike.Next &&
             differInHistory(M.Memory, Other.After, M.S);
    });
    if (Like == Outcomes.end())
      Like = &Outcomes.emplace_back(Outcome{Alike.Next, M.S});
    Like->After.Memory =
        M.Memory.join(forgottenGuard(T), Like->After.Memory, M.S.Memory);
    Like->Arms.append(Alike.Arms);
  }
  for (Outcome &Own : Outcomes) {
    M.S = std::move(Own.After);
    M.S.Path = Before.Path;
    send(Own.Next, wayToAny(T, *Tree, Tests, Own.Arms));
  }
  return true;
}

} // namespace accthreadlint::engine
