#include "checker/analysis/Evaluation.h"

#include "checker/analysis/Calls.h"
#include "checker/analysis/Solver.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {
namespace {

/// `std::launch::deferred`, in libstdc++ and libc++ alike.
constexpr int64_t DeferredLaunch = 2;

class Evaluation final : Solver<Store> {
public:
  Evaluation(Program &Whole, Instance &Made)
      : Whole(Whole), V(Whole.V), Mem(Whole.Mem), Made(Made),
        Exprs(*Made.Code->Exprs) {}

  void run(const Seeds &Given) {
    const Function &Graph = Made.source();
    Made.Blocks.resize(Graph.Blocks.size());
    Store Entry;
    for (const auto &[Address, Held] : Given)
      Mem.store(Entry, Address, Held);
    if (const std::optional<Store> Exit =
            solve(Graph, Graph.Regions.front(), Entry))
      summariseWrites(Whole, Made, *Exit);
    Made.Steps.shrink_to_fit();
    Made.findBypasses(FlagTests);
    Made.GaveUp = GaveUp;
    Made.Evaluated = true;
  }

private:
  bool join(Store &S, const Store &Other) override {
    return Mem.join(S, Other);
  }

  bool pass(Store &S, uint32_t Block) override {
    const size_t FirstStep = Made.Steps.size();
    const bool Passed =
        llvm::all_of(Made.Code->Blocks[Block],
                     [&](const Event *E) { return step(S, *E, Block); });
    if (Settled)
      Made.Blocks[Block] = {.FirstStep = static_cast<uint32_t>(FirstStep),
                            .EndStep = static_cast<uint32_t>(Made.Steps.size()),
                            .Passed = Passed};
    return Passed;
  }

  bool step(Store &S, const Event &E, uint32_t Block) {
    const bool FromDevice =
        E.Kind == EventKind::Access
            ? E.is(OnDevice) && E.is(Writes)
            : E.Clause == ClauseKind::ToHost ||
                  (E.Kind == EventKind::Unmap && copiesOut(E.Clause));
    if (E.Kind == EventKind::Access && !Settled && !FromDevice)
      return true;
    Step Next{&E,
              &Made,
              Block,
              valueOf(S, E.Target),
              valueOf(S, E.Value),
              valueOf(S, E.Queue),
              valueOf(S, E.Object)};
    Next.Before = S;
    if (FromDevice)
      Mem.blur(S, Next.Target, E);
    bool Kept = true;
    bool Goes = true;
    switch (E.Kind) {
    case EventKind::Assign:
      if (Next.Operand == UnknownValue)
        Next.Operand = V.opaque(E);
      if (Exprs[E.Value].Kind == ExprKind::DeviceAddress)
        V.setTaken(Next.Operand, &E);
      Mem.store(S, Next.Target, Next.Operand);
      Kept = E.is(Pointer);
      break;
    case EventKind::Copy:
      Mem.copy(S, Next.Target, S,
               Next.Operand == UnknownValue ? V.opaque(E) : Next.Operand);
      Kept = false;
      break;
    case EventKind::Allocate:
      Next.Operand = V.fresh(E, E.Memory);
      Mem.revive(S, Next.Operand);
      Mem.store(S, Next.Target, Next.Operand);
      break;
    case EventKind::ScopeBegin:
      Mem.revive(S, Next.Target);
      Kept = false;
      break;
    case EventKind::Free:
    case EventKind::ScopeEnd:
      Mem.kill(S, Next.Target, E);
      Kept = !V.number(Next.Target);
      break;
    case EventKind::Assume:
      if (const std::optional<int64_t> Known = V.number(Next.Operand))
        return (*Known != 0) != E.is(Negated);
      if (V.is(Next.Operand, ValueKind::Counter) &&
          V.number(V[Next.Operand].A) > 0)
        return !E.is(Negated);
      noteTest(Next);
      break;
    case EventKind::Opaque:
      Next.Unseen = true;
      break;
    case EventKind::Access:
      Kept = Next.Target != UnknownValue;
      break;
    case EventKind::ThreadStart:
      if (V.number(Next.Queue) == DeferredLaunch)
        return true;
      return start(S, Next);
    case EventKind::Call:
      Goes = follow(S, Next);
      Kept = Next.Callee || Next.Unseen;
      break;
    case EventKind::TeamBegin:
      shareNumbers(S, Made.source().Regions[E.Region]);
      break;
    default:
      break;
    }
    if (Settled && Kept)
      Made.Steps.push_back(std::move(Next));
    return Goes;
  }

