#include "checker/domain/Conditions.h"

#include "checker/domain/Addresses.h"
#include "checker/domain/Polynomial.h"
#include "checker/support/Invariant.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace accthreadlint::domain {
namespace {

/// Later tests stand nearer the top, so adding one to a path costs one node.
Term topTest(const Terms &T, Term Value) {
  const Node &N = T[Value];
  return N.Kind == TermKind::Choice ? N[0] : NoTerm;
}

/// A value's first test and its two arms, which are the value if it has none.
struct Top {
  Top(const Terms &T, Term Value) : Whole(Value), Then(Value), Else(Value) {
    if (const Node &N = T[Value]; N.Kind == TermKind::Choice) {
      Test = N.First[0];
      Then = N.First[1];
      Else = N.First[2];
    }
  }

  /// The value where \p Latest holds, and where it does not.
  Term where(Term Latest) const { return Test == Latest ? Then : Whole; }
  Term unless(Term Latest) const { return Test == Latest ? Else : Whole; }

  Term Whole;
  Term Test = NoTerm;
  Term Then;
  Term Else;
};

Term node(Terms &T, Term Test, Term Then, Term Else) {
  return Then == Else ? Then : T.choice(Test, Then, Else);
}

void walk(const Terms &T, Term Value, llvm::SmallDenseSet<Term, 16> &Seen,
          llvm::function_ref<void(Term)> Visit) {
  if (!Seen.insert(Value).second)
    return;
  Visit(Value);
  if (const Node &N = T[Value]; N.Kind == TermKind::Choice) {
    walk(T, N[1], Seen, Visit);
    walk(T, N[2], Seen, Visit);
  }
}

using Rebuilt = llvm::SmallDenseMap<Term, Term, 16>;

Term mapLeaves(Terms &T, Term Value, llvm::function_ref<Term(Term)> Map,
               Rebuilt &Done) {
  if (const Term Known = Done.lookup(Value))
    return Known;
  const Node &N = T[Value];
  Term Result = NoTerm;
  if (N.Kind == TermKind::Choice) {
    const Term Then = mapLeaves(T, N[1], Map, Done);
    const Term Else = mapLeaves(T, N[2], Map, Done);
    Result = std::max(topTest(T, Then), topTest(T, Else)) < N[0]
                 ? node(T, N[0], Then, Else)
                 : chooseCheaply(T, conditionOf(T, N[0]), Then, Else);
  } else {
    Result = Map(Value);
  }
  return Done[Value] = Result;
}

Term decide(Terms &T, Term Value,
            llvm::function_ref<std::optional<bool>(Term)> Decide,
            Rebuilt &Done) {
  const Node &N = T[Value];
  if (N.Kind != TermKind::Choice)
    return Value;
  if (const Term Known = Done.lookup(Value))
    return Known;
  Term Result = NoTerm;
  if (const std::optional<bool> Holds = Decide(N[0])) {
    Result = decide(T, N[*Holds ? 1 : 2], Decide, Done);
  } else {
    const Term Then = decide(T, N[1], Decide, Done);
    Result = node(T, N[0], Then, decide(T, N[2], Decide, Done));
  }
  return Done[Value] = Result;
}

/// Searches for a path to True whose tests do not contradict each other. Where
/// the search would be long, the condition is taken to be satisfiable.
class PathSearch {
public:
  explicit PathSearch(const Terms &T) : T(T) {}

