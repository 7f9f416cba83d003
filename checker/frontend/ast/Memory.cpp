// The operations that read and write memory, and the sizes of what they touch.
#include "checker/frontend/BodyLowering.h"

namespace accthreadlint::frontend {

using namespace clang;

namespace {

bool isArray(QualType T) {
  return !T.isNull() &&
         (T->isArrayType() || standardTypeOf(T) == StandardType::InlineArray);
}

} // namespace

/// A size that Clang cannot give is still the same wherever the type is.
ExprId BodyLowering::sizeOf(QualType T) {
  if (T.isNull() || T->isVoidType() || T->isFunctionType())
    return X.integer(1);
  if (hasLayout(T))
    return X.integer(
        std::max<int64_t>(File.Context.getTypeSizeInChars(T).getQuantity(), 1));
  return X.pure(Name("sizeof " + T.getUnqualifiedType().getAsString()));
}

ExprId BodyLowering::bytesOf(ExprId Count, QualType Element) {
  if (Count <= UnknownExpr || X.constant(Count) == 0)
    return Count;
  return X.binary(Opcode::Multiply, Count, sizeOf(Element));
}

/// Returns whether anything but this function could tell.
bool BodyLowering::access(Typed Memory, Loc At, bool Writes, ExprId Stored) {
  op::Access Does = Writes ? Writing : op::Access();
  Does.Writes = Writes;
  Does.Stored = Stored;
  Does.Atomic = InAtomic;
  Does.Perhaps = InSkippable;
  if (Writes)
    mayChangeScalar(Memory.Id);
  if (X[Memory.Id].Kind == ExprKind::Variable && !Watched.contains(Memory.Id) &&
      !File.Model.variable(Memory.Id).isGlobal()) {
    accessScalar(Memory, std::move(Does), At);
    return false;
  }
  const ExprId Address = X.addressOf(Memory.Id);
  if (Address == UnknownExpr || X[Address].Kind == ExprKind::Function)
    return false;
  constexpr size_t LookBack = 16;
  for (const Operation &Op : llvm::reverse(Flow.recent().take_back(LookBack))) {
    const auto *Before = Op.as<op::Access>();
    if (!Before)
      break;
    if (Before->Address == Address && Before->Writes == Writes &&
        Before->Atomic == InAtomic && !Before->Perhaps &&
        Before->Combines == Does.Combines && Before->Inputs == Does.Inputs)
      return true;
  }
  Does.Address = Address;
  Does.Bytes = sizeOf(Memory.Type);
  Does.Pointer = !Memory.Type.isNull() && Memory.Type->isPointerType();
  Does.Unnamed = Device && Device->Unnamed.contains(Memory.Id);
  Does.ByUnnamed =
      Device && Device->UnnamedPointers.contains(X.lastPointer(Address));
  emit(std::move(Does), At);
  return true;
}

void BodyLowering::store(Typed Memory, ExprId Value, Loc At) {
  const bool Constant = X.constant(Value) || X[Value].Kind == ExprKind::Literal;
  const bool Seen =
      access(Memory, At, /*Writes=*/true, Constant ? Value : NoExpr);
  if (isAggregate(Memory.Type))
    return copy(Memory, address(Value), At);
  if (Device && X[Memory.Id].Kind == ExprKind::Variable &&
      std::cmp_less(X[Memory.Id].Number, Device->FirstVariable) &&
      !Memory.Type.isNull() && Memory.Type->isArithmeticType())
    Device->WrittenScalars.insert(Memory.Id);
  if (isTracked(Memory.Type))
    assign(Memory.Id, Value, At, !Memory.Type->isIntegralOrEnumerationType());
  // Of other scalars we keep only whether the same constant is stored again.
  else if (Seen && X.lastPointer(X.addressOf(Memory.Id)) == NoExpr &&
           X[Memory.Id].Kind != ExprKind::Deref)
    assign(Memory.Id, Constant ? Value : UnknownExpr, At, /*IsPointer=*/false);
}

void BodyLowering::assign(ExprId Memory, ExprId Value, Loc At, bool IsPointer) {
  if (const ExprId Target = X.addressOf(Memory); Target != UnknownExpr)
    emit(op::Assign{Target, std::max(Value, UnknownExpr), IsPointer}, At);
}

/// \p From is an address.
void BodyLowering::copy(Typed Memory, ExprId From, Loc At) {
  if (const ExprId Target = X.addressOf(Memory.Id); Target != UnknownExpr)
    emit(op::Copy{Target, From, isArray(Memory.Type)}, At);
}

void BodyLowering::clobber(ExprId Address, Loc At) {
  if (Address > UnknownExpr)
    emit(op::Clobber{Address}, At);
}

/// For a variable or member that code which we cannot read has named.
void BodyLowering::clobberAll(Typed Memory, Loc At, bool EitherSide) {
  const bool Points = Memory.Type.isNull() || Memory.Type->isPointerType();
  if (Memory.Id <= UnknownExpr || (!Points && !isAggregate(Memory.Type) &&
                                   X[Memory.Id].Kind == ExprKind::Variable &&
                                   !Watched.contains(Memory.Id) &&
                                   !File.Model.variable(Memory.Id).isGlobal()))
    return accessScalar(Memory, {.Writes = true, .Perhaps = true}, At);
  emit(op::Clobber{.Address = Points ? Memory.Id : address(Memory.Id),
                   .Deep = true,
                   .EitherSide = EitherSide},
       At);
}

void BodyLowering::zero(Typed Memory, Loc At) {
  if (const ExprId Target = X.addressOf(Memory.Id); Target != UnknownExpr)
    emit(op::Zero{Target, isArray(Memory.Type)}, At);
}

} // namespace accthreadlint::frontend
