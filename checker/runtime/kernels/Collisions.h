// Searches for two iterations that use one address. Equations only suggest
// turns; each answer is checked by putting them into the addresses, the guards
// and the loops' bounds, and holds for all large values of the symbols.
#pragma once

#include "checker/domain/Terms.h"

#include "llvm/ADT/DenseSet.h"

namespace accthreadlint::runtime {

using domain::Term;

/// One of the two accesses.
struct Party {
  struct Loop {
    /// The symbol for its turn; NoTerm if there is only turn 0.
    Term Number = domain::NoTerm;
    Term LastTurn = domain::NoTerm;
  };
  Term Address = domain::NoTerm;
  /// Its tests may depend on turns, and on nothing else that differs in them.
  Term Guard = domain::True;
  /// From the outside.
  llvm::SmallVector<Loop, 4> Loops;
  /// If both parties have one, these two loops must be in different turns.
  std::optional<size_t> Apart;
};

using Turns = llvm::SmallVector<Term, 4>;

struct Collision {
  /// For the loops of each party.
  Turns First;
  Turns Second;
  /// What is left of the guards, and that the loops get that far.
  Term Condition = domain::True;
  /// A loop of unknown length is taken to reach the divisor of a remainder.
  bool Wraps = false;
};

class CollisionSearch {
public:
  explicit CollisionSearch(domain::Terms &T) : T(T) {}

  /// The first \p Shared loops are in the same turn for both. Gives the first
  /// collision that \p Accept takes.
  std::optional<Collision>
  find(const Party &A, const Party &B, size_t Shared,
       llvm::function_ref<bool(const Collision &)> Accept);
  /// \p Value in the turns \p When of the loops of \p Who.
  Term valueIn(Term Value, const Party &Who, llvm::ArrayRef<Term> When);
  /// Allows \p Most more steps. Past them, searches find nothing.
  void allow(uint64_t Most) { Allowed = Steps + Most; }
  bool isExhausted() const { return Steps > Allowed; }
  uint64_t steps() const { return Steps; }
  /// How many collisions have been met, whether or not they were taken.
  uint64_t offers() const { return Offers; }

private:
  class Question;

  /// Those of each dimension of \p Address, from the inside.
  Turns subscriptsOf(Term Address) const;
  Term asPolynomial(llvm::ArrayRef<Term> Subscripts);

  domain::Terms &T;
  uint64_t Steps = 0;
  uint64_t Offers = 0;
  uint64_t Allowed = 0;
  /// By dimension, a symbol that keeps its subscript apart from the others.
  llvm::SmallVector<Term, 4> Dimensions;
  /// The questions that have no answer. Most arrays of a kernel, and most runs
  /// of it, ask the same ones.
  llvm::DenseSet<std::tuple<Term, Term, size_t>> Unanswered;
};

} // namespace accthreadlint::runtime
