#include "checker/link/Procedure.h"

#include "checker/api/Expansion.h"
#include "checker/link/Idioms.h"
#include "checker/support/Invariant.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::link {
namespace {

class VariableScan {
public:
  VariableScan(Procedure &Code,
               llvm::function_ref<void(const Variable &)> Escapes)
      : Code(Code), Body(*Code.Source), X(Code.exprs()), Escapes(Escapes) {}

  void run() {
    for (const ExprId Given : {Body.This, Body.Result})
      visit(Given, Use::Value);
    for (const Parameter &Given : Body.Parameters)
      visit(Given.Variable, Use::Value);
    bool JumpsBack = false;
    for (const auto &[Index, Steps] : llvm::enumerate(Code.Blocks)) {
      At = Index;
      for (const Step &Next : Steps)
        operation(*Next.Op);
      const Block &Source = Body.Blocks[At];
      visit(Source.Condition, Use::Value);
      JumpsBack |= Source.Ending != Block::Exit::Repeat &&
                   llvm::any_of(Source.Successors,
                                [&](uint32_t To) { return To <= At; });
    }
    visit(Body.Result, Use::Value);
    if (JumpsBack)
      std::ranges::fill(Code.LastUse, At);
  }

private:
  enum class Use : uint8_t { Value, Followed };

  void operation(const Operation &Op) {
    ExprId Target = targetOf(Op);
    // These name memory, and change none of what the host holds there.
    const Use How = Op.is<op::Access, op::Clobber, op::EnterData, op::ExitData,
                          op::Update, op::Launch>()
                        ? Use::Followed
                        : Use::Value;
    forEachOperand(Op.Does, [&](ExprId Operand) {
      if (Operand == Target && X[Operand].Kind == ExprKind::AddressOf &&
          X[X[Operand].A].Kind == ExprKind::Variable) {
        Target = NoExpr;
        variable(X[Operand].A, /*InMemory=*/false, /*Escaping=*/true);
      } else {
        visit(Operand, How);
      }
    });
  }

  void visit(ExprId Id, Use How) {
    if (Id <= UnknownExpr)
      return;
    const ExprNode &Node = X[Id];
    switch (Node.Kind) {
    case ExprKind::Variable:
      return variable(Id, /*InMemory=*/false, /*Escaping=*/false);
    case ExprKind::AddressOf:
      return place(Node.A, How);
    case ExprKind::Field:
    case ExprKind::Deref:
      return place(Id, Use::Followed);
    default:
      visit(Node.A, Node.Kind == ExprKind::Index ? How : Use::Value);
      visit(Node.B, Use::Value);
    }
  }

  void place(ExprId Memory, Use How) {
    while (X[Memory].Kind == ExprKind::Field)
      Memory = X[Memory].A;
    if (X[Memory].Kind == ExprKind::Variable)
      variable(Memory, /*InMemory=*/true, How == Use::Value);
    else
      visit(X[Memory].Kind == ExprKind::Deref ? X[Memory].A : Memory, How);
  }

  void variable(ExprId Id, bool InMemory, bool Escaping) {
    const auto Number = static_cast<uint32_t>(X[Id].Number);
    const Variable &Declared = Code.unit().Variables[Number];
    if (Declared.isGlobal()) {
      if (Escaping && !Body.Initialiser && !Body.Finaliser)
        Escapes(Declared);
      return;
    }
    Local &Place = Code.File->Locals[Number];
    if (!std::exchange(Place.Known, true)) {
      Place.Slot = Code.Variables.size();
      Code.Variables.push_back(Number);
      Code.LastUse.push_back(0);
    }
    ACC_INVARIANT(Place.Slot < Code.Variables.size() &&
                  Code.Variables[Place.Slot] == Number &&
                  "another function's local");
    Place.InMemory |= InMemory || Declared.Aggregate;
    // The next turn of a loop may read what was declared outside it.
    uint32_t Last = At;
    for (uint32_t Around = Body.Blocks[At].Region; Around > Declared.Region;
         Around = Body.Regions[Around].Parent)
      if (Body.Regions[Around].Type != Region::Kind::Arm)
        Last = Body.Regions[Around].Last;
    Code.LastUse[Place.Slot] = std::max(Code.LastUse[Place.Slot], Last);
  }

  Procedure &Code;
  const Function &Body;
  const ExprTable &X;
  llvm::function_ref<void(const Variable &)> Escapes;
  uint32_t At = 0;
};

} // namespace

uint32_t Step::around(Region::Kind Type) const {
  return In->Source->enclosing(In->Source->Blocks[Block].Region, Type);
}

const Local *Procedure::registerAt(ExprId Address) const {
  const ExprNode &Node = exprs()[Address];
  const Local *Place =
      Node.Kind == ExprKind::AddressOf ? local(Node.A) : nullptr;
  return Place && !Place->InMemory ? Place : nullptr;
}

bool Procedure::isOfRegisters(ExprId Id) const {
  const ExprNode &Node = exprs()[Id];
  if (Node.Kind == ExprKind::Operator)
    return isOfRegisters(Node.A) && isOfRegisters(Node.B);
  const Local *Place = local(Id);
  return Node.Kind == ExprKind::Integer || (Place && !Place->InMemory);
}

ExprId targetOf(const Operation &Op) {
  return std::visit(
      []<typename T>(const T &Does) {
        if constexpr (llvm::is_one_of<T, op::Assign, op::Allocate, op::Call,
                                      op::DeviceAddress, op::IsPresent>::value)
          return Does.Target;
        else if constexpr (std::is_same_v<T, op::Wait>)
          return Does.Done;
        else if constexpr (std::is_same_v<T, op::LoopHead>)
          return Does.Counter;
        else
          return NoExpr;
      },
      Op.Does);
}

void expandCalls(Procedure &Code, const Library &Api,
                 std::deque<Operation> &Expanded) {
  Code.Blocks.resize(Code.Source->Blocks.size());
  for (const auto &[Index, Source] : llvm::enumerate(Code.Source->Blocks)) {
    std::vector<Step> &Steps = Code.Blocks[Index];
    Steps.reserve(Source.Operations.size());
    const auto Block = static_cast<uint32_t>(Index);
    for (const Operation &Op : Source.Operations)
      if (const Routine *Row = routineCalled(Op, Code.exprs(), Api))
        for (Operation &Part : expandCall(Op, *Row, Code.File->Exprs))
          Steps.push_back(
              {&Expanded.emplace_back(std::move(Part)), &Code, Block});
      else
        Steps.push_back({&Op, &Code, Block});
  }
  recogniseBarrier(Code, Expanded);
}

void placeVariables(Procedure &Code,
                    llvm::function_ref<void(const Variable &)> Escapes) {
  VariableScan(Code, Escapes).run();
}

} // namespace accthreadlint::link
