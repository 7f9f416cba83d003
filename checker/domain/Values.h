// Computes with values that may differ between paths, and joins them.
#pragma once

#include "checker/domain/Conditions.h"
#include "checker/ir/Expr.h"

namespace accthreadlint::domain {

Term compute(Terms &T, Opcode Code, Term A, Term B);
/// Applies \p Combine to each pair of leaves.
Term combine(Terms &T, Term A, Term B,
             llvm::function_ref<Term(Term, Term)> Combine);
/// \p Value if it is the same on all paths, and else an unknown.
Term single(Terms &T, Term Value);
/// The choice that `single` has made \p Value of, if any; else \p Value.
Term unsingled(Terms &T, Term Value);
/// Whether \p Value has so many parts that to rewrite it would be slow.
bool isLarge(const Terms &T, Term Value);

/// A set is False when it is empty. Its members are in order of id.
GuardedList membersOf(const Terms &T, Term Set);
/// Members that are listed twice hold if either guard does.
Term setOf(Terms &T, GuardedList Members);
Term mapGuards(Terms &T, Term Set, llvm::function_ref<Term(Term)> Map);

/// Where \p Value has too many tests, a number becomes an unknown, and anything
/// else the same leaves under Lost tests.
Term widen(Terms &T, Term Value);
/// As `choose`, but widened.
Term join(Terms &T, Term Condition, Term Then, Term Else);
Term joinSets(Terms &T, Term Condition, Term Then, Term Else);
/// The bits of a record's Number from this one on are flags that hold on all
/// paths if they do on one.
constexpr unsigned FirstStickyBit = 48;
/// \p Set with the flags that its records have in \p Other too.
Term withFlagsOf(Terms &T, Term Set, Term Other);
/// The same, but a long guard keeps only one way to hold, and a constant member
/// holds on all paths if it does on one.
Term joinClaims(Terms &T, Term Condition, Term Then, Term Else);
/// The guard of a claim whose own has grown too long.
Term forgottenGuard(Terms &T);
/// \p Condition, or a Lost one if it is too large.
Term bounded(Terms &T, Term Condition);
/// A few of the tests that \p Condition implies.
Term weakened(Terms &T, Term Condition);

/// Whether \p Condition holds for some outcome of the tests that \p Varies
/// accepts.
Term forSome(Terms &T, Term Condition, llvm::function_ref<bool(Term)> Varies);

} // namespace accthreadlint::domain
