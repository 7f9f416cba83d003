// A value that differs between paths is a decision diagram: a Choice among
// values that do not, by tests in one fixed order. A condition is such a value
// whose leaves are 0 and 1. The form is canonical, so `x || !x` is True.
#pragma once

#include "checker/domain/Terms.h"

namespace accthreadlint::domain {

/// The part of `choose` that looks at the tests.
Term chooseByTests(Terms &T, Term Condition, Term Then, Term Else);
/// \p Then where \p Condition holds, and \p Else where it does not.
inline Term choose(Terms &T, Term Condition, Term Then, Term Else) {
  if (Condition == True || Then == Else)
    return Then;
  if (Condition == False)
    return Else;
  return Then == True && Else == False
             ? Condition
             : chooseByTests(T, Condition, Then, Else);
}
/// The same, but under a Lost condition where the result might be huge.
Term chooseCheaply(Terms &T, Term Condition, Term Then, Term Else);
inline Term both(Terms &T, Term A, Term B) { return choose(T, A, B, False); }
inline Term either(Terms &T, Term A, Term B) { return choose(T, A, True, B); }
inline Term negate(Terms &T, Term A) { return choose(T, A, False, True); }

/// The condition that is one test.
Term conditionOf(Terms &T, Term Test);
/// A condition that nothing else says anything about.
Term freeCondition(Terms &T, SymbolKind Kind = SymbolKind::Unknown);
/// Compare values that are no Choice.
Term isEqual(Terms &T, Term A, Term B);
Term isLess(Terms &T, Term A, Term B);
/// Whether \p Value is not zero.
Term truth(Terms &T, Term Value);

/// A value that is \p Value wherever \p Known holds, with fewer tests.
Term given(Terms &T, Term Value, Term Known);
/// \p Value with each test that \p Decide knows the answer to taken that way.
Term decide(Terms &T, Term Value,
            llvm::function_ref<std::optional<bool>(Term)> Decide);
/// Whether \p Condition can hold, as far as comparisons of one polynomial with
/// several constants tell.
bool isSatisfiable(const Terms &T, Term Condition);

Term mapLeaves(Terms &T, Term Value, llvm::function_ref<Term(Term)> Map);
/// The condition under which \p Value is a leaf that \p Wanted accepts.
Term where(Terms &T, Term Value, llvm::function_ref<bool(Term)> Wanted);
/// Each once, in the order that they are met.
llvm::SmallVector<Term, 4> leavesOf(const Terms &T, Term Value);
llvm::SmallVector<Term, 4> testsOf(const Terms &T, Term Value);

struct Guarded {
  Term Value;
  Term Guard;
};
using GuardedList = llvm::SmallVector<Guarded, 6>;
/// The leaves of \p Value, each with the condition that selects it.
GuardedList alternatives(Terms &T, Term Value);

/// The symbols and unknown memory that the tests of \p Condition depend on.
llvm::SmallVector<Term, 4> unknownsOf(const Terms &T, Term Condition);

} // namespace accthreadlint::domain
