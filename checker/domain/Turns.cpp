#include "checker/domain/Turns.h"

#include "checker/domain/Conditions.h"
#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"

namespace accthreadlint::domain {
namespace {

struct TurnRange {
  Term First = Zero;
  Term Last = NoTerm;
};

/// Takes out of \p Range the turns at its ends in which \p Test does not come
/// out as \p Holds.
void cut(Terms &T, TurnRange &Range, Term Counter, const Node &Test,
         bool Holds) {
  const std::optional<Linear> Parts = linearIn(T, Test[0], Counter);
  const int64_t Sign = Parts ? T.number(Parts->Factor).value_or(0) : 0;
  if ((Sign != 1 && Sign != -1) || T[Parts->Rest].has(HasSweep))
    return;
  // The turn in which the two sides are equal.
  const Term Equal = multiply(
      T, subtract(T, T.constant(Test.Number), Parts->Rest), Parts->Factor);
  const Term After = add(T, Equal, One);
  const Term Before = subtract(T, Equal, One);
  TurnRange Kept = Range;
  if (Test.Kind == TermKind::IsLess && Holds == (Sign > 0))
    Kept.Last = Holds ? Before : Equal;
  else if (Test.Kind == TermKind::IsLess)
    Kept.First = Holds ? After : Equal;
  else if (Holds)
    Kept = {Equal, Equal};
  else if (Equal == Range.First)
    Kept.First = After;
  else if (Equal == Range.Last)
    Kept.Last = Before;
  if (isPositive(T, subtract(T, Kept.First, Range.First)))
    Range.First = Kept.First;
  if (isPositive(T, subtract(T, Range.Last, Kept.Last)))
    Range.Last = Kept.Last;
}

Term withinTurns(Terms &T, Term Address, Term Guard, Term Counter) {
  const Term Last = boundOf(T, Counter, Side::Highest);
  if (Last == NoTerm || !mentions(T, Address, Counter))
    return Address;
  TurnRange Range{Zero, Last};
  for (const Term Test : testsOf(T, Guard))
    if (T.kind(Test) != TermKind::InRange)
      if (const Term Outcome = given(T, conditionOf(T, Test), Guard);
          Outcome == True || Outcome == False)
        cut(T, Range, Counter, T[Test], Outcome == True);
  if (Range.First == Zero && Range.Last == Last)
    return Address;
  const Term Turn =
      T.symbol(SymbolKind::Sweep, Zero, subtract(T, Range.Last, Range.First));
  return replace(T, Address, Counter, add(T, Range.First, Turn));
}

} // namespace

Term withinGuard(Terms &T, Term Address, Term Guard) {
  if (!T[Guard].has(HasSweep) || !T[Address].has(HasSweep))
    return Address;
  return T.remembered(Memoized::WithinGuard, Address, Guard, [&] {
    Term Narrowed = Address;
    for (const Term Unknown : unknownsOf(T, Guard))
      if (T[Unknown].is(SymbolKind::Sweep))
        Narrowed = withinTurns(T, Narrowed, Guard, Unknown);
    return Narrowed;
  });
}

} // namespace accthreadlint::domain
