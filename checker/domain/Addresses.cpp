#include "checker/domain/Addresses.h"

#include "checker/domain/Polynomial.h"
#include "checker/ir/Expr.h"
#include "checker/support/Invariant.h"

namespace accthreadlint::domain {

Term fieldOf(Terms &T, Term Address, Name Label) {
  const Node &N = T[Address];
  if (N.Kind == TermKind::DeviceAddress)
    return deviceAddress(T, fieldOf(T, N[0], Label), N[1]);
  if (Address == Zero)
    return Zero;
  return T.make(TermKind::Field, Address, static_cast<int64_t>(Label.key()));
}

Term offsetBy(Terms &T, Term Address, Term Bytes) {
  const Node &N = T[Address];
  if (Bytes == Zero || Address == Zero)
    return Address;
  if (N.Kind == TermKind::DeviceAddress)
    return deviceAddress(T, offsetBy(T, N[0], Bytes), N[1]);
  const Term Base = baseOf(T, Address);
  const Term Offset = add(T, offsetOf(T, Address), Bytes);
  return Offset == Zero ? Base : T.make(TermKind::Element, {Base, Offset});
}

Term deviceAddress(Terms &T, Term Host, Term Taken) {
  if (Host == Zero || T.kind(Host) == TermKind::DeviceAddress)
    return Host;
  return T.make(TermKind::DeviceAddress, {Host, Taken});
}

void markObject(const Terms &T, Term Address, TermMark Mark, bool Set) {
  if (const Term Object = objectOf(T, Address))
    T[Object].Marks = Set ? T[Object].Marks | Mark : T[Object].Marks & ~Mark;
}

bool isMarked(const Terms &T, Term Address, TermMark Mark) {
  const Term Object = objectOf(T, Address);
  return Object != NoTerm && (T[Object].Marks & Mark) != 0;
}

Term sourceOf(const Terms &T, Term Address) {
  Term Root = T.root(Address);
  while (T.kind(Root) == TermKind::Member || T.kind(Root) == TermKind::Initial)
    Root = T.root(T[Root][0]);
  return Root;
}

bool isKnownAddress(const Terms &T, Term Value) {
  const TermKind Kind = T.kind(Value);
  return Kind == TermKind::Callable || Kind == TermKind::Field ||
         Kind == TermKind::Element || objectOf(T, Value) != NoTerm;
}

Term shapeOf(Terms &T, Term Address) {
  const Node &N = T[Address];
  if (N.Shape != NoTerm)
    return N.Shape;
  switch (N.Kind) {
  case TermKind::Element:
  case TermKind::Member:
    return N.Shape = shapeOf(T, N[0]);
  case TermKind::Field:
  case TermKind::Initial:
    return N.Shape = T.make(N.Kind, shapeOf(T, N[0]), N.Number);
  default:
    return N.Shape = Address;
  }
}

Term memberOf(Terms &T, Term Address) {
  const Term Base = baseOf(T, Address);
  const Node &N = T[Base];
  if (N.Kind != TermKind::Field)
    return Base;
  const Term Parent = memberOf(T, N[0]);
  return Parent == N[0] ? Base : T.make(TermKind::Field, Parent, N.Number);
}

Term flattened(Terms &T, Term Address) {
  static const auto Row = static_cast<int64_t>(Name(RowField).key());
  const Node &Base = T[baseOf(T, Address)];
  if (Base.Kind != TermKind::Field)
    return Address;
  const Term Parent = flattened(T, Base[0]);
  if (Base.Number == Row)
    return offsetBy(T, Parent, offsetOf(T, Address));
  return Parent == Base[0]
             ? Address
             : offsetBy(T, T.make(TermKind::Field, Parent, Base.Number),
                        offsetOf(T, Address));
}

unsigned depthOf(const Terms &T, Term Address) {
  unsigned Depth = 0;
  while ((Address = parentOf(T, Address)) != NoTerm)
    ++Depth;
  return Depth;
}

Term ancestorOf(const Terms &T, Term Address, unsigned Depth) {
  for (unsigned Own = depthOf(T, Address); Own > Depth; --Own)
    Address = parentOf(T, Address);
  return Address;
}

Term rebase(Terms &T, Term Address, Term From, Term To) {
  const Term Base = baseOf(T, Address);
  const Term Offset = offsetOf(T, Address);
  if (Base == baseOf(T, From))
    return offsetBy(T, To, subtract(T, Offset, offsetOf(T, From)));
  const Node &N = T[Base];
  ACC_INVARIANT(N.Kind == TermKind::Field &&
                "the address is not in that array");
  return offsetBy(
      T, T.make(TermKind::Field, rebase(T, N[0], From, To), N.Number), Offset);
}

} // namespace accthreadlint::domain
