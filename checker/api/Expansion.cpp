#include "checker/api/Expansion.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

namespace accthreadlint {
namespace {

/// `acc_device_host`, in every runtime's header.
constexpr int64_t HostDeviceType = 2;
/// `std::launch::deferred`, in libstdc++ and libc++.
constexpr int64_t DeferredLaunch = 2;
/// A longer list for `acc_wait_any` is taken to name every queue.
constexpr int64_t LongestQueueList = 64;

class Expansion {
public:
  Expansion(const Operation &Source, const Routine &Row, ExprTable &X)
      : Source(Source), Call(*Source.as<op::Call>()), Row(Row), X(X),
        Roles(Row.Roles) {
    // `std::async` takes an optional policy before the callable.
    if (Row.Does == Effect::StartTask && Call.Arguments.size() > 1 &&
        Call.Arguments[0].Callable == NoExpr)
      Roles.insert(Roles.begin(), Role::Setting);
    // cuBLAS's first interface has the same names, no handle, and scalars by
    // value.
    if (Row.Does == Effect::None && has(Role::Handle) &&
        Source.What.ref().starts_with("cublas") && !Call.Arguments.empty() &&
        !Call.Arguments[0].Points) {
      Roles.erase(Roles.begin());
      std::ranges::replace(Roles, Role::ScalarIn, Role::Ignored);
    }
  }

  std::vector<Operation> run() && {
    if (Row.has(UsesDevice))
      add(op::UseDevice{Row.has(ByCuda), Row.has(Launches)});
    useHandle();
    if (Row.Does != Effect::Transfer)
      useArguments();
    if (!giveResult() && Call.Target != NoExpr)
      add(op::Assign{Call.Target, UnknownExpr});
    threadEffect();
    synchronisationEffect();
    rangeEffect();
    memoryEffect();
    deviceEffect();
    return std::move(Operations);
  }

private:
  void add(op::Any Does) {
    Operations.push_back({std::move(Does), Source.Loc,
                          Name(Library::documentedName(Source.What.ref()))});
  }

  bool has(Role Wanted) const { return llvm::is_contained(Roles, Wanted); }
  size_t position(Role Wanted) const {
    return llvm::find(Roles, Wanted) - Roles.begin();
  }
  Role roleAt(size_t Index) const {
    if (has(Role::KernelArguments) && Index >= position(Role::KernelArguments))
      return Role::KernelArguments;
    return Index < Roles.size() ? Roles[Index] : Role::Ignored;
  }
  ExprId at(size_t Index) {
    const Argument &Given = Call.Arguments[Index];
    return Given.Indirect ? X.deref(Given.Value) : Given.Value;
  }
  /// NoExpr if the row has no such argument; \p Omitted if the call has not.
  ExprId argument(Role Wanted, ExprId Omitted = UnknownExpr) {
    if (!has(Wanted))
      return NoExpr;
    const size_t Index = position(Wanted);
    return Index < Call.Arguments.size() ? at(Index) : Omitted;
  }
  ExprId hidden(ExprId Object, const char *Field) {
    return X.field(X.deref(Object), Name(Field));
  }
  void setHidden(ExprId Object, const char *Field, ExprId Value) {
    add(op::Assign{X.addressOf(hidden(Object, Field)), Value, true});
  }

  ExprId result() {
    if (has(Role::PitchedResult))
      return X.addressOf(
          hidden(argument(Role::PitchedResult), "cudaPitchedPtr::ptr"));
    return std::max(has(Role::Result) ? argument(Role::Result) : Call.Target,
                    UnknownExpr);
  }

  ExprId bytes() {
    ExprId Product = NoExpr;
    for (size_t Index = 0; Index < Call.Arguments.size(); ++Index)
      if (roleAt(Index) == Role::Bytes)
        Product = Product == NoExpr
                      ? at(Index)
                      : X.binary(Opcode::Multiply, Product, at(Index));
    return Product;
  }

  ExprId stream() {
    if (has(Role::Handle))
      return hidden(argument(Role::Handle), StreamField);
    return has(Role::Stream) ? argument(Role::Stream) : X.integer(0);
  }
  ExprId streamOfQueue(ExprId Queue) {
    return Queue == NoExpr ? NoExpr : X.make(ExprKind::QueueStream, Queue);
  }
  ExprId scalarsOnDevice() {
    if (!has(Role::Handle))
      return X.integer(0);
    return X.binary(Opcode::Equal,
                    hidden(argument(Role::Handle), PointerModeField),
                    X.integer(1));
  }

