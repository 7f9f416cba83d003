#include "checker/runtime/kernels/Collisions.h"

#include "checker/domain/Addresses.h"
#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/domain/Values.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace accthreadlint::runtime {

using namespace domain;

namespace {

/// A loop of unknown length is taken to have a turn 1. It has these too if no
/// other loop makes up for them, as it would in `3 * i + d` with `d < dims`.
constexpr int64_t LastAssumedTurn = 8;
/// How many choices of turns are tried for one solution of the equation.
constexpr unsigned MostChoices = 256;
/// To try one costs as much as this many digits do.
constexpr uint64_t StepsOfTrial = 8;

bool isOperator(const Node &N, Opcode Code) {
  return N.is(Builtin::Operator) && N.Number == static_cast<int64_t>(Code);
}

bool isDivision(const Node &N) {
  return isOperator(N, Opcode::Divide) || isOperator(N, Opcode::Remainder);
}

bool isNatural(Terms &T, Term Value) {
  return isPositive(T, add(T, Value, One)) ||
         constantBound(T, Value, Side::Lowest) >= 0;
}

llvm::ArrayRef<Term> factorsOf(const Terms &T, const Term &Monomial) {
  return T.kind(Monomial) == TermKind::Product ? T[Monomial].operands()
                                               : llvm::ArrayRef(Monomial);
}

bool hasFactor(const Terms &T, Term Value,
               llvm::function_ref<bool(const Node &)> Wanted) {
  return llvm::any_of(Polynomial(T, Value).Monomials, [&](const auto &Part) {
    return llvm::any_of(factorsOf(T, Part.first),
                        [&](Term Factor) { return Wanted(T[Factor]); });
  });
}

/// Whether \p Value has a turn inside something other than sums and products.
bool hidesTurn(const Terms &T, Term Value) {
  return hasFactor(T, Value, [](const Node &N) {
    return N.has(HasSweep) && N.Kind != TermKind::Symbol;
  });
}

/// The part of a polynomial that outgrows the others.
struct Leading {
  Leading(const Terms &T, Term Value) {
    const Polynomial Whole(T, Value);
    Coefficient = Whole.Constant;
    for (const auto &[Own, Factor] : Whole.Monomials)
      if (factorsOf(T, Own).size() >= Degree) {
        Degree = factorsOf(T, Own).size();
        Monomial = Own;
        Coefficient = Factor;
      }
  }

  size_t Degree = 0;
  Term Monomial = One;
  int64_t Coefficient = 0;
};

/// About how often \p Divisor goes into \p Value.
Term roughQuotient(Terms &T, Term Value, Term Divisor) {
  const Leading Lead(T, Divisor);
  Polynomial Result;
  const Polynomial Whole = Polynomial(T, Value).over(T, Lead.Monomial);
  const auto Add = [&](Term Monomial, int64_t Coefficient) {
    Result.add(Monomial,
               fold(Opcode::Divide, Coefficient, Lead.Coefficient).value_or(0));
  };
  Add(One, Whole.Constant);
  for (const auto &[Monomial, Coefficient] : Whole.Monomials)
    Add(Monomial, Coefficient);
  return Result.term(T);
}

/// Puts turns in the place of their symbols. A symbolic divisor is large.
class Instance {
public:
  Instance(Terms &T, const Party &Who, llvm::ArrayRef<Term> When)
      : T(T), Who(Who), When(When) {}

  Term operator()(Term Value) { return Replaced(Value); }

private:
  Term replacement(Term Part) {
    const Node &N = T[Part];
    if (!N.has(HasSweep))
      return Part;
    for (const auto &[Loop, Turn] : llvm::zip(Who.Loops, When))
      if (Loop.Number == Part)
        return Turn;
    if (!isDivision(N))
      return NoTerm;
    Term Left = single(T, Replaced(N[0]));
    const Term Divisor = single(T, Replaced(N[1]));
    for (const Term Quotient : {Zero, One}) {
      if (isNatural(T, Left) && isPositive(T, subtract(T, Divisor, Left)))
        return isOperator(N, Opcode::Divide) ? Quotient : Left;
      Left = subtract(T, Left, Divisor);
    }
    return NoTerm;
  }

  struct Rule {
    Term operator()(Term Part) const { return Own.replacement(Part); }
    Instance &Own;
  };

