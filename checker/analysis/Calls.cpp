#include "checker/analysis/Calls.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {
namespace {

/// Without a bound, each level of a deep chain would repeat all below it.
constexpr size_t MostWritten = 256;
constexpr size_t MostSeeds = 16;
constexpr unsigned SeedDepth = 2;

class Follower {
public:
  Follower(Program &Whole, Step &Call,
           llvm::function_ref<Value(ExprId)> ValueOf)
      : Whole(Whole), V(Whole.V), Mem(Whole.Mem), Call(Call), E(*Call.Source),
        Rest(E.Arguments), ValueOf(ValueOf) {}

  bool run(Store &S) {
    // A destructor that an empty owner would not call.
    if (V.number(Call.Object))
      return true;
    const Procedure *Code = E.is(OnDevice) ? nullptr : resolve();
    if (!Code) {
      unseen(S);
      return true;
    }
    bindArguments(*Code->Source);
    Call.Callee = &Whole.instantiate(*Code, seeds(Whole.Link.prepare(*Code)));
    if (E.Kind == EventKind::ThreadStart)
      return true;
    // Still being evaluated, so this is recursion.
    if (!Call.Callee->Evaluated)
      clobber(S);
    else
      repeatWrites(S);
    return Call.Callee->returns();
  }

private:
  Value passed(const Argument &Given, bool ByAddress) {
    const Value Id = ValueOf(Given.Value);
    return Given.Indirect && !ByAddress ? Mem.load(Call.Before, Id) : Id;
  }

  /// A pointer to a member function is given its object as the first argument.
  void takeObject() {
    if (Call.Object != NoValue || Rest.empty())
      return;
    Call.Object = passed(Rest.front(), /*ByAddress=*/false);
    Rest = Rest.drop_front();
  }

  const Procedure *resolve() {
    const Unit &File = Call.In->file();
    Value Target = Call.Operand;
    if (V[Target].isVirtualSlot()) {
      takeObject();
      const Name Slot = V[Target].Label;
      Target = Mem.load(Call.Before, V.field(Call.Object, Slot));
      return V[Target].Code ? V[Target].Code
                            : Whole.Link.storedIn(Slot, Whole.Main);
    }
    const Node &N = V[Target];
    const Procedure *Code = N.Code;
    if (N.Kind == ValueKind::Content)
      Code = storedAt(V[V.flatten(N.A)]);
    if (Code && Call.Object == NoValue)
      Call.Object = V.make(ValueKind::Payload, Target);
    if (!Code && (Target == NoValue || N.Kind == ValueKind::Function) &&
        !E.is(System)) {
      Code = E.is(Generic)
                 ? Whole.Link.onlyMethod(E.What, File, Whole.Main)
                 : Whole.Link.findBySpelling(E.What, File, Whole.Main);
      const bool Fits = Code && (E.is(ByName) || Code->Source->Broken) &&
                        (Code->Source->This == NoExpr) == (E.Object == NoExpr);
      Code = Fits ? Code : nullptr;
    }
    if (Code && Code->Source->This != NoExpr)
      takeObject();
    return Code;
  }

  const Procedure *storedAt(const Node &Holder) const {
    if (Holder.Kind == ValueKind::Field)
      return Whole.Link.storedIn(Holder.Label, Whole.Main);
    if (Holder.Kind == ValueKind::Variable && Holder.Declared->isGlobal())
      return Whole.Link.storedIn(*Holder.Declared, Whole.Main);
    return nullptr;
  }

  void bindArguments(const Function &Callee) {
    Call.Arguments = {std::max(Call.Object, UnknownValue),
                      std::max(Call.Target, UnknownValue)};
    for (const auto &[Index, Each] : llvm::enumerate(Callee.Parameters))
      Call.Arguments.push_back(Index < Rest.size()
                                   ? passed(Rest[Index], Each.ByAddress)
                                   : UnknownValue);
  }

