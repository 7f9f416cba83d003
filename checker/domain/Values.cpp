#include "checker/domain/Values.h"

#include "checker/domain/Addresses.h"
#include "checker/domain/Polynomial.h"
#include "checker/support/Invariant.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace accthreadlint::domain {
namespace {

/// A value keeps its conditions while it has no more tests than this, and two
/// more for each leaf.
constexpr unsigned MostTests = 32;
/// The same for a choice among three or more numbers or unknowns.
constexpr unsigned MostTestsOfNumber = 8;
/// How many unknowns such a value may choose among.
constexpr unsigned MostUnknowns = 4;

bool isMovable(const Terms &T, Term Value) {
  return T.kind(Value) == TermKind::DeviceAddress ||
         (isKnownAddress(T, Value) && T.kind(Value) != TermKind::Callable);
}

Term computeLeaves(Terms &T, Opcode Code, Term A, Term B) {
  const std::optional<int64_t> Left = T.number(A);
  const std::optional<int64_t> Right = T.number(B);
  if (Left && Right) {
    const std::optional<int64_t> Folded = fold(Code, *Left, *Right);
    return Folded ? T.constant(*Folded) : T.symbol();
  }
  switch (Code) {
  case Opcode::Add:
    if (isMovable(T, B))
      std::swap(A, B);
    return isMovable(T, A) ? offsetBy(T, A, B) : add(T, A, B);
  case Opcode::Subtract:
    return isMovable(T, A) && !isMovable(T, B)
               ? offsetBy(T, A, subtract(T, Zero, B))
               : subtract(T, A, B);
  case Opcode::Multiply:
    return multiply(T, A, B);
  case Opcode::Divide:
    return divide(T, A, B);
  case Opcode::Remainder:
    return remainder(T, A, B);
  case Opcode::Equal:
    return isEqual(T, A, B);
  case Opcode::Less:
    return isLess(T, A, B);
  case Opcode::ShiftLeft:
  case Opcode::ShiftRight:
    if (const auto Power = fold(Opcode::ShiftLeft, 1, Right.value_or(-1)))
      return Code == Opcode::ShiftLeft ? multiply(T, A, T.constant(*Power))
                                       : divide(T, A, T.constant(*Power));
    break;
  case Opcode::BitAnd:
    // Rounding an address leaves it in its object.
    if (isMovable(T, A))
      return offsetBy(T, A, T.symbol());
    if (Right == 1)
      return remainder(T, A, T.constant(2));
    break;
  default:
    break;
  }
  return T.apply(Builtin::Operator, {A, B}, static_cast<int64_t>(Code));
}

/// Whether nothing is known of \p Leaf but its name.
bool isVague(const Terms &T, Term Leaf) {
  const TermKind Kind = T.kind(T.root(Leaf));
  return Kind != TermKind::Constant && Kind != TermKind::Record &&
         Kind != TermKind::Trace && Kind != TermKind::Callable &&
         T.kind(Leaf) != TermKind::DeviceAddress &&
         !T[Leaf].is(Builtin::QueueStream) &&
         (objectOf(T, Leaf) == NoTerm || isMarked(T, Leaf, Plain));
}

Term forgotten(Terms &T, llvm::ArrayRef<Term> Leaves) {
  for (const Term Leaf : Leaves)
    markObject(T, Leaf, Escaped);
  return T.symbol();
}

/// Each unknown leaf of an operand would get a test or a sum of its own.
Term asOperand(Terms &T, Term Value) {
  return T[Value].Tests >= MostUnknowns &&
                 llvm::count_if(leavesOf(T, Value),
                                [&](Term Leaf) { return isVague(T, Leaf); }) >
                     MostUnknowns
             ? single(T, Value)
             : Value;
}

/// A cursor that may be at many places in one array is at an unknown one.
Term withFewPlaces(Terms &T, Term Value, llvm::ArrayRef<Term> Leaves) {
  llvm::SmallDenseMap<Term, unsigned, 4> Places;
  llvm::SmallDenseMap<Term, Term, 2> Anywhere;
  for (const Term Leaf : Leaves)
    if (T.kind(Leaf) == TermKind::Element &&
        ++Places[baseOf(T, Leaf)] == MostUnknowns + 1)
      Anywhere[baseOf(T, Leaf)] = offsetBy(T, baseOf(T, Leaf), T.symbol());
  if (Anywhere.empty())
    return Value;
  return mapLeaves(T, Value, [&](Term Leaf) {
    const Term Moved = Anywhere.lookup(baseOf(T, Leaf));
    return Moved == NoTerm ? Leaf : Moved;
  });
}

/// A balanced tree whose levels each share one test.
Term anyOf(Terms &T, llvm::ArrayRef<Term> Leaves, llvm::ArrayRef<Term> Levels) {
  if (Leaves.size() == 1)
    return Leaves.front();
  const size_t Half = Leaves.size() / 2;
  const Term First = anyOf(T, Leaves.take_front(Half), Levels.drop_back());
  return choose(T, Levels.back(), First,
                anyOf(T, Leaves.drop_front(Half), Levels.drop_back()));
}

uint64_t magnitude(int64_t Value) {
  return Value < 0 ? -static_cast<uint64_t>(Value) : Value;
}

/// Takes the constant and the factor that its leaves share out of a choice of
/// sizes. Then `n`, `n + 1` and `8 * n` are about one unknown.
Term factored(Terms &T, Term Choice) {
  const llvm::SmallVector<Term, 4> Leaves = leavesOf(T, Choice);
  const auto *First =
      llvm::find_if(Leaves, [&](Term Leaf) { return !T.number(Leaf); });
  if (First == Leaves.end() ||
      T[Choice].has(HasTurn | HasSweep | HasEvery | HasIndex) ||
      llvm::any_of(Leaves, [&](Term Leaf) { return isKnownAddress(T, Leaf); }))
    return T.apply(Builtin::Pure, Choice);
  const Term Offset = T.constant(Polynomial(T, *First).Constant);
  uint64_t Factor = 0;
  for (const Term Leaf : Leaves) {
    const Polynomial Rest(T, subtract(T, Leaf, Offset));
    Factor = std::gcd(Factor, magnitude(Rest.Constant));
    for (const int64_t Coefficient : llvm::make_second_range(Rest.Monomials))
      Factor = std::gcd(Factor, magnitude(Coefficient));
  }
  const int64_t Scale = Factor > INT64_MAX ? 1 : static_cast<int64_t>(Factor);
  const Term Core = mapLeaves(T, Choice, [&](Term Leaf) {
    return divideExactly(T, subtract(T, Leaf, Offset), Scale);
  });
  return add(T, multiply(T, T.apply(Builtin::Pure, Core), T.constant(Scale)),
             Offset);
}

/// \p Condition if it is short, and else one short way for it to hold, or a
/// Lost condition.
Term strengthened(Terms &T, Term Condition) {
  constexpr unsigned MostKept = 4;
  if (T[Condition].has(HasLost))
    return forgottenGuard(T);
  if (T[Condition].Tests <= MostKept)
    return Condition;
  Term Way = True;
  while (T.kind(Condition) == TermKind::Choice) {
    const Node &N = T[Condition];
    const bool Holds =
        N[2] == False || (N[1] != False && T[N[1]].Tests <= T[N[2]].Tests);
    const Term Test = conditionOf(T, N[0]);
    Way = both(T, Way, Holds ? Test : negate(T, Test));
    Condition = N[Holds ? 1 : 2];
  }
  return T[Way].Tests <= MostKept ? Way : forgottenGuard(T);
}

/// \p Joined gives a member's guard from those that it has in each set.
GuardedList merged(const Terms &T, Term Then, Term Else,
                   llvm::function_ref<Term(Term, Term, Term)> Joined) {
  const GuardedList First = membersOf(T, Then);
  const GuardedList Second = membersOf(T, Else);
  GuardedList All;
  for (const Guarded *A = First.begin(), *B = Second.begin();
       A != First.end() || B != Second.end();) {
    const Term Member = A == First.end()    ? B->Value
                        : B == Second.end() ? A->Value
                                            : std::min(A->Value, B->Value);
    const Term Left =
        A != First.end() && A->Value == Member ? (A++)->Guard : False;
    const Term Right =
        B != Second.end() && B->Value == Member ? (B++)->Guard : False;
    All.push_back({Member, Joined(Member, Left, Right)});
  }
  return All;
}

} // namespace

