// Replaces parts of terms, and brings the results back to their normal forms.
#pragma once

#include "checker/domain/Terms.h"

namespace accthreadlint::domain {

class Substitution {
public:
  /// Gives a term's replacement, which may be the term itself, or NoTerm to
  /// have its operands replaced.
  using Rule = llvm::function_ref<Term(Term)>;

  /// \p Replace must outlive this.
  Substitution(Terms &T, Rule Replace) : T(T), Replace(Replace) {}

  Term operator()(Term Value);

private:
  Term rebuild(Term Value);
  Term rebuildTest(const Node &Test);

  Terms &T;
  Rule Replace;
  llvm::SmallDenseMap<Term, Term, 32> Done;
};

Term replace(Terms &T, Term Value, Term Variable, Term By);
bool mentions(const Terms &T, Term Value, Term Variable);
/// \p Value in the earliest turn that each of its counters stands for.
Term atFirstTurn(Terms &T, Term Value);

} // namespace accthreadlint::domain
