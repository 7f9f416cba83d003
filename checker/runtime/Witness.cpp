#include "checker/runtime/Witness.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::runtime {
namespace {

bool shareUnknown(const Terms &T, Term A, Term B) {
  const auto Own = unknownsOf(T, A);
  return llvm::any_of(unknownsOf(T, B), [&](Term Unknown) {
    return llvm::is_contained(Own, Unknown);
  });
}

bool testsTurn(const Terms &T, Term Condition) {
  return T[Condition].has(HasTurn | HasElected) &&
         llvm::any_of(unknownsOf(T, Condition), [&](Term Unknown) {
           return T.kind(Unknown) == TermKind::Symbol &&
                  T[Unknown].has(HasTurn | HasElected);
         });
}

/// Whether \p Fault needs a value to be none of several that are tested for.
/// The program may well have no other.
bool needsUnlistedValue(Terms &T, Term Fault) {
  llvm::SmallDenseSet<Term, 4> Tested;
  return llvm::any_of(testsOf(T, Fault), [&](Term Test) {
    return T.kind(Test) == TermKind::IsEqual &&
           !isSatisfiable(T, both(T, Fault, conditionOf(T, Test))) &&
           !Tested.insert(T[Test][0]).second;
  });
}

/// Whether the conditions of the cause, the cure and the use can be related.
bool isUnderstood(Machine &M, const Suspicion &S, Term Known) {
  Terms &T = M.T;
  const Term Use = given(T, Known, M.knownAt(S.Cause));
  if (S.OfPointer && isSwitched(M, S.Cause))
    return false;
  // What the path has forgotten may rule the fault out.
  if (T[Known].has(HasLost) && given(T, S.Fault, Known) != True)
    return false;
  if (!M.possible(S.Cured))
    return !T[S.Fault].has(HasLost) || Use == True || S.OfPointer;
  const Term Caused = given(T, either(T, S.Fault, S.Cured), Known);
  const Term Cure = given(T, given(T, S.Cured, Known), Caused);
  if (T[Cure].has(HasLost) || (!S.OfPointer && testsTurn(T, Cure)))
    return false;
  return (Use == True && Caused == True) || shareUnknown(T, Cure, Use) ||
         shareUnknown(T, Cure, Caused);
}

/// That the kernels whose `if` clauses \p Fault tests run on the device; True
/// if the fault cannot then hold.
Term whenOffloading(Machine &M, Term Fault) {
  if (M.Offloading.empty())
    return True;
  Terms &T = M.T;
  Term Offloads = True;
  for (const Term Test : testsOf(T, Fault))
    if (const Term Own = M.Offloading.lookup(Test))
      Offloads = both(T, Offloads, Own);
  return Offloads != True && M.possible(both(T, Fault, Offloads)) ? Offloads
                                                                  : True;
}

} // namespace

void noteOffloading(Machine &M, Term Condition) {
  Terms &T = M.T;
  for (const Term Test : testsOf(T, Condition)) {
    const Term Holds = conditionOf(T, Test);
    for (const Term Outcome : {Holds, negate(T, Holds)})
      if (both(T, Condition, Outcome) == Condition)
        M.Offloading.try_emplace(Test, Outcome);
  }
}

Term ordinarily(Terms &T, Term Value) {
  if (!T[Value].has(HasUnlikely))
    return Value;
  return decide(T, Value, [&](Term Test) {
    return T[T[Test][0]].is(SymbolKind::Unlikely) ? std::optional(false)
                                                  : std::nullopt;
  });
}

bool isSwitched(Machine &M, Term Cause) {
  const Terms &T = M.T;
  return llvm::any_of(
      testsOf(T, given(M.T, M.known(), M.knownAt(Cause))), [&](Term Test) {
        return T.kind(Test) == TermKind::IsEqual && T[Test].Number == 0 &&
               T.kind(T[Test][0]) == TermKind::Initial;
      });
}

Verdict judge(Machine &M, Suspicion S) {
  Terms &T = M.T;
  if (S.Fault == False)
    return Verdict::Silent;
  const llvm::SaveAndRestore OnDevice(
      M.Assumed, both(T, M.Assumed, whenOffloading(M, S.Fault)));
  Term Known = ordinarily(T, M.known());
  if (Known == False && !S.OfPointer)
    return Verdict::Silent;
  if (Known == False) {
    Known = M.known();
  } else {
    S.Fault = ordinarily(T, S.Fault);
    S.Cured = ordinarily(T, S.Cured);
  }
  if (!M.possible(S.Fault))
    return Verdict::Silent;
  M.restrictReplay();
  const Term Open = given(T, S.Fault, Known);
  const auto Free = unknownsOf(T, Open);
  const bool Tenuous =
      S.MostConditions &&
      (Free.size() > *S.MostConditions || needsUnlistedValue(T, Open) ||
       llvm::any_of(Free, [&](Term Unknown) {
         return (T[Unknown].Marks & Opaque) != 0;
       }));
  if (Tenuous || !isUnderstood(M, S, Known)) {
    M.Seen.Doubts.try_emplace(M.At, S.What);
    return Verdict::Silent;
  }
  return Free.size() > 1 ? Verdict::Possible : Verdict::Certain;
}

} // namespace accthreadlint::runtime