Term widen(Terms &T, Term Value) {
  if (T[Value].Tests <= MostUnknowns)
    return Value;
  llvm::SmallVector<Term, 4> Leaves = leavesOf(T, Value);
  if (const Term Fewer = withFewPlaces(T, Value, Leaves); Fewer != Value) {
    Value = Fewer;
    Leaves = leavesOf(T, Value);
  }
  if (T[Value].Tests <= MostTestsOfNumber)
    return Value;
  const auto IsVague = [&](Term Leaf) { return isVague(T, Leaf); };
  const auto Vague =
      llvm::to_vector<4>(llvm::make_filter_range(Leaves, IsVague));
  if (Leaves.size() > 2 && llvm::all_of(Leaves, [&](Term Leaf) {
        return T.number(Leaf) ||
               (IsVague(Leaf) &&
                (Vague.size() > MostUnknowns || objectOf(T, Leaf) == NoTerm));
      }))
    return forgotten(T, Vague);
  // Many unknowns say no more than one.
  if (Vague.size() > MostUnknowns) {
    llvm::erase_if(Leaves, IsVague);
    Leaves.push_back(forgotten(T, Vague));
  } else if (T[Value].Tests <= MostTests + (2 * Leaves.size())) {
    return Value;
  }
  llvm::SmallVector<Term> Levels;
  while ((size_t{1} << Levels.size()) < Leaves.size())
    Levels.push_back(freeCondition(T, SymbolKind::Lost));
  return anyOf(T, Leaves, Levels);
}

