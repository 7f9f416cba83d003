#include "checker/domain/Polynomial.h"

#include "checker/ir/Expr.h"
#include "checker/support/Invariant.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::domain {
namespace {

/// A product that is longer stays a product of two sums.
constexpr size_t MostMonomials = 24;
constexpr size_t HighestDegree = 8;
/// How many bounds, each of the last, are followed.
constexpr unsigned DeepestBound = 16;

using Factors = llvm::SmallVector<Term, 4>;

Factors factorsOf(const Terms &T, Term Monomial) {
  if (T.kind(Monomial) == TermKind::Product)
    return Factors(T[Monomial].operands());
  return {Monomial};
}

/// One, if there are no factors.
Term monomialOf(Terms &T, Factors &All) {
  llvm::sort(All);
  if (All.size() < 2)
    return All.empty() ? One : All.front();
  return T.make(TermKind::Product, All);
}

Term unevaluated(Terms &T, Opcode Code, Term A, Term B) {
  return T.apply(Builtin::Operator, {A, B}, static_cast<int64_t>(Code));
}

bool isOperator(const Node &N, Opcode Code) {
  return N.is(Builtin::Operator) && N.Number == static_cast<int64_t>(Code);
}

using Weights = llvm::SmallVector<std::pair<Term, double>, 4>;

/// Takes `n / 2` as half of `n`.
void weigh(Terms &T, Term Value, double Scale, Weights &Into,
           double &Constant) {
  const Polynomial P(T, Value);
  Constant += Scale * static_cast<double>(P.Constant);
  for (const auto &[Monomial, Coefficient] : P.Monomials) {
    const double Weight = Scale * static_cast<double>(Coefficient);
    Factors All = factorsOf(T, Monomial);
    const auto *Quotient = llvm::find_if(All, [&](Term Factor) {
      return isOperator(T[Factor], Opcode::Divide) &&
             T.number(T[Factor][1]).value_or(0) != 0;
    });
    if (Quotient != All.end()) {
      const Node &N = T[*Quotient];
      All.erase(Quotient);
      weigh(T, multiply(T, N[0], monomialOf(T, All)),
            Weight / static_cast<double>(T[N[1]].Number), Into, Constant);
      continue;
    }
    auto *Found = llvm::find_if(Into, [Wanted = Monomial](const auto &Entry) {
      return Entry.first == Wanted;
    });
    if (Found == Into.end())
      Into.emplace_back(Monomial, Weight);
    else
      Found->second += Weight;
  }
}

Term combined(Terms &T, Term A, Term B, int64_t Factor) {
  Polynomial Sum(T, A);
  Sum.add(T, B, Factor);
  return Sum.term(T);
}

bool outgrows(const Terms &T, Term Large, Term Small) {
  const Factors Many = factorsOf(T, Large);
  const Factors Few = factorsOf(T, Small);
  return T[Large].is(Builtin::Unbounded) ||
         (Many.size() > Few.size() && std::ranges::includes(Many, Few));
}

Term product(Terms &T, Term A, Term B) {
  const Polynomial Left(T, A);
  const Polynomial Right(T, B);
  if (Left.Monomials.size() * Right.Monomials.size() > MostMonomials)
    return unevaluated(T, Opcode::Multiply, std::min(A, B), std::max(A, B));
  Polynomial Result;
  Result.add(Left, Right.Constant);
  for (const auto &[Second, Factor] : Right.Monomials) {
    int64_t Coefficient = 0;
    Result.Overflowed |=
        __builtin_mul_overflow(Left.Constant, Factor, &Coefficient);
    Result.add(Second, Coefficient);
    for (const auto &[First, Own] : Left.Monomials) {
      Factors All = factorsOf(T, First);
      All.append(factorsOf(T, Second));
      if (All.size() > HighestDegree)
        return unevaluated(T, Opcode::Multiply, std::min(A, B), std::max(A, B));
      Result.Overflowed |= __builtin_mul_overflow(Own, Factor, &Coefficient);
      Result.add(monomialOf(T, All), Coefficient);
    }
  }
  return Result.term(T);
}

/// A record of the parts of a Linear, or False.
Term split(Terms &T, Term Value, Term Variable) {
  const Polynomial Whole(T, Value);
  Polynomial Factor;
  Polynomial Rest;
  Rest.Constant = Whole.Constant;
  for (const auto &[Monomial, Coefficient] : Whole.Monomials) {
    Factors All = factorsOf(T, Monomial);
    const auto Powers = llvm::count(All, Variable);
    if (Powers > 1)
      return False;
    llvm::erase(All, Variable);
    if (Powers == 0)
      Rest.add(Monomial, Coefficient);
    else
      Factor.add(monomialOf(T, All), Coefficient);
  }
  return T.make(TermKind::Record, {Factor.term(T), Rest.term(T)});
}

bool endsPositive(Terms &T, Term Value) {
  Weights All;
  double Constant = 0;
  weigh(T, Value, 1, All, Constant);
  llvm::erase_if(All, [](const auto &Entry) { return Entry.second == 0; });
  if (All.empty())
    return Constant > 0;
  return llvm::all_of(All, [&](const auto &Small) {
    return Small.second > 0 || llvm::any_of(All, [&](const auto &Large) {
             return Large.second > 0 && outgrows(T, Large.first, Small.first);
           });
  });
}

} // namespace