  Buffer buffer(size_t Index) {
    using enum Role;
    if (Index >= Call.Arguments.size())
      return {UnknownExpr};
    const Role Use = roleAt(Index);
    Buffer Data{at(Index), bytes()};
    Data.Writes =
        llvm::is_contained({HostOut, DeviceOut, AnyOut, ScalarOut}, Use) ||
        (Use == KernelArguments && Call.Arguments[Index].Writable);
    if (Use == HostIn || Use == HostOut)
      Data.Side = MemoryKind::Host;
    else if (Use != AnyIn && Use != AnyOut)
      Data.Side = MemoryKind::Device;
    if (Use == ScalarIn || Use == ScalarOut)
      Data.OnlyIf = scalarsOnDevice();
    return Data;
  }

  /// "Stream and Event Behavior" in the CUDA programming guide: a launch needs
  /// a stream of the current device, and a copy takes any.
  void useHandle() {
    if (Row.Does == Effect::None && has(Role::Handle))
      add(op::UseHandle{argument(Role::Handle)});
    if ((Row.Does == Effect::None && has(Role::Handle)) || Row.has(Launches) ||
        Row.Does == Effect::ShareStream)
      add(op::UseHandle{stream()});
  }

  void useArguments() {
    op::StreamWork Work{.Launches = Row.has(Launches)};
    for (size_t Index = 0; Index < Call.Arguments.size(); ++Index) {
      const Role Use = roleAt(Index);
      if (Use == Role::Result)
        add(op::Access{at(Index), NoExpr, /*Writes=*/true});
      else if (Use == Role::HostIn || Use == Role::HostInOut ||
               Use == Role::HostEither)
        add(op::Access{.Address = at(Index),
                       .Bytes = bytes(),
                       .EitherSide = Row.has(EitherSide),
                       .Perhaps = Use == Role::HostEither});
      else if (Use >= Role::DeviceIn)
        Work.Buffers.push_back(buffer(Index));
    }
    // After all reads, since a buffer may be given twice.
    for (size_t Index = 0; Index < Call.Arguments.size(); ++Index)
      if (roleAt(Index) == Role::HostOut || roleAt(Index) == Role::HostInOut)
        add(op::Access{.Address = at(Index),
                       .Bytes = bytes(),
                       .Writes = true,
                       .Stored = argument(Role::Fill, NoExpr),
                       .EitherSide = Row.has(EitherSide)});
    if (!Work.Buffers.empty()) {
      Work.Stream = stream();
      add(std::move(Work));
    }
    if (Row.has(Blocks))
      add(op::Wait{op::Wait::Kind::Stream, stream()});
    if (llvm::is_contained({Effect::None, Effect::StartRequest, Effect::MayMap},
                           Row.Does))
      forgetOutputs();
  }

  /// What the routine may write is no longer what we knew it to be.
  void forgetOutputs() {
    using enum Role;
    for (const auto &[Index, Given] : llvm::enumerate(Call.Arguments)) {
      const Role Use = roleAt(Index);
      if (!Given.Writable ||
          !llvm::is_contained(
              {Ignored, HostOut, HostInOut, HostEither, AnyOut, ScalarOut},
              Use))
        continue;
      add(op::Copy{at(Index), UnknownExpr, /*Elements=*/true});
      if (Use != HostOut && Use != HostInOut && Use != AnyOut)
        add(op::Clobber{at(Index)});
    }
  }

  /// Returns whether the call's own result is set, here or by the effect.
  bool giveResult() {
    ExprId Value = NoExpr;
    switch (Row.Does) {
    case Effect::Pure:
      Value = X.pure(Source.What, Call.Arguments.empty() ? NoExpr : at(0),
                     Call.Arguments.size() > 1 ? at(1) : NoExpr);
      break;
    case Effect::ThreadNumber:
      Value = X.make(ExprKind::ThreadNumber);
      break;
    case Effect::TeamSize:
      Value = X.make(ExprKind::TeamSize);
      break;
    case Effect::InTeam:
      Value = X.binary(Opcode::Less, X.integer(1), X.make(ExprKind::TeamSize));
      break;
    case Effect::StartRange:
      Value = X.pure(Name(RangeIdFunction),
                     has(Role::Domain) ? argument(Role::Domain) : X.integer(0));
      break;
    case Effect::PushRange:
      Value = X.pure(Name(RangeLevelFunction), UnknownExpr);
      break;
    case Effect::CountDevices:
      Value = X.make(ExprKind::DeviceCount);
      break;
    case Effect::CurrentDevice:
      Value = X.make(ExprKind::CurrentDevice);
      break;
    case Effect::DefaultQueue:
      Value = X.make(ExprKind::DefaultQueue);
      break;
    case Effect::QueueStream:
      Value = streamOfQueue(argument(Role::Queue));
      break;
    case Effect::Allocate:
      return !has(Role::Result) && !has(Role::PitchedResult);
    default:
      return false;
    }
    add(op::Assign{result(), Value, Row.Does == Effect::QueueStream});
    return !has(Role::Result);
  }

