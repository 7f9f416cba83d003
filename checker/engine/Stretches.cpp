// A long row of calls is replayed in stretches. One call with a fault, which
// must be run for each program, then does not bring all the others with it.
#include "checker/engine/Executor.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::engine {
namespace {

/// A stretch has this many steps, or this many shorter stretches.
constexpr size_t Parts = 16;

} // namespace

/// What the calls of \p Steps are given; nothing unless they are all plain
/// calls that leave their caller's registers and NVTX ranges alone.
const std::optional<std::vector<ExprId>> &
Executor::operandsOf(llvm::ArrayRef<Step> Steps) {
  const auto [Entry, IsNew] =
      Stretches.try_emplace({Steps.begin(), Steps.end()});
  if (!IsNew)
    return Entry->second;
  constexpr uint16_t Unfit = link::PushesRange | link::PopsRange |
                             link::CallsUnseen | link::CallsIndirectly;
  llvm::SetVector<ExprId> Operands;
  for (const Step &At : Steps) {
    const auto *Call = At.Op->as<op::Call>();
    if (!Call || !At.Callee || At.Callee->Cycle != 0 ||
        (At.Does & Unfit) != 0 || Call->Target != NoExpr ||
        Call->Object != NoExpr)
      return Entry->second;
    for (const Argument &Given : Call->Arguments) {
      if (Given.Value > UnknownExpr && !F->Code->isOfRegisters(Given.Value))
        return Entry->second;
      if (Given.Value > UnknownExpr)
        Operands.insert(Given.Value);
    }
  }
  return Entry->second = Operands.getArrayRef().vec();
}

void Executor::runSteps(llvm::ArrayRef<Step> Steps) {
  const auto RunEach = [&](llvm::ArrayRef<Step> Some) {
    for (const Step &At : Some) {
      if (!M.S.isLive())
        return;
      step(At);
      if (!At.Op->is<op::Access, op::Assign>())
        Unwatched.clear();
    }
  };
  if (Steps.size() <= Parts || Visited[F->Code->Id].Runs < 2 ||
      !How.Taken.Replay || Watch || M.In.InKernel ||
      llvm::count_if(Steps, std::mem_fn(&Step::Callee)) < std::ptrdiff_t{Parts})
    return RunEach(Steps);
  size_t Length = Parts;
  while (Length * Parts < Steps.size())
    Length *= Parts;
  for (; !Steps.empty() && M.S.isLive();
       Steps = Steps.drop_front(std::min(Length, Steps.size()))) {
    const llvm::ArrayRef<Step> Own = Steps.take_front(Length);
    const std::optional<std::vector<ExprId>> &Operands = operandsOf(Own);
    if (!Operands) {
      runSteps(Own);
      continue;
    }
    llvm::SmallVector<Term, 8> Values;
    for (const ExprId Operand : *Operands)
      Values.push_back(given(T, value(Operand), M.known()));
    Unwatched.clear();
    Calls.call({.Code = F->Code,
                .Arguments = Values,
                .Trace = M.Caller,
                .Around = setting(),
                .Stretch = Own},
               /*Replays=*/true, [&](llvm::ArrayRef<Term>) {
                 // A summary is free of the path that has led to it.
                 const llvm::SaveAndRestore Outer(M.Outer, M.known());
                 const llvm::SaveAndRestore Assumed(M.Assumed, True);
                 const Term Path = std::exchange(M.S.Path, True);
                 runSteps(Own);
                 M.S.Path = both(T, Path, M.S.Path);
                 return Return();
               });
  }
}

} // namespace accthreadlint::engine