  /// \p Address, in the callee, holds what is \p Given in the caller.
  void seed(Value Address, Value Given, unsigned Depth, Seeds &Into) {
    const Node &N = V[Given];
    Value Inside = V.make(ValueKind::Content, Address);
    if (Into.size() >= MostSeeds)
      return;
    if (N.Kind == ValueKind::Function) {
      Inside = N.A == NoValue ? NoValue : V.make(ValueKind::Payload, Inside);
      Into.emplace_back(Address, V.function(N.Code, N.Label, Inside));
      Given = N.A;
    }
    if (Depth == 0 || Given <= UnknownValue || V.number(Given))
      return;
    const bool Starts = E.Kind == EventKind::ThreadStart;
    for (const Cell &Each : Mem.cells(Call.Before, Given)) {
      if (Each.Type != Cell::Kind::Exact || !V.isUnder(Each.Address, Given))
        continue;
      const ValueKind Kind = V[Each.Held].Kind;
      if (Kind == ValueKind::Function || Kind == ValueKind::Variable ||
          Kind == ValueKind::Fresh || (Kind == ValueKind::Content && Starts))
        seed(V.rebase(Each.Address, Given, Inside), Each.Held, Depth - 1, Into);
    }
  }

  /// Workers that are numbered from 1 never do what is kept for number 0.
  Value workerNumber(Value Given) {
    const Node &N = V[Given];
    if (E.Kind != EventKind::ThreadStart || N.Kind != ValueKind::Counter ||
        V.number(N.A) <= 0)
      return NoValue;
    const bool Portable = !V.contains(
        N.B, [](const Node &Part) { return Part.Kind > ValueKind::Operator; });
    return V.intern({ValueKind::Counter, N.A, Portable ? N.B : UnknownValue,
                     SharedOutLoop});
  }

  Seeds seeds(const Procedure &Code) {
    Seeds All;
    const auto Add = [&](ExprId Id, Value Given) {
      if (Id == NoExpr)
        return;
      const Value Address = V.variable(Code.File->variable(Id));
      if (const Value Number = workerNumber(Given))
        All.emplace_back(Address, Number);
      else if (!V.number(Given) && !V.is(Given, ValueKind::ThreadNumber))
        seed(Address, Given, Code.Inert ? 0 : SeedDepth, All);
      else if (Code.Deciding.contains(Id))
        All.emplace_back(Address, Given);
    };
    Add(Code.Source->This, Call.Arguments[0]);
    for (const auto &[Index, Each] : llvm::enumerate(Code.Source->Parameters))
      Add(Each.Variable, Call.Arguments[Index + 2]);
    llvm::sort(All);
    return All;
  }

  void repeatWrites(Store &S) {
    if (Call.Callee->Overflows)
      for (const Cell &Each : Memory::cells(S))
        if (const Variable *Holder = V[V[Each.Address].Root].Declared;
            Holder && Holder->isGlobal())
          Mem.erase(S, Each);
    for (const Cell &Each : Call.Callee->Written) {
      const Value Address = Whole.lift(Call, Each.Address);
      Mem.repeat(S, Call.Before,
                 {Each.Type, Address, Whole.lift(Call, Each.Held)});
    }
  }

  bool isHarmless(ExprId Callable) {
    const Node &Given = V[ValueOf(Callable)];
    if (Given.Code)
      return Whole.Link.prepare(*Given.Code).Inert;
    // Such as `std::endl`.
    return Callable == NoExpr || (Given.Kind == ValueKind::Function &&
                                  Library::isHarmless(Given.Label.ref()));
  }