  ExprId callable() {
    const size_t Index = position(Role::Callable);
    if (Index >= Call.Arguments.size())
      return UnknownExpr;
    const ExprId Function = Call.Arguments[Index].Callable;
    return Function != NoExpr ? Function : at(Index);
  }
  std::vector<Argument> callArguments() const {
    if (!has(Role::CallArguments) ||
        position(Role::CallArguments) >= Call.Arguments.size())
      return {};
    return llvm::ArrayRef(Call.Arguments)
        .drop_front(position(Role::CallArguments))
        .vec();
  }
  ExprId mutex() {
    return std::max(has(Role::Mutex) ? argument(Role::Mutex) : Call.Object,
                    UnknownExpr);
  }

  void startThread() {
    op::ThreadStart Start{callable(), callArguments(),
                          argument(Role::NewThread)};
    const auto [Class, Method] = Source.What.ref().rsplit("::");
    if (Row.Does == Effect::StartTask)
      Start.Handle = Call.Target;
    else if (!Method.empty() && Class.ends_with(Method))
      Start.Handle = Call.Object;
    if (has(Role::Setting))
      Start.Deferred = X.binary(Opcode::Equal, argument(Role::Setting),
                                X.integer(DeferredLaunch));
    // A thread's default constructor starts nothing.
    if (position(Role::Callable) < Call.Arguments.size())
      add(std::move(Start));
  }

  /// The library gives the callables arguments of its own, but for a callback's
  /// last.
  void handOver(op::ThreadStart::Kind Type) {
    std::vector<Argument> Given = callArguments();
    Given.resize(std::min<size_t>(Given.size(), 1));
    // A stream's callback is first given the stream and a status.
    if (has(Role::Stream))
      Given.insert(Given.begin(), 2, {UnknownExpr});
    for (const Argument &Body : Call.Arguments)
      if (Body.Callable != NoExpr)
        add(op::ThreadStart{
            .Body = Body.Callable, .Arguments = Given, .Type = Type});
  }

  ExprId thread() {
    return has(Role::Thread) ? argument(Role::Thread) : X.deref(Call.Object);
  }

  void threadEffect() {
    using enum op::ThreadStart::Kind;
    switch (Row.Does) {
    case Effect::StartThread:
    case Effect::StartTask:
      return startThread();
    case Effect::RunParallel:
      return handOver(Parallel);
    case Effect::RunTask:
      return handOver(Task);
    case Effect::RunHandler:
      return handOver(Handler);
    case Effect::RunCallback:
      return handOver(Callback);
    case Effect::JoinThread:
    case Effect::JoinIfAny:
    case Effect::DetachThread:
      return add(op::ThreadJoin{thread(), Row.Does == Effect::JoinIfAny,
                                Row.Does == Effect::DetachThread});
    case Effect::JoinTasks:
      return add(op::ThreadJoin{});
    case Effect::CallArgument:
      return add(op::Call{callable(), NoExpr, callArguments(),
                          has(Role::CallArguments) ? Call.Target : NoExpr});
    case Effect::SetTeamSize:
      return add(op::ConfigureTeams{.Threads = argument(Role::Setting)});
    case Effect::SetNested:
      return add(op::ConfigureTeams{.Nested = argument(Role::Setting)});
    case Effect::SetLevels:
      return add(
          op::ConfigureTeams{.Nested = X.binary(Opcode::Less, X.integer(1),
                                                argument(Role::Setting))});
    case Effect::StartRequest:
      return add(op::StartRequest{argument(Role::Request), buffer(0)});
    case Effect::FinishRequest:
      return add(op::FinishRequest{argument(Role::Request),
                                   argument(Role::RequestCount)});
    default:
      return;
    }
  }

  /// A guard keeps the first two of its mutexes.
  void guard() {
    const bool Second = Source.What.ref().ends_with("scoped_lock");
    if (Row.Does != Effect::UnlockGuard && has(Role::Mutex))
      setHidden(Call.Object, MutexField, mutex());
    if (Row.Does == Effect::LockGuard && Second)
      setHidden(Call.Object, SecondMutexField,
                Call.Arguments.size() > 1 ? at(1) : mutex());
    for (const char *Field : llvm::ArrayRef({MutexField, SecondMutexField})
                                 .take_front(Second ? 2 : 1)
                                 .vec())
      if (Row.Does == Effect::LockGuard)
        add(op::Lock{hidden(Call.Object, Field), Row.has(Shares)});
      else if (Row.Does == Effect::UnlockGuard)
        add(op::Unlock{hidden(Call.Object, Field)});
  }