Term combine(Terms &T, Term A, Term B,
             llvm::function_ref<Term(Term, Term)> Combine) {
  if (T[A].Tests == 0 && T[B].Tests == 0)
    return Combine(A, B);
  return widen(T, mapLeaves(T, A, [&](Term Left) {
                 return mapLeaves(
                     T, B, [&](Term Right) { return Combine(Left, Right); });
               }));
}

Term compute(Terms &T, Opcode Code, Term A, Term B) {
  A = asOperand(T, A);
  B = asOperand(T, B);
  if (Code == Opcode::And || Code == Opcode::Or) {
    const Term Left = truth(T, A);
    const Term Right = truth(T, B);
    return bounded(T, Code == Opcode::And ? both(T, Left, Right)
                                          : either(T, Left, Right));
  }
  if (unsigned{T[A].Tests} * T[B].Tests > MostTests)
    return Code == Opcode::Multiply ? multiply(T, single(T, A), single(T, B))
                                    : T.symbol();
  return combine(T, A, B, [&](Term Left, Term Right) {
    return computeLeaves(T, Code, Left, Right);
  });
}

Term unsingled(Terms &T, Term Value) {
  if (T.kind(Value) == TermKind::Choice)
    return Value;
  const Polynomial Whole(T, Value);
  if (Whole.Monomials.size() != 1)
    return Value;
  const auto [Unknown, Factor] = Whole.Monomials.front();
  const Node &N = T[Unknown];
  if (!N.is(Builtin::Pure) || N.Count != 1)
    return Value;
  return mapLeaves(T, N[0], [&, Factor = Factor](Term Leaf) {
    return add(T, multiply(T, Leaf, T.constant(Factor)),
               T.constant(Whole.Constant));
  });
}

bool isLarge(const Terms &T, Term Value) {
  constexpr size_t MostParts = 96;
  llvm::SmallDenseSet<Term, 32> Seen;
  llvm::SmallVector<Term, 32> Open = {Value};
  while (!Open.empty() && Seen.size() <= MostParts) {
    const Term Part = Open.pop_back_val();
    const Node &N = T[Part];
    if (N.Count != 0 && N.Kind != TermKind::Symbol &&
        N.Kind != TermKind::Trace && Seen.insert(Part).second)
      llvm::append_range(Open, N.operands());
  }
  return Seen.size() > MostParts;
}

Term single(Terms &T, Term Value) {
  if (T.kind(Value) != TermKind::Choice)
    return Value;
  // The same choice must give the same unknown: two sections may share it.
  const Term Unknown = T.remembered(Memoized::Single, Value, NoTerm, [&] {
    return isLarge(T, Value) ? Value : factored(T, Value);
  });
  return Unknown == Value ? T.symbol() : Unknown;
}

Term bounded(Terms &T, Term Condition) {
  return T[Condition].Tests > MostTests ? freeCondition(T, SymbolKind::Lost)
                                        : Condition;
}

static Term impliedTests(Terms &T, Term Condition) {
  llvm::SmallVector<Term, 64> Implied;
  while (T.kind(Condition) == TermKind::Choice) {
    const Node &N = T[Condition];
    if (N[1] == False || N[2] == False)
      Implied.push_back(choose(T, conditionOf(T, N[0]),
                               N[1] == False ? False : True,
                               N[2] == False ? False : True));
    Condition = either(T, N[1], N[2]);
  }
  // The oldest are those of the statements around, and the newest the nearest.
  constexpr size_t Kept = 7;
  if (Implied.size() > 2 * Kept)
    Implied.erase(Implied.begin() + Kept, Implied.end() - Kept);
  Term All = True;
  for (const Term Literal : llvm::reverse(Implied))
    All = both(T, All, Literal);
  return All;
}

