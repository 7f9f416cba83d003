// How two addresses stand to each other.
#include "checker/analysis/Values.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {

using enum ValueKind;

namespace {

bool isPart(const Node &N) { return N.Kind == Field || N.Kind == Element; }

} // namespace

Value Values::object(Value Address) {
  const Node &N = Nodes[Address];
  if (N.Kind != Either)
    return N.Root;
  return is(N.A, Constant) ? object(N.B) : either(object(N.A), object(N.B));
}

Value Values::flatten(Value Address) {
  const Node &N = Nodes[Address];
  if (N.Kind == Element)
    return flatten(N.A);
  if (N.Kind != Field)
    return Address;
  const Value Object = flatten(N.A);
  return Object == N.A ? Address : field(Object, N.Label);
}

Value Values::first(Value V) {
  const Node &N = Nodes[V];
  if (N.Kind == Counter)
    return first(N.A);
  if (N.A == NoValue || N.Kind == Fresh || N.Kind == Opaque)
    return V;
  const Value A = first(N.A);
  const Value B = first(N.B);
  return A == N.A && B == N.B ? V : rebuild(N, A, B);
}

bool Values::isUnder(Value Address, Value Whole) const {
  while (Address != Whole && isPart(Nodes[Address]))
    Address = Nodes[Address].A;
  return Address == Whole;
}

Value Values::rebase(Value Address, Value From, Value To) {
  if (Address == From)
    return To;
  const Node &N = Nodes[Address];
  return rebuild(N, rebase(N.A, From, To), N.B);
}

/// \p V with every subscript on the way to it left out.
Value Values::family(Value V) {
  if (const Value Found = Families.lookup(V))
    return Found;
  const Node &N = Nodes[V];
  Value Joined = V;
  if (N.Kind == Element || N.Kind == Pick)
    Joined = family(N.A);
  else if (N.Kind == Field || N.Kind == Content || N.Kind == DeviceAddress)
    Joined = rebuild(N, family(N.A), NoValue);
  else if (N.Kind == Either)
    Joined = either(family(N.A), family(N.B));
  return Families[V] = Joined;
}

bool Values::sameObject(Value A, Value B) {
  const Value Whole = object(A);
  return Whole == object(B) && Whole != NoValue && !Nodes[Whole].Vague &&
         !is(Whole, Constant);
}

bool Values::related(Value A, Value B) {
  const Value Left = object(family(A));
  const Value Right = object(family(B));
  if (Left == Right || (!is(Left, Either) && !is(Right, Either)))
    return Left == Right && Left > UnknownValue;
  return llvm::any_of(alternatives(Left), [&](Value Each) {
    return llvm::is_contained(alternatives(Right), Each);
  });
}

bool Values::isLost(Value Address) {
  return llvm::any_of(alternatives(object(family(Address))), [&](Value Each) {
    const Node &N = Nodes[Each];
    return N.Kind == Unknown || N.Kind == Opaque || N.Kind == Operator ||
           (N.Kind == Content && !N.FromCaller);
  });
}

} // namespace accthreadlint::analysis
