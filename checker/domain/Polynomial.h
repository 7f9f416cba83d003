// Integers as polynomials over symbols, and what their bounds say about them.
// No operand here may be a Choice.
#pragma once

#include "checker/domain/Terms.h"

namespace accthreadlint::domain {

struct Polynomial {
  Polynomial() = default;
  Polynomial(const Terms &T, Term Value);

  void add(Term Monomial, int64_t Coefficient);
  void add(const Polynomial &Other, int64_t Factor);
  void add(const Terms &T, Term Value, int64_t Factor);
  /// An unknown, if a number has overflowed.
  Term term(Terms &T) const;
  int64_t coefficientOf(Term Monomial) const;
  /// The parts that \p Monomial divides, divided by it.
  Polynomial over(Terms &T, Term Monomial) const;

  int64_t Constant = 0;
  /// In order of id, each with a coefficient that is not zero.
  llvm::SmallVector<std::pair<Term, int64_t>, 4> Monomials;
  bool Overflowed = false;
};

Term add(Terms &T, Term A, Term B);
Term subtract(Terms &T, Term A, Term B);
Term multiply(Terms &T, Term A, Term B);
Term divide(Terms &T, Term A, Term B);
Term remainder(Terms &T, Term A, Term B);
/// NoTerm unless \p Divisor divides every coefficient.
Term divideExactly(Terms &T, Term Value, int64_t Divisor);

/// Writes \p Value as `Factor * Variable + Rest`, where neither has the
/// variable as a factor. Nothing if it is not linear in the variable.
struct Linear {
  Term Factor;
  Term Rest;
};
std::optional<Linear> linearIn(Terms &T, Term Value, Term Variable);

enum class Side : uint8_t { Lowest, Highest };

/// The bound of a symbol, a remainder or an Every; NoTerm if it has none.
Term boundOf(Terms &T, Term Variable, Side Which);
/// Replaces each variable that \p Wanted accepts by the bound that takes
/// \p Value furthest to that side. NoTerm if one lacks that bound.
Term extreme(Terms &T, Term Value, Side Which,
             llvm::function_ref<bool(Term)> Wanted);
/// A number that \p Value never passes.
std::optional<int64_t> constantBound(Terms &T, Term Value, Side Which);

/// Whether \p Value is above zero once all its symbols are large. Unrelated
/// symbols never compare, so `n - m` is not.
bool isPositive(Terms &T, Term Value);

} // namespace accthreadlint::domain