  bool reachesTrue(Term Condition) {
    const Node &N = T[Condition];
    if (N.Kind != TermKind::Choice)
      return Condition != False;
    if (Budget == 0)
      return true;
    --Budget;
    const Node &Test = T[N[0]];
    const bool Tracked =
        Test.Kind != TermKind::InRange && T.hasSeveralTests(Test[0]);
    for (const bool Holds : {true, false}) {
      const Term Next = N[Holds ? 1 : 2];
      if (Next == False)
        continue;
      if (Tracked)
        Taken.push_back({&Test, Holds});
      const bool Found = (!Tracked || isConsistent()) && reachesTrue(Next);
      if (Tracked)
        Taken.pop_back();
      if (Found)
        return true;
    }
    return false;
  }

private:
  /// Whether some number passes all tests of the last test's polynomial.
  bool isConsistent() const {
    const Term Polynomial = (*Taken.back().first)[0];
    int64_t Lowest = INT64_MIN;
    int64_t Highest = INT64_MAX;
    llvm::SmallVector<int64_t, 8> Excluded;
    for (const auto &[Test, Holds] : Taken) {
      if ((*Test)[0] != Polynomial)
        continue;
      const bool Equality = Test->Kind == TermKind::IsEqual;
      if (Equality && !Holds)
        Excluded.push_back(Test->Number);
      if (Equality == Holds)
        Lowest = std::max(Lowest, Test->Number);
      if (Holds)
        Highest = std::min(Highest, Test->Number - int{!Equality});
    }
    while (Lowest < Highest && llvm::is_contained(Excluded, Lowest))
      ++Lowest;
    return Lowest <= Highest && !llvm::is_contained(Excluded, Lowest);
  }

  const Terms &T;
  unsigned Budget = 96;
  llvm::SmallVector<std::pair<const Node *, bool>, 16> Taken;
};

/// Splits `A - B` into a polynomial with a positive first coefficient and no
/// common factor, and the rest: `A - B = Scale * Varying - Limit`.
struct Comparison {
  Comparison(Terms &T, Term A, Term B) {
    Polynomial P(T, A);
    P.add(T, B, -1);
    constexpr int64_t Largest = INT64_MAX / 4;
    Unknown = P.Overflowed || P.Constant < -Largest || P.Constant > Largest ||
              llvm::any_of(P.Monomials, [](const auto &Entry) {
                return Entry.second < -Largest;
              });
    if (Unknown)
      return;
    Limit = -std::exchange(P.Constant, 0);
    for (const auto &Entry : P.Monomials)
      Scale = std::gcd(Scale, Entry.second);
    if (Scale == 0)
      return;
    if (P.Monomials.front().second < 0)
      Scale = -Scale;
    for (auto &Entry : P.Monomials)
      Entry.second /= Scale;
    Varying = P.term(T);
  }

  bool Unknown = false;
  Term Varying = NoTerm;
  int64_t Scale = 0;
  int64_t Limit = 0;
};

Term isBelow(Terms &T, Term Varying, int64_t Limit) {
  if (constantBound(T, Varying, Side::Lowest) >= Limit)
    return False;
  if (constantBound(T, Varying, Side::Highest).value_or(Limit) < Limit)
    return True;
  return conditionOf(T, T.make(TermKind::IsLess, Varying, Limit));
}

void collectUnknowns(const Terms &T, Term Value,
                     llvm::SmallDenseSet<Term, 16> &Seen,
                     llvm::SmallVectorImpl<Term> &Into) {
  if (!Seen.insert(Value).second)
    return;
  const Node &N = T[Value];
  const bool Unknown = N.Kind == TermKind::Symbol ||
                       N.Kind == TermKind::Initial ||
                       N.Kind == TermKind::Member ||
                       (N.Kind == TermKind::Apply && !N.is(Builtin::Operator));
  if (!Unknown)
    for (const Term Operand : N.operands())
      collectUnknowns(T, Operand, Seen, Into);
  else
    Into.push_back(Value);
}

} // namespace

Term chooseByTests(Terms &T, Term Condition, Term Then, Term Else) {
  ACC_INVARIANT(T.kind(Condition) == TermKind::Choice && "not a condition");
  ACC_INVARIANT(Then != NoTerm && Else != NoTerm);
  const Top If(T, Condition);
  const Top First(T, Then);
  const Top Second(T, Else);
  const Term OfValues = std::max(First.Test, Second.Test);
  // Most conditions are one test, and a later one than those of the values.
  if (T[Condition].Tests == 1 && If.Test > OfValues)
    return If.Then == True ? T.choice(If.Test, Then, Else)
                           : T.choice(If.Test, Else, Then);
  if (const Term Known = T.cached(Condition, Then, Else))
    return Known;
  const Term Test = std::max(If.Test, OfValues);
  const Term Holds =
      choose(T, If.where(Test), First.where(Test), Second.where(Test));
  const Term Fails =
      choose(T, If.unless(Test), First.unless(Test), Second.unless(Test));
  const Term Result = node(T, Test, Holds, Fails);
  return T.cached(Condition, Then, Else) = Result;
}