  Terms &T;
  const Party &Who;
  llvm::ArrayRef<Term> When;
  Rule Replace{*this};
  Substitution Replaced{T, Replace};
};

/// How \p Test comes out in the turns of \p In; nothing if that is not known.
std::optional<bool> outcomeOf(Terms &T, const Node &Test, Instance &In) {
  const Term Excess =
      subtract(T, single(T, In(Test[0])), T.constant(Test.Number));
  const bool Equality = Test.Kind == TermKind::IsEqual;
  if (const std::optional<int64_t> Known = T.number(Excess))
    return Equality ? *Known == 0 : *Known < 0;
  // What a remainder is compared with is not large.
  if (hidesTurn(T, Test[0]) && hasFactor(T, Test[0], [](const Node &N) {
        return N.is(Builtin::Operator) && !isOperator(N, Opcode::Divide);
      }))
    return std::nullopt;
  if (isPositive(T, Excess))
    return false;
  if (isPositive(T, subtract(T, Zero, Excess)))
    return !Equality;
  return std::nullopt;
}

Term guardIn(Terms &T, Term Guard, Instance &In) {
  const Term Rest = decide(T, Guard, [&](Term Test) {
    return T[Test].has(HasSweep) ? outcomeOf(T, T[Test], In) : std::nullopt;
  });
  return T[Rest].has(HasSweep) ? False : Rest;
}

/// A mask such as that of `i & 7` counts as a divisor.
void collectDivisors(Terms &T, Term Value, llvm::SmallDenseSet<Term, 16> &Seen,
                     Turns &Into) {
  const Node &N = T[Value];
  if (!N.has(HasSweep) || N.Kind == TermKind::Symbol ||
      !Seen.insert(Value).second)
    return;
  const Term Divisor = isDivision(N) ? N[1]
                       : isOperator(N, Opcode::BitAnd) && T.number(N[1])
                           ? add(T, N[1], One)
                           : NoTerm;
  if (Divisor != NoTerm && !T[Divisor].has(HasSweep) &&
      !llvm::is_contained(Into, Divisor))
    Into.push_back(Divisor);
  for (const Term Operand : N.operands())
    collectDivisors(T, Operand, Seen, Into);
}

enum class Reach : uint8_t { No, Perhaps, Yes };

Reach compare(Terms &T, Term LastTurn, Term Turn) {
  if (!isNatural(T, Turn))
    return Reach::No;
  if (LastTurn != NoTerm) {
    const Term Spare = subtract(T, LastTurn, Turn);
    if (constantBound(T, Spare, Side::Highest).value_or(0) < 0 ||
        isPositive(T, subtract(T, Zero, Spare)))
      return Reach::No;
    if (T.number(Turn) ? constantBound(T, Spare, Side::Lowest) >= 0
                       : isNatural(T, Spare))
      return Reach::Yes;
  }
  return Turn == Zero || Turn == One ? Reach::Yes : Reach::Perhaps;
}

/// Whether a loop has the turn \p Turn.
Reach reaches(Terms &T, Term LastTurn, Term Turn) {
  return static_cast<Reach>(
      T[T.remembered(Memoized::Reach, LastTurn, Turn, [&] {
        return T.constant(static_cast<int64_t>(compare(T, LastTurn, Turn)));
      })].Number);
}

} // namespace

/// One call of `find`.
class CollisionSearch::Question {
public:
  Question(CollisionSearch &Search, const Party &A, const Party &B,
           size_t Shared, llvm::function_ref<bool(const Collision &)> Accept)
      : Search(Search), T(Search.T), A(A), B(B), Shared(Shared),
        Accept(Accept) {}

  /// Is given all subscripts of each party as one polynomial.
  std::optional<Collision> answer(Term OfA, Term OfB) {
    const Term Rest = pairLoops(OfA, OfB);
    std::ranges::sort(Unknowns, std::greater(), [&](const Unknown &Own) {
      const Leading Lead(T, Own.Factor);
      return std::tuple(Lead.Degree, std::abs(Lead.Coefficient), Own.First,
                        Own.Second);
    });
    return solve(0, Rest) ? std::optional(std::move(Found)) : std::nullopt;
  }

private:
  /// A loop of either party, or one of each that have the same stride.
  struct Unknown {
    std::optional<size_t> First;
    std::optional<size_t> Second;
    /// What a turn adds to the first party's subscripts, less the second's.
    Term Factor = Zero;
    /// The turn of a single loop; for two, the first's less the second's.
    Term Value = Zero;
  };

