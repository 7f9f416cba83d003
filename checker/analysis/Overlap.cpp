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
  Value Length = Whole.Length;
  if (const Node &Runs = V[split(V, Whole.Start).second];
      Length == NoValue && Runs.Kind == ValueKind::Counter && V.number(Lowest))
    Length = V.binary("+", Runs.B, V.constant(1 - V[Lowest].Number));
  if (Length == NoValue || !V.number(Lowest))
    return false;
  const int64_t From = V[Lowest].Number;
  if (const std::optional<int64_t> At = V.number(Offset))
    return *At >= From &&
           *At - From < V.number(Length).value_or(ShortestSection);
  return !V[Offset].Vague &&
         Offset == V.binary("+", Length, V.constant(From - 1));
}

} // namespace

bool overlap(Values &V, const Extent &A, const Extent &B) {
  return covers(V, A, B.Start) || covers(V, B, A.Start);
}

} // namespace accthreadlint::analysis