Term chooseCheaply(Terms &T, Term Condition, Term Then, Term Else) {
  constexpr uint64_t MostCombinations = 512;
  const auto Ways = [&](Term Value) { return uint64_t{T[Value].Tests} + 1; };
  // The condition's tests go below later ones, where the values' then multiply.
  const bool Buried =
      T[Condition].Tests > 1 ||
      topTest(T, Condition) < std::max(topTest(T, Then), topTest(T, Else));
  if (Buried && Then != Else && T.kind(Condition) == TermKind::Choice &&
      T[Condition].Tests * Ways(Then) * Ways(Else) > MostCombinations)
    Condition = freeCondition(T, SymbolKind::Lost);
  return choose(T, Condition, Then, Else);
}

Term conditionOf(Terms &T, Term Test) { return node(T, Test, True, False); }

Term freeCondition(Terms &T, SymbolKind Kind) {
  return conditionOf(T, T.make(TermKind::IsEqual, T.symbol(Kind), 1));
}

static Term equality(Terms &T, Term A, Term B) {
  if (isKnownAddress(T, A) || isKnownAddress(T, B)) {
    if (A == Zero || B == Zero ||
        (T.kind(T.root(A)) == TermKind::Object &&
         T.kind(T.root(B)) == TermKind::Object && T.root(A) != T.root(B)) ||
        (T.kind(A) == TermKind::Callable && T.kind(B) == TermKind::Callable &&
         T[A].Number != T[B].Number))
      return False;
    if (baseOf(T, A) == baseOf(T, B))
      return isEqual(T, offsetOf(T, A), offsetOf(T, B));
  }
  const Comparison C(T, A, B);
  if (C.Unknown)
    return freeCondition(T);
  if (C.Scale == 0 || C.Limit % C.Scale != 0)
    return C.Scale == 0 && C.Limit == 0 ? True : False;
  const int64_t Value = C.Limit / C.Scale;
  const std::optional<int64_t> Lowest =
      constantBound(T, C.Varying, Side::Lowest);
  const std::optional<int64_t> Highest =
      constantBound(T, C.Varying, Side::Highest);
  if (Lowest > Value || Highest.value_or(Value) < Value)
    return False;
  if (Lowest == Value && Highest == Value)
    return True;
  return conditionOf(T, T.make(TermKind::IsEqual, C.Varying, Value));
}

static Term inequality(Terms &T, Term A, Term B) {
  if (baseOf(T, A) == baseOf(T, B) && A != B)
    return isLess(T, offsetOf(T, A), offsetOf(T, B));
  const Comparison C(T, A, B);
  if (C.Unknown)
    return freeCondition(T);
  if (C.Scale == 0)
    return C.Limit > 0 ? True : False;
  if (C.Scale > 0)
    return isBelow(T, C.Varying, llvm::divideCeilSigned(C.Limit, C.Scale));
  return negate(
      T, isBelow(T, C.Varying, llvm::divideFloorSigned(C.Limit, C.Scale) + 1));
}

Term isEqual(Terms &T, Term A, Term B) {
  if (A == B || (T.number(A) && T.number(B)))
    return A == B ? True : False;
  return T.remembered(Memoized::Equal, A, B, [&] { return equality(T, A, B); });
}

Term isLess(Terms &T, Term A, Term B) {
  return T.remembered(Memoized::Less, A, B,
                      [&] { return inequality(T, A, B); });
}

Term truth(Terms &T, Term Value) {
  return mapLeaves(
      T, Value, [&](Term Leaf) { return negate(T, isEqual(T, Leaf, Zero)); });
}