  /// Takes the turns out of \p Subscripts. False unless it is linear in them.
  bool strides(const Party &Who, Term &Subscripts, Turns &Into) {
    if (hidesTurn(T, Subscripts))
      return false;
    for (const Party::Loop &Loop : Who.Loops) {
      const std::optional<Linear> Parts =
          Loop.Number == NoTerm ? Linear{Zero, Subscripts}
                                : linearIn(T, Subscripts, Loop.Number);
      if (!Parts || T[Parts->Factor].has(HasSweep))
        return false;
      Into.push_back(Parts->Factor);
      Subscripts = Parts->Rest;
    }
    return true;
  }

  /// Makes the unknowns, and gives what their parts must add up to.
  Term pairLoops(Term OfA, Term OfB) {
    Turns First;
    Turns Second;
    const bool Affine = strides(A, OfA, First) && strides(B, OfB, Second);
    if (!Affine) {
      First.assign(A.Loops.size(), Zero);
      Second.assign(B.Loops.size(), Zero);
    }
    for (size_t At = 0; At < Shared; ++At)
      Unknowns.push_back({At, At, subtract(T, First[At], Second[At])});
    llvm::SmallVector<bool, 4> Paired(B.Loops.size(), false);
    for (size_t At = Shared; At < First.size(); ++At) {
      Unknown &Next = Unknowns.emplace_back(Unknown{At, {}, First[At]});
      for (size_t Other = Shared; Other < Second.size(); ++Other)
        if (!Paired[Other] && Second[Other] == First[At] &&
            (First[At] != Zero ||
             (Other == At && At != A.Apart && Other != B.Apart &&
              A.Loops[At].Number == B.Loops[At].Number))) {
          Next.Second = Other;
          Paired[Other] = true;
          break;
        }
    }
    for (size_t At = Shared; At < Second.size(); ++At)
      if (!Paired[At])
        Unknowns.push_back({{}, At, subtract(T, Zero, Second[At])});
    return Affine ? subtract(T, OfB, OfA) : Zero;
  }

  bool isPair(const Unknown &Own) const {
    return Own.First && Own.Second && *Own.First >= Shared;
  }

  bool mayFit(const Unknown &Own) {
    const auto Fits = [&](const Party::Loop &Loop, Term Turn) {
      const Reach How = reaches(
          T, T[Loop.LastTurn].has(HasSweep) ? NoTerm : Loop.LastTurn, Turn);
      return How == Reach::Yes ||
             (How == Reach::Perhaps &&
              (T[Loop.LastTurn].has(HasSweep) ||
               T.number(Turn).value_or(INT64_MAX) <= LastAssumedTurn));
    };
    if (!isPair(Own))
      return Fits(Own.First ? A.Loops[*Own.First] : B.Loops[*Own.Second],
                  Own.Value);
    if (Own.Value == Zero)
      return Own.First != A.Apart || Own.Second != B.Apart;
    return Fits(A.Loops[*Own.First], Own.Value) ||
           Fits(B.Loops[*Own.Second], subtract(T, Zero, Own.Value));
  }

  bool isSolved(size_t Next) const {
    return Next == Unknowns.size() || Unknowns[Next].Factor == Zero;
  }

  /// Finds the unknowns from \p Next on, as the digits of \p Rest.
  bool solve(size_t Next, Term Rest) {
    ++Search.Steps;
    if (Search.isExhausted())
      return false;
    if (isSolved(Next))
      return Rest == Zero && choose();
    Unknown &Own = Unknowns[Next];
    const Term Digit =
        T.remembered(Memoized::RoughQuotient, Rest, Own.Factor,
                     [&] { return roughQuotient(T, Rest, Own.Factor); });
    return llvm::any_of(std::array{0, -1, 1}, [&](int64_t Carry) {
      Own.Value = add(T, Digit, T.constant(Carry));
      // The last digit must leave nothing, which is the cheaper test.
      if (isSolved(Next + 1) && multiply(T, Own.Value, Own.Factor) != Rest)
        return false;
      return mayFit(Own) &&
             solve(Next + 1,
                   subtract(T, Rest, multiply(T, Own.Value, Own.Factor)));
    });
  }

