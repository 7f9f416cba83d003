#include "checker/analysis/Overlap.h"

namespace accthreadlint::analysis {
namespace {

/// A section of unknown length is taken to have at least this many elements.
constexpr int64_t ShortestSection = 4;

std::pair<Value, Value> split(Values &V, Value Address) {
  if (V.is(Address, ValueKind::Element))
    return {V[Address].A, V[Address].B};
  return {Address, V.constant(0)};
}

/// \p To less \p From, if they differ by a constant.
std::optional<int64_t> distance(const Values &V, Value From, Value To) {
  const auto Parts = [&](Value Of) -> std::pair<Value, int64_t> {
    const Node &N = V[Of];
    if (N.Kind == ValueKind::Constant)
      return {NoValue, N.Number};
    if (N.Kind == ValueKind::Operator && N.Label.ref() == "+" && V.number(N.B))
      return {N.A, V[N.B].Number};
    return {Of, 0};
  };
  const auto [Base, Start] = Parts(From);
  const auto [Other, End] = Parts(To);
  return Base == Other && !V[Base].Vague ? std::optional(End - Start)
                                         : std::nullopt;
}

/// Whether \p Whole has the first element of \p Part.
bool covers(Values &V, const Extent &Whole, Value Part) {
  const Value Start = V.first(Whole.Start);
  Part = V.first(Part);
  if (Whole.Entire)
    return !V[Start].Vague && V.isUnder(Part, Start);
  const auto [Array, Lowest] = split(V, Start);
  if (V[Start].Vague || !V.isUnder(Part, Array))
    return false;
  // Go up to the element of that array which the part lies in.
  while (split(V, Part).first != Array)
    Part = V[Part].A;
  const Value Offset = split(V, Part).second;
  if (Offset == Lowest)
    return true;
  const Node &Runs = V[split(V, Whole.Start).second];
  const bool Counted = Whole.Length == NoValue;
  if (Counted && Runs.Kind != ValueKind::Counter)
    return false;
  const Value Highest =
      Counted
          ? Runs.B
          : V.binary("-", V.binary("+", Whole.Length, Lowest), V.constant(1));
  if (const std::optional<int64_t> At = distance(V, Lowest, Offset))
    return *At >= 0 &&
           *At <= distance(V, Lowest, Highest).value_or(ShortestSection - 1);
  return !V[Offset].Vague && Offset == Highest;
}

} // namespace

bool overlap(Values &V, const Extent &A, const Extent &B) {
  return covers(V, A, B.Start) || covers(V, B, A.Start);
}

} // namespace accthreadlint::analysis