  void synchronisationEffect() {
    switch (Row.Does) {
    case Effect::CallOnce:
      add(op::Lock{mutex()});
      add(op::CallOnce{mutex(), callable(), callArguments()});
      add(op::Unlock{mutex()});
      [[fallthrough]];
    case Effect::Exchange:
      add(op::Signal{mutex()});
      [[fallthrough]];
    case Effect::Await:
      return add(op::Await{mutex()});
    case Effect::Signal:
      return add(op::Signal{mutex()});
    case Effect::Barrier:
      return add(op::Barrier{mutex()});
    case Effect::Lock:
      return add(op::Lock{mutex(), Row.has(Shares)});
    case Effect::LockAll:
      for (const Argument &Given : Call.Arguments) {
        add(op::Lock{Given.Value});
        add(op::Lock{hidden(Given.Value, MutexField)});
      }
      return;
    case Effect::Unlock:
      return add(op::Unlock{mutex()});
    case Effect::LockGuard:
    case Effect::DeferGuard:
    case Effect::UnlockGuard:
      return guard();
    default:
      return;
    }
  }

  void rangeEffect() {
    if (Row.Does == Effect::PopRange)
      add(op::RangePop{argument(Role::Domain)});
    else if (Row.Does == Effect::EndRange)
      add(op::RangeEnd{argument(Role::Domain), argument(Role::RangeId)});
    else if (has(Role::Attributes) || has(Role::Message) ||
             Row.Does == Effect::PushRange)
      labelRange();
  }

  void labelRange() {
    const ExprId Attributes = argument(Role::Attributes);
    add(op::RangeLabel{
        Row.Does == Effect::PushRange, argument(Role::Domain), Attributes,
        Attributes == NoExpr
            ? argument(Role::Message)
            : X.field(hidden(Attributes, "message"), Name("ascii"))});
  }

  std::vector<DataItem> items() {
    const ExprId Memory = argument(Role::Memory);
    DataItem Item{.Clause = Row.Clause,
                  .Address = Memory,
                  .Bytes = bytes(),
                  .Adopts = Row.has(Adopts)};
    if (Row.Clause == ClauseKind::Attach || Row.Clause == ClauseKind::Detach) {
      Item.Address = X.deref(Memory);
      Item.Holder = Memory;
    } else if (X[Memory].Kind == ExprKind::Field ||
               X[Memory].Kind == ExprKind::Deref) {
      Item.Holder = X.addressOf(Memory);
    }
    if (Item.Bytes == NoExpr)
      Item.Shape = DataItem::Form::Pointer;
    return {Item};
  }

  void allocate(MemoryKind Kind) {
    const ExprId Size = bytes();
    if (has(Role::Memory))
      add(op::Free{argument(Role::Memory), Kind});
    add(op::Allocate{result(), Kind, Size, Row.has(Zeroes),
                     /*MayFail=*/!has(Role::Result), Row.has(ByCuda)});
  }

  void memoryEffect() {
    const auto Queue = [&] { return argument(Role::Queue, NoExpr); };
    switch (Row.Does) {
    case Effect::Allocate:
      return allocate(Row.Memory);
    case Effect::Free:
      return add(op::Free{argument(Role::Memory), Row.Memory, /*ByOwner=*/false,
                          Row.has(ByCuda)});
    case Effect::Pin:
      return add(op::Pin{argument(Role::Memory)});
    case Effect::DeviceAddress:
      return add(op::DeviceAddress{
          .Target = result(), .Host = argument(Role::Memory), .OrNull = true});
    case Effect::IsPresent:
      return add(op::IsPresent{result(), argument(Role::Memory)});
    case Effect::EnterData:
      add(op::EnterData{items(), Lifetime::Dynamic, Queue()});
      if (Call.Target != NoExpr)
        add(op::DeviceAddress{Call.Target, argument(Role::Memory)});
      return;
    case Effect::ExitData:
      return add(op::ExitData{items(), Lifetime::Dynamic, Queue(),
                              Row.has(Finalizes)});
    case Effect::Update:
      return add(op::Update{items(), Queue()});
    case Effect::Transfer:
      return add(op::Transfer{buffer(0), buffer(1), Queue()});
    case Effect::MayMap:
      return add(
          op::Clobber{argument(Role::Memory), /*Deep=*/true, /*Maps=*/true});
    case Effect::TransferBetweenDevices:
      return add(
          op::Clobber{argument(Role::Memory), /*Deep=*/false, /*Maps=*/true});
    default:
      return;
    }
  }