  bool matters(const Party &Who, std::optional<size_t> At) const {
    const Term Number = At ? Who.Loops[*At].Number : NoTerm;
    return Number != NoTerm &&
           (At == Who.Apart || mentions(T, Who.Guard, Number) ||
            llvm::any_of(Who.Loops, [&](const Party::Loop &Inner) {
              return mentions(T, Inner.LastTurn, Number);
            }));
  }

  /// The turns that are worth trying for a loop that the equation leaves free.
  Turns candidates() {
    Turns All = {Zero, One, T.constant(2), T.constant(3)};
    llvm::SmallDenseSet<Term, 16> Seen;
    for (const Term Address : {A.Address, B.Address})
      collectDivisors(T, Address, Seen, Periods);
    Turns More;
    for (const Term Guard : {A.Guard, B.Guard})
      for (const Term Test : testsOf(T, Guard)) {
        collectDivisors(T, Test, Seen, Periods);
        if (T[Test].has(HasSweep) && T[Test].Number > 2)
          More.append(
              {T.constant(T[Test].Number), T.constant(T[Test].Number + 1)});
      }
    for (const Term Turn : llvm::concat<Term>(Periods, More))
      if (!llvm::is_contained(All, Turn))
        All.push_back(Turn);
    return All;
  }

  /// Tries the choices that the equation leaves, as an odometer would.
  bool choose() {
    if (Candidates.empty())
      Candidates = candidates();
    llvm::SmallVector<size_t, 8> Ends;
    for (const Unknown &Own : Unknowns) {
      const bool Free = (isPair(Own) || Own.Factor == Zero) &&
                        (matters(A, Own.First) || matters(B, Own.Second));
      const bool Apart = (Own.First && Own.First == A.Apart) ||
                         (Own.Second && Own.Second == B.Apart);
      Ends.push_back(!Free ? 1 : Apart ? Candidates.size() : 3);
    }
    llvm::SmallVector<size_t, 8> Chosen(Unknowns.size(), 0);
    for (unsigned Count = 0; Count < MostChoices; ++Count) {
      place(Chosen);
      if (holds())
        return true;
      size_t At = Chosen.size();
      while (At > 0 && ++Chosen[At - 1] == Ends[At - 1])
        Chosen[--At] = 0;
      if (At == 0 || Search.isExhausted())
        break;
    }
    return false;
  }

  void place(llvm::ArrayRef<size_t> Chosen) {
    Found = {Turns(A.Loops.size(), Zero), Turns(B.Loops.size(), Zero)};
    for (const auto &[Own, Choice] : llvm::zip(Unknowns, Chosen)) {
      const Term Base = Candidates[Choice];
      const bool Behind = isPair(Own) && !isNatural(T, Own.Value);
      const Term Ahead =
          Behind ? subtract(T, Base, Own.Value) : add(T, Base, Own.Value);
      if (Own.First)
        Found.First[*Own.First] = Behind ? Base : Ahead;
      if (Own.Second)
        Found.Second[*Own.Second] = Behind || !isPair(Own) ? Ahead : Base;
    }
  }

  size_t loopsThatDiffer() const {
    const auto At = [](const Turns &All, size_t Index) {
      return Index < All.size() ? All[Index] : Zero;
    };
    return llvm::count_if(
        llvm::seq(std::max(A.Loops.size(), B.Loops.size())), [&](size_t Index) {
          return At(Found.First, Index) != At(Found.Second, Index);
        });
  }

  bool isReached(const Party &Who, const Turns &When, Instance &In) {
    for (const auto &[Loop, Turn] : llvm::zip(Who.Loops, When)) {
      if (Loop.Number == NoTerm) {
        if (Turn != Zero)
          return false;
        continue;
      }
      const Term Last =
          Loop.LastTurn == NoTerm ? NoTerm : single(T, In(Loop.LastTurn));
      const Reach How = reaches(T, Last, Turn);
      if (How == Reach::No)
        return false;
      if (How == Reach::Perhaps &&
          (T.number(Turn).value_or(INT64_MAX) > LastAssumedTurn ||
           loopsThatDiffer() > 1)) {
        if (!llvm::is_contained(Periods, Turn))
          return false;
        Found.Wraps = true;
      }
      if (Last != NoTerm)
        Found.Condition =
            both(T, Found.Condition, negate(T, isLess(T, Last, Turn)));
    }
    return true;
  }

