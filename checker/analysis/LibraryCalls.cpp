#include "checker/analysis/LibraryCalls.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {
namespace {

class Expansion {
public:
  Expansion(const Event &Call, const Routine &Row, ExprTable &X)
      : Call(Call), Row(Row), X(X), Signature(Row.Signature) {
    // `std::async` takes an optional policy before the callable.
    if (Row.Does == Effect::StartTask && Call.Arguments.size() > 1 &&
        Call.Arguments[0].Callable == NoExpr)
      Signature = "_" + Signature;
    // cuBLAS's first interface has the same names, and no handle.
    if (Row.Does == Effect::None && Call.What.ref().starts_with("cublas") &&
        Call.Arguments.size() == Signature.size())
      Signature.erase(0, 1);
  }

  std::vector<Event> run() && {
    if ((Row.Flags & Routine::UsesDevice) != 0)
      add(EventKind::DeviceWork);
    operands();
    effect();
    return std::move(Events);
  }

private:
  Event &add(EventKind Kind) {
    Event &Added = Events.emplace_back();
    Added.Kind = Kind;
    Added.Memory = Row.Memory;
    Added.Clause = Row.Clause;
    Added.Flags = (Row.Flags & ~Routine::UsesDevice) | (Call.Flags & OnDevice);
    Added.Region = Call.Region;
    Added.What = Name(Library::documentedName(Call.What.ref()));
    Added.Loc = Call.Loc;
    return Added;
  }

  ExprId at(size_t Index) {
    const Argument &Given = Call.Arguments[Index];
    return Given.Indirect ? X.deref(Given.Value) : Given.Value;
  }

  /// NoExpr if the row has no such argument; \p Omitted if the call has not.
  ExprId named(char Letter, ExprId Omitted = UnknownExpr) {
    const size_t Index = Signature.find(Letter);
    if (Index == std::string::npos)
      return NoExpr;
    return Index < Call.Arguments.size() ? at(Index) : Omitted;
  }

  ExprId result() {
    if (const ExprId Pitched = named('t'); Pitched != NoExpr)
      return X.addressOf(
          X.field(X.deref(Pitched), Name("cudaPitchedPtr::ptr")));
    const ExprId Out = named('o');
    return std::max(Out != NoExpr ? Out : Call.Target, UnknownExpr);
  }

  ExprId streamOf(ExprId Handle) {
    return X.field(X.deref(Handle), Name("<stream>"));
  }

  ExprId stream() {
    if (const ExprId Handle = named('h'); Handle != NoExpr)
      return streamOf(Handle);
    const ExprId Stream = named('s');
    return Stream == NoExpr ? X.integer(0) : Stream;
  }

  void assign(ExprId Target, ExprId Value) {
    Event &Write = add(EventKind::Assign);
    Write.Target = Target;
    Write.Value = Value;
    Write.Flags |= Pointer;
  }

  void operands() {
    const size_t Rest = Signature.find('*');
    for (const auto &[Index, Given] : llvm::enumerate(Call.Arguments)) {
      char Letter = Index < Signature.size() ? Signature[Index] : '_';
      if (Index >= Rest)
        Letter = Given.Writable ? 'y' : 'x';
      if (Letter == 'o')
        Letter = 'w';
      if (!llvm::StringRef("rwRWxy").contains(Letter))
        continue;
      const bool ByHost = Letter == 'r' || Letter == 'w';
      Event &Use = add(ByHost ? EventKind::Access : EventKind::StreamWork);
      Use.Target = at(Index);
      Use.Queue = ByHost ? NoExpr : stream();
      Use.Flags |= llvm::StringRef("wWy").contains(Letter) ? Writes : 0U;
      Use.Flags |=
          Letter == 'R' || Letter == 'W' || Index >= Rest ? NeedsDevice : 0U;
    }
    if ((Row.Flags & Blocking) != 0)
      add(EventKind::Wait).Queue = stream();
  }

  /// What the routine may write is no longer what we knew it to be.
  void forget() {
    for (const auto &[Index, Given] : llvm::enumerate(Call.Arguments)) {
      const char Letter = Index < Signature.size() ? Signature[Index] : '_';
      if (!Given.Writable || !llvm::StringRef("_rwy").contains(Letter) ||
          Index >= Signature.find('*'))
        continue;
      Event &Write = add(EventKind::Copy);
      Write.Target = at(Index);
      Write.Value = UnknownExpr;
    }
  }

  void invoke(EventKind Kind) {
    const size_t Index = Signature.find('f');
    Event &Run = add(Kind);
    Run.Value = UnknownExpr;
    if (Index >= Call.Arguments.size())
      return;
    const ExprId Callable = Call.Arguments[Index].Callable;
    Run.Value = Callable != NoExpr ? Callable : at(Index);
    if (const size_t Rest = Signature.find('a'); Rest < Call.Arguments.size())
      llvm::append_range(Run.Arguments, llvm::drop_begin(Call.Arguments, Rest));
    if (Row.Does == Effect::CallArgument && !Run.Arguments.empty())
      Run.Target = Call.Target;
    if (Row.Does == Effect::StartTask && Index > 0)
      Run.Queue = at(0);
  }

