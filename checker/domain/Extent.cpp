#include "checker/domain/Extent.h"

#include "checker/domain/Addresses.h"
#include "checker/domain/Conditions.h"
#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::domain {
namespace {

bool isAbove(Terms &T, Term A, Term B) {
  return isPositive(T, subtract(T, A, B));
}

bool isAtLeast(Terms &T, Term A, Term B) {
  return A == B || isAbove(T, add(T, A, One), B);
}

/// Two extents as intervals of the innermost array that holds both.
struct Intervals {
  Intervals(Terms &T, const Extent &A, const Extent &B) {
    const unsigned Depth =
        std::min(depthOf(T, A.Address), depthOf(T, B.Address));
    for (const size_t Side : {0, 1}) {
      Extent Own = Side == 0 ? A : B;
      // A member stands for the records that a loop finds it in.
      if (depthOf(T, Own.Address) > Depth)
        Own = sweptBy(T, ancestorOf(T, Own.Address, Depth), One);
      const Term Element = atFirstTurn(T, Own.Address);
      Base[Side] = baseOf(T, Element);
      Start[Side] = offsetOf(T, Element);
      End[Side] = add(T, Start[Side], atFirstTurn(T, Own.Bytes));
      Limit[Side] = add(T, Start[Side], atFirstTurn(T, Own.Reach));
    }
  }

  Term Base[2];
  Term Start[2];
  Term End[2];
  Term Limit[2];
};

/// Whether two arrays in one object are surely not the same.
bool areApart(Terms &T, Term A, Term B) {
  for (; T.kind(A) == TermKind::Field && T.kind(B) == TermKind::Field;
       A = baseOf(T, T[A][0]), B = baseOf(T, T[B][0]))
    if (T[A].Number != T[B].Number ||
        isEqual(T, offsetOf(T, T[A][0]), offsetOf(T, T[B][0])) == False)
      return true;
  return false;
}

void collectSweeps(const Terms &T, Term Value,
                   llvm::SmallVectorImpl<Term> &Into) {
  const Node &N = T[Value];
  if (N.is(SymbolKind::Sweep) && !llvm::is_contained(Into, Value))
    Into.push_back(Value);
  else if (N.Kind == TermKind::Sum || N.Kind == TermKind::Product)
    for (const Term Operand : N.operands())
      collectSweeps(T, Operand, Into);
}

/// The length of the first run of bytes that has no gaps: each loop whose step
/// is the length so far multiplies it.
Term denseLength(Terms &T, Term Offset, Term Bytes) {
  llvm::SmallVector<Term, 4> Sweeps;
  collectSweeps(T, Offset, Sweeps);
  const auto Extends = [&](Term Counter) {
    const std::optional<Linear> Parts = linearIn(T, Offset, Counter);
    const Term Last = boundOf(T, Counter, Side::Highest);
    if (!Parts || Last == NoTerm ||
        (Parts->Factor != Bytes && subtract(T, Zero, Parts->Factor) != Bytes))
      return false;
    Bytes = multiply(T, Bytes, add(T, Last, One));
    return true;
  };
  for (auto *Next = llvm::find_if(Sweeps, Extends); Next != Sweeps.end();
       Next = llvm::find_if(Sweeps, Extends))
    Sweeps.erase(Next);
  return Bytes;
}

Extent sweep(Terms &T, Term Address, Term Bytes) {
  const Term Offset = offsetOf(T, Address);
  const auto IsSweep = [&](Term Variable) {
    return T[Variable].is(SymbolKind::Sweep);
  };
  const Term Lowest = extreme(T, Offset, Side::Lowest, IsSweep);
  const Term Highest = extreme(T, Offset, Side::Highest, IsSweep);
  if (Lowest == NoTerm)
    return {Address, Bytes, T.apply(Builtin::Unbounded)};
  return {offsetBy(T, baseOf(T, Address), Lowest),
          denseLength(T, Offset, Bytes),
          Highest == NoTerm || T[Highest].has(HasSweep)
              ? T.apply(Builtin::Unbounded)
              : add(T, subtract(T, Highest, Lowest), Bytes)};
}

} // namespace

Extent restOf(Terms &T, Term Address) {
  return sectionOf(Address, T.apply(Builtin::Unbounded));
}

Extent sweptBy(Terms &T, Term Address, Term Bytes) {
  if (!T[offsetOf(T, Address)].has(HasSweep))
    return sectionOf(Address, Bytes);
  const Node &Known = T[T.remembered(Memoized::Swept, Address, Bytes, [&] {
    const Extent All = sweep(T, Address, Bytes);
    return T.make(TermKind::Record, {All.Address, All.Bytes, All.Reach});
  })];
  return {Known[0], Known[1], Known[2]};
}

bool overlaps(Terms &T, const Extent &A, const Extent &B) {
  const Intervals In(T, A, B);
  if (In.Base[0] != In.Base[1] || A.Bytes == Zero || B.Bytes == Zero)
    return false;
  return In.Start[0] == In.Start[1] || (isAbove(T, In.End[0], In.Start[1]) &&
                                        isAbove(T, In.End[1], In.Start[0]));
}

bool areDisjoint(Terms &T, const Extent &A, const Extent &B) {
  const Intervals In(T, A, B);
  if (In.Base[0] != In.Base[1])
    return areApart(T, In.Base[0], In.Base[1]);
  return isAtLeast(T, In.Start[0], In.Limit[1]) ||
         isAtLeast(T, In.Start[1], In.Limit[0]);
}

Placement placeOf(Terms &T, const Extent &Part, const Extent &Whole) {
  if (Part.Address == Whole.Address)
    return Placement::Inside;
  // What starts its object and has no known end holds all of it.
  if (T[Whole.Reach].is(Builtin::Unbounded) &&
      Whole.Address == T.root(Part.Address))
    return Placement::Inside;
  // Most often, a known subscript is within a section of unknown length.
  if (Whole.Address == baseOf(T, Part.Address) &&
      T.number(offsetOf(T, Part.Address)) && !T.number(Whole.Reach) &&
      !T[Whole.Reach].has(HasTurn | HasEvery | HasSweep))
    return Placement::Inside;
  const Intervals In(T, Part, Whole);
  if (In.Base[0] != In.Base[1])
    return areApart(T, In.Base[0], In.Base[1]) ? Placement::Apart
                                               : Placement::Unknown;
  if (In.Start[0] == In.Start[1])
    return Placement::Inside;
  // An unknown subscript is not large, as an unknown length is.
  if (T.number(subtract(T, In.Start[0], In.Limit[1])) >= 0 ||
      T.number(subtract(T, In.Start[1], In.Limit[0])) >= 0)
    return Placement::Apart;
  // A subscript is taken to be within a section that starts its array.
  if (In.Start[1] == Zero || (isAtLeast(T, In.Start[0], In.Start[1]) &&
                              isAbove(T, In.Limit[1], In.Start[0])))
    return Placement::Inside;
  return Placement::Unknown;
}

Likeness compare(Terms &T, Term A, Term B) {
  if (A == B)
    return Likeness::Same;
  if (isEqual(T, A, B) == False)
    return Likeness::Different;
  return atFirstTurn(T, A) == atFirstTurn(T, B) ? Likeness::Same
                                                : Likeness::Unknown;
}

} // namespace accthreadlint::domain