Polynomial::Polynomial(const Terms &T, Term Value) {
  const Node &N = T[Value];
  ACC_INVARIANT(N.Kind != TermKind::Choice && N.Kind != TermKind::None);
  if (N.Kind != TermKind::Constant && N.Kind != TermKind::Sum) {
    Monomials.emplace_back(Value, 1);
    return;
  }
  Constant = N.Number;
  Monomials.resize_for_overwrite(N.Count / 2);
  for (const Term *Part = N.First; auto &[Monomial, Coefficient] : Monomials) {
    Coefficient = T[*Part++].Number;
    Monomial = *Part++;
  }
}

void Polynomial::add(Term Monomial, int64_t Coefficient) {
  if (Monomial == One) {
    Overflowed |= __builtin_add_overflow(Constant, Coefficient, &Constant);
    return;
  }
  auto *At = llvm::partition_point(
      Monomials, [&](const auto &Entry) { return Entry.first < Monomial; });
  if (At == Monomials.end() || At->first != Monomial)
    At = Monomials.insert(At, {Monomial, 0});
  Overflowed |= __builtin_add_overflow(At->second, Coefficient, &At->second);
  if (At->second == 0)
    Monomials.erase(At);
}

void Polynomial::add(const Polynomial &Other, int64_t Factor) {
  const auto Scaled = [&](int64_t Value) {
    Overflowed |= __builtin_mul_overflow(Value, Factor, &Value);
    return Value;
  };
  add(One, Scaled(Other.Constant));
  for (const auto &[Monomial, Coefficient] : Other.Monomials)
    add(Monomial, Scaled(Coefficient));
}

void Polynomial::add(const Terms &T, Term Value, int64_t Factor) {
  const TermKind Kind = T.kind(Value);
  ACC_INVARIANT(Kind != TermKind::Choice && Kind != TermKind::None);
  if (Kind == TermKind::Constant || Kind == TermKind::Sum)
    add(Polynomial(T, Value), Factor);
  else
    add(Value, Factor);
}

int64_t Polynomial::coefficientOf(Term Monomial) const {
  for (const auto &[Own, Coefficient] : Monomials)
    if (Own == Monomial)
      return Coefficient;
  return 0;
}

Polynomial Polynomial::over(Terms &T, Term Monomial) const {
  if (Monomial == One)
    return *this;
  const Factors Divisor = factorsOf(T, Monomial);
  Polynomial Quotient;
  for (const auto &[Own, Coefficient] : Monomials) {
    const Factors All = factorsOf(T, Own);
    Factors Left;
    std::ranges::set_difference(All, Divisor, std::back_inserter(Left));
    if (Left.size() + Divisor.size() == All.size())
      Quotient.add(monomialOf(T, Left), Coefficient);
  }
  return Quotient;
}

Term Polynomial::term(Terms &T) const {
  if (Overflowed || Monomials.size() > 2 * MostMonomials)
    return T.symbol();
  if (Monomials.empty())
    return T.constant(Constant);
  if (Constant == 0 && Monomials.size() == 1 && Monomials[0].second == 1)
    return Monomials[0].first;
  llvm::SmallVector<Term, 8> Operands;
  for (const auto &[Monomial, Coefficient] : Monomials)
    Operands.append({T.constant(Coefficient), Monomial});
  return T.make(TermKind::Sum, Operands, Constant);
}

Term add(Terms &T, Term A, Term B) {
  if (A == Zero || B == Zero)
    return A == Zero ? B : A;
  return T.remembered(Memoized::Sum, A, B,
                      [&] { return combined(T, A, B, 1); });
}

Term subtract(Terms &T, Term A, Term B) {
  if (B == Zero || A == B)
    return A == B ? Zero : A;
  return T.remembered(Memoized::Difference, A, B,
                      [&] { return combined(T, A, B, -1); });
}

Term multiply(Terms &T, Term A, Term B) {
  if (A == One || B == One)
    return A == One ? B : A;
  return T.remembered(Memoized::Product, A, B,
                      [&] { return product(T, A, B); });
}

Term divideExactly(Terms &T, Term Value, int64_t Divisor) {
  if (Divisor == 1 || Divisor == -1)
    return Divisor == 1 ? Value : subtract(T, Zero, Value);
  Polynomial P(T, Value);
  const auto Divides = [&](int64_t &Part) {
    const bool Exact = Part % Divisor == 0;
    Part /= Divisor;
    return Exact;
  };
  if (Divisor == 0 || !Divides(P.Constant) ||
      !llvm::all_of(llvm::make_second_range(P.Monomials), Divides))
    return NoTerm;
  return P.term(T);
}