  void unseen(Store &S) {
    const bool Named =
        Call.Operand == NoValue ||
        Call.In->Code->Exprs->nodes()[E.Value].Kind == ExprKind::Function;
    const bool Known = E.is(System) ||
                       (Named && E.Kind == EventKind::Call &&
                        Library::isHarmless(V[Call.Operand].Label.empty()
                                                ? E.What.ref()
                                                : V[Call.Operand].Label.ref()));
    // A new thread does nothing to the one that starts it.
    Call.Unseen =
        !E.is(OnDevice) && E.Kind == EventKind::Call &&
        (!Known || !llvm::all_of(E.Arguments, [&](const Argument &Each) {
          return isHarmless(Each.Callable);
        }));
    Call.Arguments = {Call.Object, V[Call.Operand].A};
    for (const Argument &Each : E.Arguments)
      Call.Arguments.push_back(ValueOf(Each.Value));
    if (E.Kind == EventKind::Call)
      clobber(S);
  }

  void clobber(Store &S) {
    Value Given = NoValue;
    for (const Argument &Each : E.Arguments) {
      const Value Id = ValueOf(Each.Value);
      Given = Given == NoValue ? Id : V.binary(",", Given, Id);
      if (Each.Writable && !E.is(OnDevice))
        Mem.clobber(S, Id, E);
    }
    if (E.is(Writes) && !E.is(OnDevice))
      Mem.clobber(S, Call.Object, E);
    if (Call.Target == NoValue)
      return;
    // Two tests of `enabled()` are taken to agree.
    if (E.is(Pointer))
      Mem.clobber(S, Call.Target, E);
    else
      Mem.store(S, Call.Target,
                V.intern({.Kind = ValueKind::Result,
                          .A = Given,
                          .B = Call.Object,
                          .Label = E.What}));
  }

  Program &Whole;
  Values &V;
  Memory &Mem;
  Step &Call;
  const Event &E;
  llvm::ArrayRef<Argument> Rest;
  llvm::function_ref<Value(ExprId)> ValueOf;
};

} // namespace

bool followCall(Program &Whole, Store &S, Step &Call,
                llvm::function_ref<Value(ExprId)> ValueOf) {
  return Follower(Whole, Call, ValueOf).run(S);
}

void summariseWrites(Program &Whole, Instance &Made, Store Exit) {
  Values &V = Whole.V;
  std::vector<Cell> &Kept = Made.Written;
  for (const Cell &Each : Memory::cells(Exit))
    if (V[V[Each.Address].Root].isOutside())
      Kept.push_back(Each);
  // Then the new objects that those lead to.
  llvm::DenseSet<Value> Seen;
  for (size_t Index = 0; Index < Kept.size() && Index < MostWritten; ++Index)
    for (const Value Held : V.alternatives(Kept[Index].Held)) {
      const Value Object =
          V[V.is(Held, ValueKind::Function) ? V[Held].A : Held].Root;
      const Variable *Declared = V[Object].Declared;
      if ((V.is(Object, ValueKind::Fresh) ||
           (Declared && Declared->Kind == Variable::Storage::Closure)) &&
          Seen.insert(Object).second)
        llvm::append_range(Kept, Whole.Mem.cells(Exit, Object));
    }
  Made.Overflows = Kept.size() > MostWritten ||
                   llvm::any_of(Made.Steps, [](const Step &Each) {
                     return Each.called() && Each.Callee->Overflows;
                   });
  if (Kept.size() > MostWritten) {
    // The objects that do not fit become unknown as a whole.
    Seen.clear();
    for (const Cell &Each : llvm::drop_begin(Kept, MostWritten))
      Seen.insert(V[Each.Address].Root);
    Kept.resize(MostWritten);
    for (const Value Object : Seen)
      if (V[Object].FromCaller)
        Kept.push_back({Cell::Kind::Rest, Object, UnknownValue});
  }
  llvm::sort(Kept, [&](const Cell &A, const Cell &B) {
    return std::tuple(A.Type, V[A.Address].Depth, A.Address, A.Held) <
           std::tuple(B.Type, V[B.Address].Depth, B.Address, B.Held);
  });
}

} // namespace accthreadlint::analysis
