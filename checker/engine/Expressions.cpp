// The values of expressions, and the places of variables.
#include "checker/domain/Polynomial.h"
#include "checker/engine/Executor.h"
#include "checker/engine/survey/Surveyor.h"
#include "checker/runtime/async/Streams.h"
#include "checker/runtime/data/Reads.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/support/Invariant.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::engine {

Term Executor::global(const Variable &Global) {
  Term Owner = NoTerm;
  if (Global.Kind == Variable::Storage::ThreadLocal && M.In.InThread) {
    // OpenMP's workers live on from one region to the next.
    Owner = M.In.InTeam ? True : M.read(Slot::Thread);
    M.restrictReplay();
  }
  Term &Known = Globals[{link::identity(Global), Owner}];
  if (Known == NoTerm)
    Known = M.makeObject({.Declared = &Global}, /*Allocated=*/false);
  const Term Address = Known;
  // Another program may have given the name to another variable.
  if (Global.Defined)
    M.objectAt(Address)->Declared = &Global;
  if (M.Recording)
    M.Recording->Globals.insert(Address);
  if (Owner != NoTerm && Global.Defined &&
      M.read(Slot::FillArray, Address) == True)
    M.write(Slot::FillArray, Address, Zero);
  return Address;
}

/// The address of a variable that is in memory. If its scope \p Begins here, no
/// other path has it.
Term Executor::variable(ExprId Id, bool Begins) {
  const Procedure &Code = *F->Code;
  const Variable &Declared = Code.unit().Variables[Code.exprs()[Id].Number];
  const link::Local *Place = Code.local(Id);
  if (!Place)
    return global(Declared);
  ACC_INVARIANT(Place->InMemory && "a register has no address");
  if (F->Objects.empty())
    F->Objects.resize(Code.Variables.size(), NoTerm);
  Term &Address = F->Objects[Place->Slot];
  if (Address != NoTerm)
    return Address;
  // What a closure holds travels with its value.
  const bool Outlives = Declared.Kind == Variable::Storage::Closure;
  Address =
      M.makeObject({.Declared = Outlives ? nullptr : &Declared,
                    .Made = M.here(),
                    .Thread = M.read(Slot::Thread),
                    .InKernel = M.In.InKernel && Declared.Region >= F->Kernel},
                   /*Allocated=*/Begins);
  if (!Outlives)
    F->Owned.push_back(Address);
  return Address;
}

Term Executor::place(ExprId Memory) {
  const ExprNode &Node = F->Code->exprs()[Memory];
  switch (Node.Kind) {
  case ExprKind::Variable:
    return variable(Memory);
  case ExprKind::Field:
    return mapLeaves(T, place(Node.A), [&](Term Object) {
      return fieldOf(T, Object, Node.Label);
    });
  case ExprKind::Deref:
    return value(Node.A);
  default:
    return T.symbol();
  }
}

/// Some address in the object of \p Address, without the cost of its
/// subscripts.
Term Executor::startOf(ExprId Address) {
  const ExprTable &Exprs = F->Code->exprs();
  if (Exprs[Address].Kind == ExprKind::Index)
    return startOf(Exprs[Address].A);
  if (Exprs[Address].Kind != ExprKind::AddressOf)
    return value(Address);
  ExprId Memory = Exprs[Address].A;
  while (Exprs[Memory].Kind == ExprKind::Field)
    Memory = Exprs[Memory].A;
  return Exprs[Memory].Kind == ExprKind::Deref ? startOf(Exprs[Memory].A)
                                               : place(Memory);
}

Term Executor::readRegister(const link::Local &Place) {
  const Term Value = M.S.Registers.get(Place.Slot);
  if (Value != NoTerm)
    return T.kind(Value) == TermKind::Choice ? given(T, Value, M.local())
                                             : Value;
  const Term Unset = T.symbol();
  M.S.Registers.set(Place.Slot, Unset);
  return Unset;
}

Term Executor::readMemory(ExprId Memory) {
  const Term Address = place(Memory);
  const Term Value = load(M, Address);
  if (Changing && isUnsteady(Address, Value))
    return T.symbol();
  // The host cannot read a device's copy, so no further fault follows from it.
  if (!M.In.InKernel && T.kind(Address) == TermKind::DeviceAddress)
    return T.symbol();
  // The host's numbers in an array say little about the device's, and those
  // that a kernel has changed say nothing.
  if (M.In.InKernel && T.number(Value) && !isOfKernel(M, Address) &&
      (F->Code->exprs()[Memory].Kind == ExprKind::Deref ||
       llvm::any_of(leavesOf(T, Address), [&](Term Leaf) {
         return isSuspect(M, {flattened(T, hostAddress(T, Leaf))});
       })))
    return T.symbol();
  return Value;
}

