// The numbers that a loop adds to, such as the size of a vector that it fills.

#include "checker/domain/Addresses.h"
#include "checker/domain/Polynomial.h"
#include "checker/domain/Values.h"
#include "checker/engine/Executor.h"
#include "checker/runtime/memory/Contents.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::engine {

/// What a loop adds to in each turn is unknown after any of them, but for the
/// direction that it goes in.
Term Executor::widened(const op::Assign &Op, Term Value) {
  const Procedure &Code = *F->Code;
  if (LoopStart == NoTerm || !Code.exprs().computesFrom(Op.Value, Op.Target))
    return Value;
  Term Old = NoTerm;
  Term Address = NoTerm;
  const link::Local *Place = Code.registerAt(Op.Target);
  if (Place) {
    if (Code.unit().Variables[Code.Variables[Place->Slot]].Region >=
        F->WideningLoop)
      return Value;
    Old = readRegister(*Place);
  } else {
    Address = value(Op.Target);
    const Object *Home = M.objectAt(Address);
    const bool OfTurn =
        Home && Home->Declared && !Home->Declared->isGlobal()
            ? F->WideningLoop == 0 && objectOf(T, Address) >= LoopStart
            : Home && objectOf(T, Address) >= LoopStart && !Home->Declared;
    if (OfTurn)
      return Value;
    Old = load(M, Address);
  }
  const auto Onward = [&](Term From, Term To) {
    const int64_t Step =
        T.kind(From) == TermKind::Choice || T.kind(To) == TermKind::Choice
            ? 0
            : T.number(subtract(T, To, From)).value_or(0);
    const Term Later = T.symbol(SymbolKind::Unknown, Step > 0 ? To : NoTerm,
                                Step < 0 ? To : NoTerm);
    T[Later].Marks |= Accumulated;
    return Later;
  };
  if (!Op.Pointer && T.kind(Value) == TermKind::Choice)
    return Onward(Old, Value);
  if (!Op.Pointer) {
    const Term After = Onward(Old, Value);
    // A callee's steps are left out, since a replay would not show them.
    if (const ExprNode &Sum = Code.exprs()[Op.Value];
        Stepped && F->WideningLoop != 0 && Sum.Kind == ExprKind::Operator &&
        Code.exprs().constant(Sum.B) && T.kind(Old) != TermKind::Choice &&
        T.kind(Address) != TermKind::Choice &&
        T.number(subtract(T, Value, Old)))
      Stepped->push_back({Address, Place ? Place->Slot : 0, Old,
                          subtract(T, Value, Old), After});
    return After;
  }
  return mapLeaves(T, Value, [&](Term Leaf) {
    if (M.In.InKernel)
      Walked.push_back(T.root(Leaf));
    const Term Host = hostAddress(T, Leaf);
    const Term Offset = offsetOf(T, Host);
    const Term Later = Onward(T.kind(Old) == TermKind::Choice
                                  ? Old
                                  : offsetOf(T, hostAddress(T, Old)),
                              Offset);
    return offsetBy(T, Leaf, subtract(T, Later, Offset));
  });
}

/// As one with a counter does, a loop that counts for itself has more than one
/// turn: to stop after the first, it would need the sum that is no longer
/// known.
Term Executor::whileCounting(Term Again) {
  return forSome(T, Again, [&](Term Test) {
    return llvm::any_of(unknownsOf(T, conditionOf(T, Test)), [&](Term Unknown) {
      return Unknown >= LoopStart && (T[Unknown].Marks & Accumulated) != 0;
    });
  });
}

Executor::Inductions Executor::steady(const Inductions &Stepped,
                                      const State &Start) {
  const auto HeldIn = [&](const State &In, const Induction &Own) {
    return Own.Address == NoTerm
               ? In.Registers.get(Own.Slot)
               : M.Memory.get(In.Memory,
                              M.Memory.key(Slot::Content, Own.Address));
  };
  Inductions Kept;
  for (const Induction &Own : Stepped)
    if (HeldIn(Start, Own) == Own.Before && HeldIn(M.S, Own) == Own.After)
      Kept.push_back(Own);
  return Kept;
}

void Executor::advance(const Inductions &All, Term Turns) {
  for (const Induction &Own : All) {
    const Term Value = add(T, Own.Before, multiply(T, Own.Step, Turns));
    if (Own.Address == NoTerm)
      M.S.Registers.set(Own.Slot, Value);
    else
      M.write(Slot::Content, Own.Address, Value);
  }
}

} // namespace accthreadlint::engine