  bool follow(Store &S, Step &Call) {
    return followCall(Whole, S, Call,
                      [&](ExprId Id) { return valueOf(Call.Before, Id); });
  }

  /// There is a step for each body that the thread may have.
  bool start(Store &S, const Step &Start) {
    const Node &Chosen = V[Start.Operand];
    auto Bodies = V.alternatives(
        Chosen.Kind == ValueKind::Pick ? Chosen.A : Start.Operand);
    if (llvm::none_of(Bodies, [&](Value Each) { return V[Each].Code; }))
      Bodies = {Start.Operand};
    for (const Value Body : Bodies) {
      Step Next = Start;
      Next.Operand = Body;
      follow(S, Next);
      if (Settled)
        Made.Steps.push_back(std::move(Next));
    }
    return true;
  }

  /// Another thread of \p Team may already have written a number they share.
  void shareNumbers(Store &S, const Region &Team) {
    const Store Before = S;
    for (uint32_t Block = Team.First; Block <= Team.Last; ++Block)
      for (const Event *Write : Made.Code->Blocks[Block])
        if (Write->Kind == EventKind::Assign && !Write->is(Pointer | OnDevice))
          if (const Value Address = valueOf(Before, Write->Target);
              !V[Address].Vague && !Mem.isUnset(Mem.load(Before, Address)) &&
              Address == V.flatten(Address))
            Mem.store(S, Address, V.opaque(*Write, Address));
  }

  /// A flag is a stored number or a call's result, tested alone or against a
  /// constant. A test for null is not one, nor that of a library's status.
  void noteTest(Step &Test) {
    if (Test.Operand == UnknownValue)
      Test.Operand = V.opaque(*Test.Source);
    if (!Settled || Test.has(Pointer))
      return;
    bool Holds = true;
    const Node *N = &V[V.condition(Test.Operand, Holds)];
    if (N->Kind == ValueKind::Operator && N->Label.ref() == "==" &&
        V.number(N->B))
      N = &V[N->A];
    const Variable *Holder = V[N->A].Declared;
    const bool Status = Holder && Holder->Kind == Variable::Storage::Temporary;
    if ((N->Kind == ValueKind::Content && !Status) ||
        N->Kind == ValueKind::Result || N->Kind == ValueKind::Either)
      FlagTests.insert(Test.Source);
  }

  Value addressOf(Store S, ExprId Id) {
    const ExprNode &N = Exprs[Id];
    switch (N.Kind) {
    case ExprKind::Variable:
      return V.variable(Made.file().Variables[N.Number]);
    case ExprKind::Field:
      return V.field(addressOf(S, N.A), N.Label);
    case ExprKind::Deref:
      return valueOf(S, N.A);
    default:
      return UnknownValue;
    }
  }

  Value valueOf(Store S, ExprId Id) {
    if (Id <= UnknownExpr)
      return Id == NoExpr ? NoValue : UnknownValue;
    const ExprNode &N = Exprs[Id];
    if (N.Kind == ExprKind::AddressOf)
      return addressOf(S, N.A);
    if (N.Kind == ExprKind::Variable || N.Kind == ExprKind::Field ||
        N.Kind == ExprKind::Deref)
      return Mem.load(S, addressOf(S, Id));
    const Value A = valueOf(S, N.A);
    const Value B = valueOf(S, N.B);
    switch (N.Kind) {
    case ExprKind::Integer:
      return V.constant(N.Number);
    case ExprKind::Index:
      return V.element(A, B);
    case ExprKind::Operator:
      return V.binary(N.Label, A, B);
    case ExprKind::Counter:
      return V.intern({ValueKind::Counter, A, B, N.Number});
    case ExprKind::Function:
      return V.function(Whole.Link.find(N.Label, Made.file(), Whole.Main),
                        N.Label, A);
    case ExprKind::ThreadNumber:
      return V.make(ValueKind::ThreadNumber);
    case ExprKind::DeviceCount:
      return V.make(ValueKind::DeviceCount);
    case ExprKind::DeviceAddress:
      return V.deviceAddress(A);
    case ExprKind::QueueStream:
      return V.make(ValueKind::QueueStream, A);
    default:
      return UnknownValue;
    }
  }

  Program &Whole;
  Values &V;
  Memory &Mem;
  Instance &Made;
  const ExprTable &Exprs;
  llvm::DenseSet<const Event *> FlagTests;
};

} // namespace

void evaluate(Program &Whole, Instance &Made, const Seeds &Given) {
  Evaluation(Whole, Made).run(Given);
}

} // namespace accthreadlint::analysis