/// The team's worker stands for whichever thread runs the block.
Term Executor::elected() {
  if (Role != TeamRole::Worker)
    return Role == TeamRole::None ? True : False;
  M.restrictReplay();
  if (!T[M.known()].has(HasElected))
    BeforeElection = {ofWholeTeam(M, Slot::Binding),
                      ofWholeTeam(M, Slot::Device)};
  return Elections.emplace_back(freeCondition(T, SymbolKind::Elected));
}

Term Executor::value(ExprId Id) {
  const ExprNode &Node = F->Code->exprs()[Id];
  const auto Label = static_cast<int64_t>(Node.Label.key());
  switch (Node.Kind) {
  case ExprKind::None:
  case ExprKind::Unknown: {
    const Term Value = T.symbol();
    T[Value].Marks |= Opaque;
    return Value;
  }
  case ExprKind::Integer:
    return T.constant(Node.Number);
  case ExprKind::Literal:
    return T.apply(Builtin::Literal, {}, Label);
  case ExprKind::Variable:
    if (const link::Local *Place = F->Code->local(Id);
        Place && !Place->InMemory)
      return readRegister(*Place);
    return readMemory(Id);
  case ExprKind::Field:
  case ExprKind::Deref:
    return readMemory(Id);
  case ExprKind::AddressOf:
    return place(Node.A);
  case ExprKind::Index: {
    const Term Pointer = value(Node.A);
    const Term Bytes = value(Node.B);
    if (Watch)
      Watch->names().learnStride(Pointer, strideOf(F->Code->exprs(), Node.B));
    // A flag may pick one of two buffers; more ways are one unknown subscript.
    return combine(T, Pointer, T[Bytes].Tests > 1 ? single(T, Bytes) : Bytes,
                   [&](Term Start, Term By) { return offsetBy(T, Start, By); });
  }
  case ExprKind::Operator: {
    const Term Left = value(Node.A);
    return compute(T, static_cast<Opcode>(Node.Number), Left, value(Node.B));
  }
  case ExprKind::Pure: {
    const Term First = optional(Node.A);
    const Term Second = optional(Node.B);
    if (Node.Label.ref() == "max" && (First == Second || Second == Zero))
      return First;
    return T.apply(Builtin::Pure, {First, Second}, Label);
  }
  case ExprKind::Function: {
    const Term File = T.constant(reinterpret_cast<int64_t>(F->Code->File));
    const auto On = [&](Term Object) {
      return T.make(TermKind::Callable, {Object, File}, Label);
    };
    return Node.A == NoExpr ? On(NoTerm) : mapLeaves(T, value(Node.A), On);
  }
  case ExprKind::ThreadNumber:
    return M.read(Slot::ThreadNumber);
  case ExprKind::TeamSize:
    return teamSize();
  case ExprKind::Elected:
    return elected();
  case ExprKind::DeviceCount:
    if (!M.Log->DeviceCount)
      M.Log->DeviceCount = M.At;
    return T.apply(Builtin::DeviceCount);
  case ExprKind::CurrentDevice:
    return M.read(Slot::Device);
  case ExprKind::DefaultQueue:
    return M.read(Slot::DefaultQueue);
  case ExprKind::QueueStream:
    return streamOfQueue(M, value(Node.A));
  }
  return T.symbol();
}

Term Executor::condition(ExprId Id) {
  return Id == NoExpr ? True : bounded(T, truth(T, value(Id)));
}

void Executor::assign(ExprId Target, Term Value, bool Pointer) {
  if (Target <= UnknownExpr)
    return;
  if (Watch)
    surveyStore(Target, Value);
  if (const link::Local *Place = F->Code->registerAt(Target)) {
    const Term Old = M.S.Registers.get(Place->Slot);
    return M.S.Registers.set(
        Place->Slot,
        Old == NoTerm ? Value : domain::join(T, M.Guard, Value, Old));
  }
  const Term Address = value(Target);
  if (M.In.InKernel && !isOfKernel(M, Address) &&
      F->Code->exprs()[F->Code->exprs()[Target].A].Kind != ExprKind::Variable) {
    if (Pointer)
      Launched->Accesses.push_back(
          {.Address = Address, .At = M.At, .SetsPointer = true});
    return;
  }
  if (Pointer)
    logPointerStore(M, Address, Value);
  // An object whose methods work on a device is worth telling from others.
  if (T.kind(Value) == TermKind::Callable && isMarked(T, Address, Plain))
    if (const Procedure *Code = resolve(Value);
        Code && (Code->Does & link::UsesRuntime) != 0) {
      markObject(T, Address, Plain, /*Set=*/false);
      M.restrictReplay();
    }
  store(M, Address, Value, Pointer);
  noteJob(Target, Address, Value);
}

} // namespace accthreadlint::engine