Term divide(Terms &T, Term A, Term B) {
  if (A == Zero || A == B)
    return A == Zero ? Zero : One;
  if (const std::optional<int64_t> Divisor = T.number(B)) {
    if (const std::optional<int64_t> Known = T.number(A))
      if (const auto Quotient = fold(Opcode::Divide, *Known, *Divisor))
        return T.constant(*Quotient);
    if (const Term Exact = divideExactly(T, A, *Divisor))
      return Exact;
  }
  return unevaluated(T, Opcode::Divide, A, B);
}

Term remainder(Terms &T, Term A, Term B) {
  if (A == Zero || A == B)
    return Zero;
  if (const std::optional<int64_t> Divisor = T.number(B)) {
    if (const std::optional<int64_t> Known = T.number(A))
      if (const auto Left = fold(Opcode::Remainder, *Known, *Divisor))
        return T.constant(*Left);
    if (divideExactly(T, A, *Divisor) != NoTerm)
      return Zero;
  }
  if (constantBound(T, A, Side::Lowest) >= 0 &&
      constantBound(T, subtract(T, B, A), Side::Lowest) > 0)
    return A;
  return unevaluated(T, Opcode::Remainder, A, B);
}

std::optional<Linear> linearIn(Terms &T, Term Value, Term Variable) {
  if (Value < Variable)
    return Linear{Zero, Value};
  const Term Parts = T.remembered(Memoized::Linear, Value, Variable,
                                  [&] { return split(T, Value, Variable); });
  if (Parts == False)
    return std::nullopt;
  return Linear{T[Parts][0], T[Parts][1]};
}

Term boundOf(Terms &T, Term Variable, Side Which) {
  const Node &N = T[Variable];
  if (N.Kind == TermKind::Symbol || N.Kind == TermKind::Every)
    return N.Count == 0 ? NoTerm : N[Which == Side::Lowest ? 0 : 1];
  // Programs do not take the remainder of what may be negative.
  if (isOperator(N, Opcode::Remainder))
    return Which == Side::Lowest ? Zero : subtract(T, N[1], One);
  return NoTerm;
}

Term extreme(Terms &T, Term Value, Side Which,
             llvm::function_ref<bool(Term)> Wanted) {
  for (unsigned Round = 0; Round < DeepestBound; ++Round) {
    // A bound names only older variables, so the newest goes first.
    Term Variable = NoTerm;
    for (const auto &Entry : Polynomial(T, Value).Monomials)
      for (const Term Factor : factorsOf(T, Entry.first))
        if (Factor > Variable && Wanted(Factor))
          Variable = Factor;
    if (Variable == NoTerm)
      return Value;
    const std::optional<Linear> Parts = linearIn(T, Value, Variable);
    if (!Parts)
      return NoTerm;
    // A step such as `last - first + 1` is a length.
    const bool Rises = !isPositive(T, subtract(T, Zero, Parts->Factor));
    const Term Bound = boundOf(
        T, Variable,
        Rises == (Which == Side::Lowest) ? Side::Lowest : Side::Highest);
    if (Bound == NoTerm)
      return NoTerm;
    Value = add(T, multiply(T, Parts->Factor, Bound), Parts->Rest);
  }
  return NoTerm;
}

std::optional<int64_t> constantBound(Terms &T, Term Value, Side Which) {
  Polynomial P(T, Value);
  for (unsigned Round = 0; Round < DeepestBound && !P.Monomials.empty();
       ++Round) {
    // What is unbounded may still cancel against the bound of something else.
    auto Last = llvm::find_if(llvm::reverse(P.Monomials), [&](auto &Entry) {
      return boundOf(T, Entry.first, Side::Lowest) != NoTerm ||
             boundOf(T, Entry.first, Side::Highest) != NoTerm;
    });
    if (Last == P.Monomials.rend())
      return std::nullopt;
    const auto [Variable, Coefficient] = *Last;
    const Term Bound =
        boundOf(T, Variable,
                (Coefficient > 0) == (Which == Side::Lowest) ? Side::Lowest
                                                             : Side::Highest);
    if (Bound == NoTerm)
      return std::nullopt;
    P.Monomials.erase(std::next(Last).base());
    P.add(T, Bound, Coefficient);
  }
  if (P.Overflowed || !P.Monomials.empty())
    return std::nullopt;
  return P.Constant;
}

bool isPositive(Terms &T, Term Value) {
  if (const std::optional<int64_t> Known = T.number(Value))
    return *Known > 0;
  return T.remembered(Memoized::Positive, Value, NoTerm, [&] {
    return endsPositive(T, Value) ? True : False;
  }) == True;
}

} // namespace accthreadlint::domain