  void data(EventKind Kind) {
    Event &Item = add(Kind);
    const bool Attaches = Row.Clause == ClauseKind::Attach;
    const ExprId Memory = named('p');
    Item.Flags |= Kind == EventKind::Update ? 0U : Dynamic;
    Item.Target = Attaches ? X.deref(Memory) : Memory;
    Item.Object = Attaches ? Memory : X.addressOf(Memory);
    Item.Value = UnknownExpr;
    Item.Queue = named('q', NoExpr);
  }

  void wait() {
    Event &Waits = add(EventKind::Wait);
    Waits.Queue = std::max(named('q'), named('s'));
    Waits.Value = named('j');
    Waits.Object = named('d');
  }

  void range(EventKind Kind) {
    Event &Mark = add(Kind);
    Mark.Target = named('e');
    Mark.Object = named('n');
    Mark.Value = Mark.Target == NoExpr
                     ? named('m')
                     : X.field(X.field(X.deref(Mark.Target), Name("message")),
                               Name("ascii"));
  }

  void allocate() {
    if (const ExprId Old = named('p'); Old != NoExpr)
      add(EventKind::Free).Target = Old;
    add(EventKind::Allocate).Target = result();
  }

  void effect() {
    using K = EventKind;
    switch (Row.Does) {
    case Effect::None:
      return forget();
    case Effect::StartThread:
    case Effect::StartTask:
      return invoke(K::ThreadStart);
    case Effect::CallArgument:
      return invoke(K::Call);
    case Effect::CallOnce:
      add(K::Lock);
      invoke(K::Call);
      add(K::Unlock);
      return;
    case Effect::ThreadNumber:
      return assign(result(), X.make(ExprKind::ThreadNumber));
    case Effect::CountDevices:
      return assign(result(), X.make(ExprKind::DeviceCount));
    case Effect::DeviceAddress:
      return assign(result(), X.make(ExprKind::DeviceAddress, named('p')));
    case Effect::QueueStream:
      return assign(result(), X.make(ExprKind::QueueStream, named('q')));
    case Effect::SetStream:
      return assign(X.addressOf(streamOf(named('h'))), named('s'));
    case Effect::CreateHandle:
      allocate();
      Events.back().Memory = MemoryKind::Handle;
      return assign(X.addressOf(streamOf(X.deref(result()))),
                    X.integer(Row.Memory == MemoryKind::Host ? HostStream : 0));
    case Effect::Allocate:
      return allocate();
    case Effect::Map:
      return data(K::Map);
    case Effect::Unmap:
      return data(K::Unmap);
    case Effect::Update:
      return data(K::Update);
    case Effect::Wait:
      return wait();
    case Effect::PushRange:
      return range(K::RangePush);
    case Effect::PopRange:
      return range(K::RangePop);
    case Effect::LabelRange:
      return range(K::RangeLabel);
    case Effect::ChooseDevice:
      add(K::ChooseDevice).Value = std::max(named('d'), UnknownExpr);
      return;
    case Effect::Shutdown:
      add(K::Shutdown).Value = named('d');
      return;
    case Effect::Free:
      add(K::Free).Target = named('p');
      return;
    case Effect::Pin:
      add(K::Pin).Target = named('p');
      return;
    case Effect::ShareStream:
      add(K::ShareStream).Queue = named('q');
      return;
    case Effect::JoinThread:
      add(K::ThreadJoin);
      return;
    case Effect::Initialize:
      add(K::Initialize);
      return;
    case Effect::Lock:
      add(K::Lock);
      return;
    case Effect::Unlock:
      add(K::Unlock);
      return;
    }
  }

  const Event &Call;
  const Routine &Row;
  ExprTable &X;
  std::string Signature;
  std::vector<Event> Events;
};

} // namespace

const Routine *routineCalled(const Event &E, const ExprTable &Exprs,
                             const Library &Api) {
  if (E.Kind != EventKind::Call || E.is(OnDevice) ||
      (E.Value != NoExpr && Exprs[E.Value].Kind != ExprKind::Function))
    return nullptr;
  // A method of an unknown class is not the C function of its name.
  if (E.Object != NoExpr && !E.What.ref().contains("::"))
    return nullptr;
  return Api.find(E.What.ref());
}

std::vector<Event> expandCall(const Event &Call, const Routine &Row,
                              ExprTable &Exprs) {
  return Expansion(Call, Row, Exprs).run();
}

} // namespace accthreadlint::analysis
