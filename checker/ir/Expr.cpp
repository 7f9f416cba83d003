#include "checker/ir/Expr.h"

#include "checker/support/Invariant.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace accthreadlint {
namespace {

constexpr llvm::StringLiteral Spellings[] = {
    "+", "-", "*", "/", "%", "==", "<", "&&", "||", "&", "|", "^", "<<", ">>"};

bool passesThrough(ExprKind Kind) {
  return Kind == ExprKind::Deref || Kind == ExprKind::AddressOf ||
         Kind == ExprKind::Index;
}

} // namespace

llvm::StringRef spelling(Opcode Code) {
  return Spellings[static_cast<size_t>(Code)];
}

std::optional<Opcode> opcodeOf(llvm::StringRef Spelling) {
  const auto *Found = llvm::find(Spellings, Spelling);
  if (Found == std::end(Spellings))
    return std::nullopt;
  return static_cast<Opcode>(Found - std::begin(Spellings));
}

std::optional<int64_t> fold(Opcode Code, int64_t A, int64_t B) {
  constexpr int64_t WidestShift = 62;
  switch (Code) {
  case Opcode::Add:
    return llvm::checkedAdd(A, B);
  case Opcode::Subtract:
    return llvm::checkedSub(A, B);
  case Opcode::Multiply:
    return llvm::checkedMul(A, B);
  case Opcode::Divide:
  case Opcode::Remainder:
    if (B == 0 || (B == -1 && A == INT64_MIN))
      return std::nullopt;
    return Code == Opcode::Divide ? A / B : A % B;
  case Opcode::Equal:
    return A == B;
  case Opcode::Less:
    return A < B;
  case Opcode::And:
    return A != 0 && B != 0;
  case Opcode::Or:
    return A != 0 || B != 0;
  case Opcode::BitAnd:
    return A & B;
  case Opcode::BitOr:
    return A | B;
  case Opcode::BitXor:
    return A ^ B;
  case Opcode::ShiftLeft:
  case Opcode::ShiftRight:
    if (B < 0 || B > WidestShift)
      return std::nullopt;
    return Code == Opcode::ShiftRight ? A >> B
                                      : llvm::checkedMul(A, int64_t{1} << B);
  }
  return std::nullopt;
}

ExprTable::ExprTable() : Nodes(2) {
  Nodes[UnknownExpr].Kind = ExprKind::Unknown;
}

ExprId ExprTable::intern(const ExprNode &Node) {
  const uint64_t Detail = Node.Label.empty()
                              ? static_cast<uint64_t>(Node.Number)
                              : Node.Label.key();
  ACC_INVARIANT(Nodes.size() < (1U << 29) &&
                "an id must fit its part of the key");
  const auto [Entry, IsNew] =
      Known.try_emplace({(uint64_t{Node.A} << 34) ^ (uint64_t{Node.B} << 5) ^
                             static_cast<uint8_t>(Node.Kind),
                         Detail},
                        static_cast<ExprId>(Nodes.size()));
  if (IsNew)
    Nodes.push_back(Node);
  return Entry->second;
}

ExprId ExprTable::make(ExprKind Kind, ExprId A, ExprId B) {
  return intern({Kind, A, B, 0, {}});
}

ExprId ExprTable::integer(int64_t Value) {
  return intern({ExprKind::Integer, NoExpr, NoExpr, Value, {}});
}

ExprId ExprTable::variable(uint32_t Index) {
  return intern({ExprKind::Variable, NoExpr, NoExpr, Index, {}});
}

ExprId ExprTable::field(ExprId Object, Name Field) {
  if (Object <= UnknownExpr)
    return UnknownExpr;
  return intern({ExprKind::Field, Object, NoExpr, 0, Field});
}

ExprId ExprTable::deref(ExprId Pointer) {
  if (Pointer <= UnknownExpr)
    return UnknownExpr;
  if (Nodes[Pointer].Kind == ExprKind::AddressOf)
    return Nodes[Pointer].A;
  return make(ExprKind::Deref, Pointer);
}