/// The "restrict" operator of Coudert and Madre.
Term given(Terms &T, Term Value, Term Known) {
  const Top Own(T, Value);
  if (Own.Test == NoTerm || Known == True || Known == False)
    return Value;
  if (const Term Done = T.cached(NoTerm, Value, Known))
    return Done;
  const Top Path(T, Known);
  const Term IfHolds = Path.where(Own.Test);
  const Term IfNot = Path.unless(Own.Test);
  Term Result = NoTerm;
  if (Path.Test > Own.Test) {
    Result = given(T, Value, either(T, Path.Then, Path.Else));
  } else if (IfHolds == False || IfNot == False) {
    Result = IfNot == False ? given(T, Own.Then, IfHolds)
                            : given(T, Own.Else, IfNot);
  } else {
    const Term Holds = given(T, Own.Then, IfHolds);
    Result = node(T, Own.Test, Holds, given(T, Own.Else, IfNot));
  }
  return T.cached(NoTerm, Value, Known) = Result;
}

Term decide(Terms &T, Term Value,
            llvm::function_ref<std::optional<bool>(Term)> Decide) {
  Rebuilt Done;
  return decide(T, Value, Decide, Done);
}

bool isSatisfiable(const Terms &T, Term Condition) {
  const Node &N = T[Condition];
  if ((N.Marks & Satisfiable) == 0 && PathSearch(T).reachesTrue(Condition))
    N.Marks |= Satisfiable;
  return (N.Marks & Satisfiable) != 0;
}

Term mapLeaves(Terms &T, Term Value, llvm::function_ref<Term(Term)> Map) {
  if (T.kind(Value) != TermKind::Choice)
    return Map(Value);
  Rebuilt Done;
  return mapLeaves(T, Value, Map, Done);
}

Term where(Terms &T, Term Value, llvm::function_ref<bool(Term)> Wanted) {
  return mapLeaves(T, Value,
                   [&](Term Leaf) { return Wanted(Leaf) ? True : False; });
}

llvm::SmallVector<Term, 4> leavesOf(const Terms &T, Term Value) {
  if (T.kind(Value) != TermKind::Choice)
    return {Value};
  llvm::SmallVector<Term, 4> Leaves;
  llvm::SmallDenseSet<Term, 16> Seen;
  walk(T, Value, Seen, [&](Term Part) {
    if (T.kind(Part) != TermKind::Choice)
      Leaves.push_back(Part);
  });
  return Leaves;
}

llvm::SmallVector<Term, 4> testsOf(const Terms &T, Term Value) {
  llvm::SmallVector<Term, 4> Tests;
  llvm::SmallDenseSet<Term, 16> Seen;
  walk(T, Value, Seen, [&](Term Part) {
    if (const Term Test = topTest(T, Part))
      Tests.push_back(Test);
  });
  llvm::sort(Tests);
  Tests.erase(llvm::unique(Tests), Tests.end());
  return Tests;
}

GuardedList alternatives(Terms &T, Term Value) {
  const Node &N = T[Value];
  if (N.Kind != TermKind::Choice)
    return {{Value, True}};
  GuardedList All;
  // Shared parts make a diagram small and its tree huge.
  if (N.Tests == UINT16_MAX || N.Tests > 4 * leavesOf(T, Value).size()) {
    for (const Term Leaf : leavesOf(T, Value))
      All.push_back(
          {Leaf, where(T, Value, [&](Term Other) { return Other == Leaf; })});
    return All;
  }
  llvm::SmallDenseMap<Term, size_t, 8> Position;
  GuardedList Open = {{Value, True}};
  while (!Open.empty()) {
    const auto [Part, Guard] = Open.pop_back_val();
    if (const Node &Inner = T[Part]; Inner.Kind == TermKind::Choice) {
      const Term Holds = conditionOf(T, Inner[0]);
      Open.push_back({Inner[2], both(T, Guard, negate(T, Holds))});
      Open.push_back({Inner[1], both(T, Guard, Holds)});
    } else if (const auto [At, IsNew] = Position.try_emplace(Part, All.size());
               IsNew) {
      All.push_back({Part, Guard});
    } else {
      All[At->second].Guard = either(T, All[At->second].Guard, Guard);
    }
  }
  return All;
}

llvm::SmallVector<Term, 4> unknownsOf(const Terms &T, Term Condition) {
  llvm::SmallVector<Term, 4> Unknowns;
  llvm::SmallDenseSet<Term, 16> Seen;
  for (const Term Test : testsOf(T, Condition))
    collectUnknowns(T, Test, Seen, Unknowns);
  return Unknowns;
}

} // namespace accthreadlint::domain