  bool holds() {
    if (A.Apart && B.Apart && Found.First[*A.Apart] == Found.Second[*B.Apart])
      return false;
    Search.Steps += StepsOfTrial;
    Instance InA(T, A, Found.First);
    Instance InB(T, B, Found.Second);
    if (InA(A.Address) != InB(B.Address) || !isReached(A, Found.First, InA) ||
        !isReached(B, Found.Second, InB))
      return false;
    Found.Condition =
        both(T, Found.Condition,
             both(T, guardIn(T, A.Guard, InA), guardIn(T, B.Guard, InB)));
    return Found.Condition != False && Accept(Found);
  }

  CollisionSearch &Search;
  Terms &T;
  const Party &A;
  const Party &B;
  const size_t Shared;
  llvm::function_ref<bool(const Collision &)> Accept;
  /// Those of the largest strides first.
  llvm::SmallVector<Unknown, 8> Unknowns;
  /// The divisors in the addresses and guards.
  Turns Periods;
  Turns Candidates;
  Collision Found;
};

Turns CollisionSearch::subscriptsOf(Term Address) const {
  Turns All;
  while (true) {
    All.push_back(offsetOf(T, Address));
    const Node &Base = T[baseOf(T, Address)];
    if (Base.Kind == TermKind::Member)
      llvm::append_range(All, Base.operands().drop_front());
    else if (Base.Kind != TermKind::Field && Base.Kind != TermKind::Initial)
      return All;
    Address = Base[0];
  }
}

Term CollisionSearch::asPolynomial(llvm::ArrayRef<Term> Subscripts) {
  Term Sum = Zero;
  for (const auto &[Index, Subscript] : llvm::enumerate(Subscripts)) {
    if (Index == Dimensions.size())
      Dimensions.push_back(T.symbol());
    Sum = add(T, Sum, multiply(T, single(T, Subscript), Dimensions[Index]));
  }
  return Sum;
}

std::optional<Collision>
CollisionSearch::find(const Party &A, const Party &B, size_t Shared,
                      llvm::function_ref<bool(const Collision &)> Accept) {
  ++Steps;
  const Turns First = subscriptsOf(A.Address);
  const Turns Second = subscriptsOf(B.Address);
  if (First.size() != Second.size())
    return std::nullopt;
  if (llvm::any_of(llvm::zip(First, Second), [&](const auto &Both) {
        const auto [Left, Right] = Both;
        return Left != Right && !T[Left].has(HasSweep) &&
               !T[Right].has(HasSweep);
      }))
    return std::nullopt;
  const auto Describe = [&](const Party &Who, const Turns &Subscripts) {
    llvm::SmallVector<Term, 16> Parts = {
        Who.Guard,
        Who.Apart ? T.constant(static_cast<int64_t>(*Who.Apart)) : NoTerm};
    for (const auto &[Own, Left, Right] : llvm::zip(Subscripts, First, Second))
      if (T[Left].has(HasSweep) || T[Right].has(HasSweep))
        Parts.push_back(Own);
    for (const Party::Loop &Loop : Who.Loops)
      Parts.append({Loop.Number, Loop.LastTurn});
    return T.make(TermKind::Record, Parts,
                  static_cast<int64_t>(Who.Loops.size()));
  };
  // Which of the two asks makes no difference.
  const Term OfA = Describe(A, First);
  const Term OfB = Describe(B, Second);
  const std::tuple Key(std::min(OfA, OfB), std::max(OfA, OfB), Shared);
  if (Unanswered.contains(Key))
    return std::nullopt;
  const uint64_t Before = Offers;
  const auto Offer = [&](const Collision &Found) {
    ++Offers;
    return Accept(Found);
  };
  std::optional<Collision> Found =
      Question(*this, A, B, Shared, Offer)
          .answer(asPolynomial(First), asPolynomial(Second));
  if (Offers == Before && !isExhausted())
    Unanswered.insert(Key);
  return Found;
}

Term CollisionSearch::valueIn(Term Value, const Party &Who,
                              llvm::ArrayRef<Term> When) {
  return Instance(T, Who, When)(Value);
}

} // namespace accthreadlint::runtime
