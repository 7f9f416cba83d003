#include "checker/analysis/DeviceNumbers.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {
namespace {

/// The highest value of \p Of less the number of devices, if that is known.
std::optional<int64_t> excess(const Values &V, Value Of, Value TeamSize) {
  const Node &N = V[Of];
  const auto Plus = [&](Value Base, std::optional<int64_t> More) {
    const std::optional<int64_t> Own = excess(V, Base, TeamSize);
    return Own && More ? std::optional(*Own + *More) : std::nullopt;
  };
  if (N.Kind == ValueKind::DeviceCount)
    return 0;
  if (N.Kind == ValueKind::Counter)
    return Plus(N.B, 0);
  if (N.Kind == ValueKind::ThreadNumber && !V.contains(TeamSize, N.Kind))
    return Plus(TeamSize, -1);
  if (N.Kind != ValueKind::Operator)
    return std::nullopt;
  if (N.Label.ref() == "+")
    return Plus(N.A, V.number(N.B));
  if (N.Label.ref() == "%" && excess(V, N.B, TeamSize) == 0)
    return -1;
  return std::nullopt;
}

/// Whether a test on the way may keep the highest value from \p At.
bool isGuarded(const Values &V, const Step &At) {
  return llvm::any_of(At.In->Steps, [&](const Step &Test) {
    if (!Test.is(EventKind::Assume) || Test.Block > At.Block ||
        At.isCertain(Test.Block - std::min(Test.Block, 2U)))
      return false;
    // `if (count < 1) return;` says nothing about a number.
    bool Holds = true;
    const Node &N = V[V.condition(Test.Operand, Holds)];
    const auto Plain = [&](Value Of) {
      return Of == NoValue || V.number(Of) || V.is(Of, ValueKind::DeviceCount);
    };
    return !Plain(N.A) || !Plain(N.B);
  });
}

} // namespace

std::vector<NumberOutOfRange> findNumbersOutOfRange(Program &Whole,
                                                    Origins &Sources) {
  const Values &V = Whole.V;
  std::vector<NumberOutOfRange> Found;
  for (const Step *Choice : Whole.steps(EventKind::ChooseDevice)) {
    // One of several values is usually the result of clamping.
    if (V.is(Choice->Operand, ValueKind::Either))
      continue;
    for (const Origin &Each : Sources.at(*Choice, Choice->Operand)) {
      const Step *Team = Each.Route.innermost().team();
      const std::optional<int64_t> Past =
          excess(V, Each.What, Team ? Team->Operand : NoValue);
      if (Past >= 0 && llvm::none_of(Each.Route.steps(), [&](const Step *At) {
            return isGuarded(V, *At);
          }))
        Found.push_back(
            {Each, Past.value_or(0), !V.contains(Each.What, [](const Node &N) {
               return N.Label.ref() == "%";
             })});
    }
  }
  return Found;
}

} // namespace accthreadlint::analysis
