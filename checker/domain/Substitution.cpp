#include "checker/domain/Substitution.h"

#include "checker/domain/Addresses.h"
#include "checker/domain/Polynomial.h"
#include "checker/domain/Values.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::domain {
namespace {

/// An index is in a family's range unless it is provably outside: the loops
/// that fill and read an array may name its length differently.
Term isInRange(Terms &T, Term Index, Term Lowest, Term Highest) {
  if (T[Index].has(HasIndex))
    return conditionOf(T, T.make(TermKind::InRange, {Index, Lowest, Highest}));
  const bool Outside = (Lowest != NoTerm && isLess(T, Index, Lowest) == True) ||
                       (Highest != NoTerm && isLess(T, Highest, Index) == True);
  return Outside ? False : True;
}

} // namespace

Term Substitution::operator()(Term Value) {
  if (Value == NoTerm || T.kind(Value) == TermKind::Constant)
    return Value;
  if (const Term Known = Done.lookup(Value))
    return Known;
  Term Result = Replace(Value);
  if (Result == Value)
    return Value;
  if (Result == NoTerm)
    Result = rebuild(Value);
  return Done[Value] = Result;
}

Term Substitution::rebuildTest(const Node &Test) {
  const Term Left = (*this)(Test[0]);
  if (Test.Kind == TermKind::InRange) {
    const Term Lowest = (*this)(Test[1]);
    return isInRange(T, Left, Lowest, (*this)(Test[2]));
  }
  return compute(T,
                 Test.Kind == TermKind::IsEqual ? Opcode::Equal : Opcode::Less,
                 Left, T.constant(Test.Number));
}

Term Substitution::rebuild(Term Value) {
  const Node &N = T[Value];
  if (N.Count == 0 || N.Kind == TermKind::Symbol)
    return Value;
  if (N.Kind == TermKind::Choice) {
    const Term Holds = truth(T, rebuildTest(T[N[0]]));
    if (Holds == True || Holds == False)
      return (*this)(N[Holds == True ? 1 : 2]);
    const Term Then = (*this)(N[1]);
    return chooseCheaply(T, Holds, Then, (*this)(N[2]));
  }
  llvm::SmallVector<Term, 8> Parts;
  for (const Term Operand : N.operands())
    Parts.push_back((*this)(Operand));
  if (N.operands() == llvm::ArrayRef(Parts))
    return Value;
  switch (N.Kind) {
  case TermKind::Sum: {
    Polynomial Sum;
    Sum.Constant = N.Number;
    for (size_t At = 0; At < Parts.size(); At += 2)
      Sum.add(T, single(T, Parts[At + 1]), T[Parts[At]].Number);
    return Sum.term(T);
  }
  case TermKind::Product: {
    Term Product = One;
    for (const Term Factor : Parts)
      Product = multiply(T, Product, single(T, Factor));
    return Product;
  }
  case TermKind::Element:
    return offsetBy(T, Parts[0], single(T, Parts[1]));
  case TermKind::Set: {
    GuardedList Members;
    for (size_t At = 0; At < Parts.size(); At += 2)
      Members.push_back({Parts[At], Parts[At + 1]});
    return setOf(T, std::move(Members));
  }
  default:
    if (N.is(Builtin::Operator))
      return single(
          T, compute(T, static_cast<Opcode>(N.Number), Parts[0], Parts[1]));
    return T.make(N.Kind, Parts, N.Number, N.Tag);
  }
}

Term replace(Terms &T, Term Value, Term Variable, Term By) {
  const auto Rule = [&](Term Part) {
    if (Part == Variable)
      return By;
    return Part < Variable ? Part : NoTerm;
  };
  return Substitution(T, Rule)(Value);
}

bool mentions(const Terms &T, Term Value, Term Variable) {
  const Node &N = T[Value];
  if (Value <= Variable || N.Kind == TermKind::Symbol ||
      N.Newest < T[Variable].Newest)
    return Value == Variable;
  return llvm::any_of(N.operands(), [&](Term Operand) {
    return mentions(T, Operand, Variable);
  });
}

Term atFirstTurn(Terms &T, Term Value) {
  constexpr unsigned Counters = HasTurn | HasSweep | HasEvery;
  if (!T[Value].has(Counters))
    return Value;
  const auto Rule = [&](Term Part) {
    const Node &N = T[Part];
    if (!N.has(Counters))
      return Part;
    if (N.Kind != TermKind::Symbol && N.Kind != TermKind::Every)
      return NoTerm;
    const Term Lowest = boundOf(T, Part, Side::Lowest);
    return Lowest == NoTerm ? Part : atFirstTurn(T, Lowest);
  };
  return T.remembered(Memoized::FirstTurn, Value, NoTerm,
                      [&] { return Substitution(T, Rule)(Value); });
}

} // namespace accthreadlint::domain