ExprId ExprTable::addressOf(ExprId Memory) {
  switch (Nodes[Memory].Kind) {
  case ExprKind::Deref:
    return Nodes[Memory].A;
  case ExprKind::Variable:
  case ExprKind::Field:
    return make(ExprKind::AddressOf, Memory);
  case ExprKind::Function:
  case ExprKind::Literal:
    return Memory;
  default:
    return UnknownExpr;
  }
}

ExprId ExprTable::index(ExprId Pointer, ExprId Bytes) {
  if (Pointer <= UnknownExpr)
    return UnknownExpr;
  if (Bytes == NoExpr || constant(Bytes) == 0)
    return Pointer;
  return make(ExprKind::Index, Pointer, Bytes);
}

ExprId ExprTable::literal(Name Spelling) {
  return intern({ExprKind::Literal, NoExpr, NoExpr, 0, Spelling});
}

ExprId ExprTable::elected(int64_t Block) {
  return intern({ExprKind::Elected, NoExpr, NoExpr, Block, {}});
}

ExprId ExprTable::pure(Name Routine, ExprId A, ExprId B) {
  if (A == UnknownExpr || B == UnknownExpr)
    return UnknownExpr;
  return intern({ExprKind::Pure, A, B, 0, Routine});
}

ExprId ExprTable::function(Name Key, ExprId Object) {
  return intern({ExprKind::Function, Object, NoExpr, 0, Key});
}

ExprId ExprTable::binary(Opcode Code, ExprId A, ExprId B) {
  const std::optional<int64_t> Left = constant(A);
  const std::optional<int64_t> Right = constant(B);
  if (Left && Right) {
    const std::optional<int64_t> Folded = fold(Code, *Left, *Right);
    return Folded ? integer(*Folded) : UnknownExpr;
  }
  // A remainder is bounded, and half of a condition can decide it.
  const bool TellsSomething =
      Code == Opcode::Remainder || Code == Opcode::And || Code == Opcode::Or;
  if (A == NoExpr || B == NoExpr ||
      ((A == UnknownExpr || B == UnknownExpr) && !TellsSomething))
    return UnknownExpr;
  if (Code == Opcode::Multiply && Right == 1)
    return A;
  return intern({ExprKind::Operator, A, B, static_cast<int64_t>(Code), {}});
}

std::optional<int64_t> ExprTable::constant(ExprId Id) const {
  if (Nodes[Id].Kind == ExprKind::Integer)
    return Nodes[Id].Number;
  return std::nullopt;
}

ExprId ExprTable::holder(ExprId Id) const {
  while (passesThrough(Nodes[Id].Kind))
    Id = Nodes[Id].A;
  const ExprKind Kind = Nodes[Id].Kind;
  return Kind == ExprKind::Variable || Kind == ExprKind::Field ? Id : NoExpr;
}

ExprId ExprTable::root(ExprId Id) const {
  Id = holder(Id);
  while (Nodes[Id].Kind == ExprKind::Field)
    Id = holder(Nodes[Id].A);
  return Id;
}

ExprId ExprTable::lastPointer(ExprId Address) const {
  while (true) {
    while (Nodes[Address].Kind == ExprKind::Index)
      Address = Nodes[Address].A;
    if (Nodes[Address].Kind != ExprKind::AddressOf)
      return Address;
    ExprId Memory = Nodes[Address].A;
    while (Nodes[Memory].Kind == ExprKind::Field)
      Memory = Nodes[Memory].A;
    if (Nodes[Memory].Kind != ExprKind::Deref)
      return NoExpr;
    Address = Nodes[Memory].A;
  }
}

bool ExprTable::computesFrom(ExprId Value, ExprId Address) const {
  const auto Uses = [&](ExprId Operand) {
    const ExprNode &Place = Nodes[Address];
    return (Place.Kind == ExprKind::AddressOf && Place.A == Operand) ||
           (Nodes[Operand].Kind == ExprKind::Deref &&
            Nodes[Operand].A == Address) ||
           computesFrom(Operand, Address);
  };
  const ExprNode &Node = Nodes[Value];
  return (Node.Kind == ExprKind::Operator || Node.Kind == ExprKind::Index) &&
         (Uses(Node.A) || Uses(Node.B));
}

} // namespace accthreadlint