  op::Wait wait() {
    op::Wait Waiting{op::Wait::Kind::AllQueues, NoExpr,
                     std::max(streamOfQueue(argument(Role::WaitingQueue)),
                              argument(Role::WaitingStream)),
                     argument(Role::Device, NoExpr)};
    if (has(Role::Event)) {
      Waiting.For = op::Wait::Kind::Event;
      Waiting.Awaited = argument(Role::Event);
    } else if (has(Role::Queue) || has(Role::Stream)) {
      Waiting.For = op::Wait::Kind::Stream;
      Waiting.Awaited = std::max(streamOfQueue(argument(Role::Queue)),
                                 argument(Role::Stream));
    }
    return Waiting;
  }

  /// We do not know which of the queues ends first, so each counts as done.
  void waitForAny() {
    const int64_t Count =
        X.constant(argument(Role::RequestCount)).value_or(INT64_MAX);
    op::Wait Waiting = wait();
    if (Count > LongestQueueList)
      return add(Waiting);
    Waiting.For = op::Wait::Kind::Stream;
    for (int64_t Index = 0; Index < Count; ++Index) {
      Waiting.Awaited = streamOfQueue(X.element(
          argument(Role::QueueList), X.integer(Index * int64_t{sizeof(int)})));
      add(Waiting);
    }
  }

  void test() {
    op::Wait Asking = wait();
    Asking.Done = result();
    add(Asking);
    // CUDA answers with an error code, which is zero when the work is done.
    if (Row.has(ByCuda))
      add(op::Assign{result(), X.negation(X.deref(result()))});
  }

  void deviceEffect() {
    switch (Row.Does) {
    case Effect::ChooseDevice:
      return add(op::ChooseDevice{std::max(argument(Role::Device), UnknownExpr),
                                  Row.has(ByCuda)});
    case Effect::ChooseDeviceType:
      return add(op::ChooseDeviceType{X.binary(Opcode::Equal,
                                               argument(Role::DeviceType),
                                               X.integer(HostDeviceType))});
    case Effect::EnablePeers:
      return add(op::EnablePeers{});
    case Effect::Initialize:
      return add(op::Initialize{});
    case Effect::Shutdown:
      return add(op::Shutdown{argument(Role::Device)});
    case Effect::SetDefaultQueue:
      return add(op::SetDefaultQueue{argument(Role::Queue)});
    case Effect::ShareStream:
      return add(
          op::ShareStream{argument(Role::Queue), argument(Role::Stream)});
    case Effect::Wait:
      return has(Role::QueueList) ? waitForAny() : add(wait());
    case Effect::WaitDevice:
      return add(op::Wait{op::Wait::Kind::Device});
    case Effect::Test:
      return test();
    case Effect::RecordEvent:
      return add(op::RecordEvent{argument(Role::Event),
                                 argument(Role::Stream, X.integer(0))});
    case Effect::CreateStream:
      allocate(MemoryKind::Handle);
      return setHidden(X.deref(result()), StreamFlagsField,
                       argument(Role::Setting, X.integer(0)));
    case Effect::CreateHandle:
      allocate(MemoryKind::Handle);
      setHidden(X.deref(result()), PointerModeField, X.integer(0));
      return setHidden(
          X.deref(result()), StreamField,
          X.integer(Row.Memory == MemoryKind::Host ? HostStream : 0));
    case Effect::SetStream:
      return setHidden(argument(Role::Handle), StreamField,
                       argument(Role::Stream));
    case Effect::SetPointerMode:
      return setHidden(argument(Role::Handle), PointerModeField,
                       argument(Role::Setting));
    default:
      return;
    }
  }

  const Operation &Source;
  const op::Call &Call;
  const Routine &Row;
  ExprTable &X;
  std::vector<Role> Roles;
  std::vector<Operation> Operations;
};

} // namespace

const Routine *routineCalled(const Operation &Op, const ExprTable &Exprs,
                             const Library &Api) {
  const auto *Call = Op.as<op::Call>();
  if (!Call || (Call->Callee != NoExpr &&
                Exprs[Call->Callee].Kind != ExprKind::Function))
    return nullptr;
  // A method of an unknown class is not the C function of its name.
  if (Call->Object != NoExpr && !Op.What.ref().contains("::"))
    return nullptr;
  return Api.find(Op.What.ref());
}

std::vector<Operation> expandCall(const Operation &Call, const Routine &Row,
                                  ExprTable &Exprs) {
  return Expansion(Call, Row, Exprs).run();
}

} // namespace accthreadlint