Term weakened(Terms &T, Term Condition) {
  return T.remembered(Memoized::Weakened, Condition, NoTerm,
                      [&] { return impliedTests(T, Condition); });
}

Term forSome(Terms &T, Term Condition, llvm::function_ref<bool(Term)> Varies) {
  if (T.kind(Condition) != TermKind::Choice)
    return Condition;
  for (const Term Test : testsOf(T, Condition)) {
    if (!Varies(Test))
      continue;
    const auto Taken = [&](bool Holds) {
      return decide(T, Condition, [&](Term Other) {
        return Other == Test ? std::optional(Holds) : std::nullopt;
      });
    };
    Condition = either(T, Taken(true), Taken(false));
  }
  return Condition;
}

GuardedList membersOf(const Terms &T, Term Set) {
  const Node &N = T[Set];
  ACC_INVARIANT((Set == False || N.Kind == TermKind::Set) && "not a set");
  GuardedList Members;
  Members.resize_for_overwrite(N.Count / 2);
  for (const Term *Part = N.First; Guarded &Member : Members)
    Member = {*Part++, *Part++};
  return Members;
}

Term setOf(Terms &T, GuardedList Members) {
  const auto ById = [](Guarded A, Guarded B) { return A.Value < B.Value; };
  if (!llvm::is_sorted(Members, ById))
    llvm::sort(Members, ById);
  llvm::SmallVector<Term, 8> Operands;
  for (const auto &[Member, Guard] : Members) {
    if (!Operands.empty() && Operands.end()[-2] == Member)
      Operands.back() = either(T, Operands.back(), Guard);
    else if (Guard != False)
      Operands.append({Member, Guard});
  }
  return Operands.empty() ? False : T.make(TermKind::Set, Operands);
}

Term mapGuards(Terms &T, Term Set, llvm::function_ref<Term(Term)> Map) {
  GuardedList Members = membersOf(T, Set);
  bool Changed = false;
  for (Guarded &Member : Members)
    if (const Term Guard = Map(Member.Guard); Guard != Member.Guard) {
      Member.Guard = Guard;
      Changed = true;
    }
  return Changed ? setOf(T, std::move(Members)) : Set;
}

Term join(Terms &T, Term Condition, Term Then, Term Else) {
  return widen(T, chooseCheaply(T, Condition, Then, Else));
}

Term joinSets(Terms &T, Term Condition, Term Then, Term Else) {
  if (Condition == True || Then == Else)
    return Then;
  return setOf(T, merged(T, Then, Else, [&](Term, Term Left, Term Right) {
                 return bounded(T, choose(T, Condition, Left, Right));
               }));
}

Term withFlagsOf(Terms &T, Term Set, Term Other) {
  constexpr int64_t Rest = (int64_t{1} << FirstStickyBit) - 1;
  GuardedList Members = membersOf(T, Set);
  bool Changed = false;
  for (const Guarded Like : membersOf(T, Other)) {
    const Node &B = T[Like.Value];
    if (B.Number <= Rest)
      continue;
    for (Guarded &Member : Members) {
      const Node &A = T[Member.Value];
      if ((B.Number & ~A.Number) == 0 || ((A.Number ^ B.Number) & Rest) != 0 ||
          A.operands() != B.operands())
        continue;
      Member.Value = T.make(A.Kind, A.operands(), A.Number | B.Number, A.Tag);
      Changed = true;
    }
  }
  return Changed ? setOf(T, std::move(Members)) : Set;
}

Term forgottenGuard(Terms &T) { return isEqual(T, T.forgotten(), One); }

Term joinClaims(Terms &T, Term Condition, Term Then, Term Else) {
  return setOf(
      T, merged(T, Then, Else, [&](Term Member, Term Left, Term Right) {
        if (T.number(Member) || Left == Right)
          return T.number(Member) ? True : Left;
        // What has been forgotten stays so, at no further cost.
        if (const Term Lost = forgottenGuard(T); Left == Lost || Right == Lost)
          return Lost;
        return strengthened(T, choose(T, Condition, Left, Right));
      }));
}

} // namespace accthreadlint::domain
