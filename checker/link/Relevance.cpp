#include "checker/link/Relevance.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::link {
namespace {

class LocalUses {
public:
  explicit LocalUses(const Procedure &Code)
      : Code(Code), BySlot(Code.Variables.size(), Relevance::None) {
    for (const auto &[Source, Steps] :
         llvm::zip(Code.Source->Blocks, Code.Blocks)) {
      use(Source.Condition);
      for (const Step &At : Steps)
        visit(At);
    }
  }

  Relevance of(const Local &Place) const {
    // Other code may map an array before it accesses it.
    const Relevance Used = BySlot[Place.Slot];
    return Place.InMemory ||
                   (Used == Relevance::Accesses && !Code.onlyComputes())
               ? Relevance::Value
               : Used;
  }

private:
  void visit(const Step &At) {
    if (const auto *Call = At.Op->as<op::Call>(); Call && At.Callee)
      return visit(*Call, *At.Callee);
    const auto *Use = At.Op->as<op::Access>();
    bool HasAddress = Use != nullptr;
    forEachOperand(At.Op->Does, [&](ExprId Id) {
      if (HasAddress && Id == Use->Address) {
        HasAddress = false;
        point(Id);
      } else {
        use(Id);
      }
    });
  }

  void visit(const op::Call &Call, const Procedure &Callee) {
    for (const ExprId Id : {Call.Target, Call.Callee, Call.Object})
      use(Id);
    const bool GivesObject =
        Callee.Source->This != NoExpr && Call.Object == NoExpr;
    for (const auto &[Index, Given] : llvm::enumerate(Call.Arguments)) {
      const Relevance How = GivesObject || Given.Indirect
                                ? Relevance::Value
                                : Callee.relevanceOf(Index);
      if (How == Relevance::Accesses)
        point(Given.Value);
      else if (How != Relevance::None || !Code.isOfRegisters(Given.Value))
        use(Given.Value);
    }
  }

  /// The array that \p Address is in is accessed.
  void point(ExprId Address) {
    for (; Code.exprs()[Address].Kind == ExprKind::Index;
         Address = Code.exprs()[Address].A)
      use(Code.exprs()[Address].B);
    if (const Local *Place = Code.local(Address))
      BySlot[Place->Slot] = std::max(BySlot[Place->Slot], Relevance::Accesses);
    else
      use(Address);
  }

  void use(ExprId Id) {
    if (Id <= UnknownExpr)
      return;
    if (const Local *Place = Code.local(Id))
      BySlot[Place->Slot] = Relevance::Value;
    use(Code.exprs()[Id].A);
    use(Code.exprs()[Id].B);
  }

  const Procedure &Code;
  std::vector<Relevance> BySlot;
};

} // namespace

std::vector<Relevance> relevanceOfParameters(const Procedure &Code) {
  const LocalUses Uses(Code);
  std::vector<Relevance> All;
  for (const Parameter &Given : Code.Source->Parameters) {
    const Local *Place = Code.local(Given.Variable);
    All.push_back(Place ? Uses.of(*Place) : Relevance::None);
  }
  return All;
}

} // namespace accthreadlint::link
