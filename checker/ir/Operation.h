// The things a program does, each a type with named operands. None of them
// says how the source spelt it.
#pragma once

#include "checker/ir/Expr.h"
#include "checker/ir/Location.h"

#include <variant>
#include <vector>

/// Names an operation for the printer, and lists its operands.
#define ACC_OPERATION(Spelling, ...)                                           \
  static constexpr const char *Mnemonic = Spelling;                            \
  ACC_FIELDS(__VA_ARGS__)

namespace accthreadlint {

enum class MemoryKind : uint8_t {
  Unknown,
  Host,
  Pinned,
  Managed,
  Device,
  /// A CUDA stream, event or library handle.
  Handle,
};

enum class ClauseKind : uint8_t {
  Copy,
  CopyIn,
  CopyOut,
  Create,
  NoCreate,
  Present,
  DevicePointer,
  Attach,
  Detach,
  Delete,
  Reduction,
  Private,
  FirstPrivate,
  ToHost,
  ToDevice,
};

/// Whether the clause puts its data on the device, unless it is there. A
/// reduction implies a `copy` (OpenACC 3.3, 2.6.2).
constexpr bool makesPresent(ClauseKind Clause) {
  return Clause <= ClauseKind::Create || Clause == ClauseKind::Reduction;
}
constexpr bool copiesIn(ClauseKind Clause) {
  return Clause <= ClauseKind::CopyIn || Clause == ClauseKind::Reduction;
}
constexpr bool copiesOut(ClauseKind Clause) {
  return Clause == ClauseKind::Copy || Clause == ClauseKind::CopyOut ||
         Clause == ClauseKind::Reduction;
}

/// The values of `acc_async_noval`, `acc_async_sync` and `acc_async_default`.
constexpr int64_t NoValueQueue = -1;
constexpr int64_t SynchronousQueue = -2;
constexpr int64_t InitialQueue = -3;

/// A further dimension of a section whose elements are pointers: the bytes that
/// it names behind each of them.
struct RowSection {
  /// From one pointer of the table to the next.
  ExprId Stride = NoExpr;
  ExprId Offset = NoExpr;
  ExprId Bytes = NoExpr;
  /// The rows are raw pointers, not containers.
  bool Pointers = false;
  ACC_FIELDS(Stride, Offset, Bytes, Pointers)
};

/// One `[First:Count]` of a section, in elements.
struct Dimension {
  ExprId First = NoExpr;
  ExprId Count = NoExpr;
  /// What the array's type says that it has; NoExpr behind a pointer.
  ExprId Length = NoExpr;
  ACC_FIELDS(First, Count, Length)
};

/// One variable or section in a data clause, or the argument of a routine.
struct DataItem {
  enum class Form : uint8_t {
    Section,
    Whole,   ///< A scalar, array or object.
    Pointer, ///< A pointer without a section, so Bytes is not known.
    Value,   ///< A scalar that is passed by value: Address is not set.
  };
  ClauseKind Clause = ClauseKind::Copy;
  Form Shape = Form::Section;
  ExprId Address = NoExpr;
  ExprId Bytes = NoExpr;
  /// Pointer: the size of the record that it points to, if it does to one.
  ExprId Pointee = NoExpr;
  /// The address of the pointer that leads to it, if that is in an aggregate.
  ExprId Holder = NoExpr;
  std::vector<RowSection> Rows;
  std::vector<Dimension> Dimensions;
  /// The variable or member, as a user would name it.
  Name Subject;
  /// `zero`, `readonly`, or a reduction's operator.
  Name Modifier;
  /// No clause names it; the construct's default does.
  bool Implicit = false;
  /// Present: indexes the directive's PresentItems.
  uint32_t Ordinal = 0;
  /// The program gives the device's memory itself: `acc_map_data`.
  bool Adopts = false;
  /// It is written as one element of an array of numbers: `a[n]`.
  bool Subscripted = false;
  /// The edits that move it to another clause, whose name goes before the text
  /// of the first.
  std::vector<Edit> Move;
  ACC_FIELDS(Clause, Shape, Address, Bytes, Pointee, Holder, Rows, Dimensions,
             Subject, Modifier, Implicit, Ordinal, Adopts, Subscripted, Move)
};

/// How a write computes its value from the one that it replaces.
enum class Combiner : uint8_t {
  None,
  Sum,
  Product,
  Max,
  Min,
  BitAnd,
  BitOr,
  BitXor,
  And,
  Or,
  /// In a way that no reduction has.
  Other,
};

/// A construct gives its gangs, or the turns of its loop, a copy of their own.
struct PrivateCopy {
  /// Private, FirstPrivate or Reduction; Copy for a scalar of `kernels`.
  ClauseKind Clause = ClauseKind::Private;
  /// The variable or member; for a section, any of its elements.
  ExprId Memory = NoExpr;
  Combiner Operator = Combiner::None;
  /// No clause names it; the construct's default does.
  bool Implicit = false;
  ACC_FIELDS(Clause, Memory, Operator, Implicit)
};

/// Which reference counter a data action changes (OpenACC 3.3, 2.6.7).
enum class Lifetime : uint8_t {
  Structured,
  Dynamic,
  /// `declare` outside functions: on every device until the program ends.
  Program,
};

struct Argument {
  ExprId Value = NoExpr;
  /// The function that it stands for, if it can be called.
  ExprId Callable = NoExpr;
  /// Value is the address of a scalar, which a parameter may want by value.
  bool Indirect = false;
  /// The callee may change what Value points to.
  bool Writable = false;
  /// It is an address, and not a number.
  bool Points = false;
  /// It is declared to point to constant numbers, which the callee then reads.
  bool Read = false;
  /// A CUDA stream or library handle.
  bool Stream = false;
  ACC_FIELDS(Value, Callable, Indirect, Writable, Points, Read, Stream)
};

/// Memory that work in a stream or queue uses.
struct Buffer {
  ExprId Address = NoExpr;
  ExprId Bytes = NoExpr;
  bool Writes = false;
  /// Where the routine needs it to be; Unknown if it takes either side.
  MemoryKind Side = MemoryKind::Unknown;
  /// It must be on the device only if this holds, as with cuBLAS's scalars.
  ExprId OnlyIf = NoExpr;
  ACC_FIELDS(Address, Bytes, Writes, Side, OnlyIf)
};

/// Target, Address and the like are addresses. An operand of NoExpr is absent:
/// no queue means synchronous, and no device the current one.
namespace op {

// Memory.

struct Assign {
  ExprId Target = NoExpr;
  ExprId Value = NoExpr;
  /// The value can be an address or a function.
  bool Pointer = false;
  ACC_OPERATION("assign", Target, Value, Pointer)
};
/// The object at Target becomes that at Source, which may be unknown.
struct Copy {
  ExprId Target = NoExpr;
  ExprId Source = NoExpr;
  /// All elements from there on, and not just one.
  bool Elements = false;
  ACC_OPERATION("copy", Target, Source, Elements)
};
struct Zero {
  ExprId Target = NoExpr;
  bool Elements = false;
  ACC_OPERATION("zero", Target, Elements)
};
struct Allocate {
  /// Receives the address.
  ExprId Target = NoExpr;
  MemoryKind Memory = MemoryKind::Unknown;
  ExprId Bytes = NoExpr;
  bool Zeroed = false;
  /// The result is null on failure.
  bool MayFail = false;
  /// By CUDA's routines, not OpenACC's.
  bool Cuda = false;
  ACC_OPERATION("allocate", Target, Memory, Bytes, Zeroed, MayFail, Cuda)
};
struct Free {
  ExprId Address = NoExpr;
  MemoryKind Memory = MemoryKind::Host;
  /// By the destructor of a container or smart pointer.
  bool ByOwner = false;
  bool Cuda = false;
  ACC_OPERATION("free", Address, Memory, ByOwner, Cuda)
};
/// A container's elements move to new memory if it needs room for more.
struct Grow {
  /// Holds the address of the elements.
  ExprId Target = NoExpr;
  MemoryKind Memory = MemoryKind::Host;
  ExprId Bytes = NoExpr;
  /// How many elements it has no room for.
  ExprId Excess = NoExpr;
  /// One of many small steps, which matters only to mapped elements.
  bool Appends = false;
  ACC_OPERATION("grow", Target, Memory, Bytes, Excess, Appends)
};
/// The device may now use this host memory.
struct Pin {
  ExprId Address = NoExpr;
  ACC_OPERATION("pin", Address)
};
struct Access {
  ExprId Address = NoExpr;
  ExprId Bytes = NoExpr;
  bool Writes = false;
  /// What a write stores, if that is a constant.
  ExprId Stored = NoExpr;
  bool Atomic = false;
  /// By a library that takes host and device addresses alike.
  bool EitherSide = false;
  /// What it reads or writes is a pointer.
  bool Pointer = false;
  /// A condition that the blocks do not show may skip it.
  bool Perhaps = false;
  /// Of a scalar that `parallel` or `serial` has in no visible clause.

  bool Unnamed = false;
  /// Through a pointer variable that the kernel has in no visible clause.
  bool ByUnnamed = false;
  Combiner Combines = Combiner::None;
  /// What the stored value is computed from. Bit N is the counter of the loop
  /// that is N deep in the function, and bit 0 is any of its parameters.
  uint32_t Inputs = 0;
  /// The edit that makes its statement atomic.
  std::vector<Edit> Protect;
  ACC_OPERATION("access", Address, Bytes, Writes, Stored, Atomic, EitherSide,
                Pointer, Perhaps, Unnamed, ByUnnamed, Combines, Inputs, Protect)
};
/// Of a number that only its own function can name, and that the threads of a
/// kernel may share. How has no address.
struct ScalarAccess {
  ExprId Variable = NoExpr;
  Access How;
  ACC_OPERATION("scalar", Variable, How)
};

/// Code that the model does not follow may write the array at Address.
struct Clobber {
  ExprId Address = NoExpr;
  /// And all that its pointers lead to.
  bool Deep = false;
  /// It may also map, unmap or transfer it; any data, if Address is unknown.
  bool Maps = false;
  /// It may have written the device's copy instead.
  bool EitherSide = false;
  ACC_OPERATION("clobber", Address, Deep, Maps, EitherSide)
};
struct ScopeBegin {
  ExprId Address = NoExpr;
  ACC_OPERATION("scope_begin", Address)
};
struct ScopeEnd {
  ExprId Address = NoExpr;
  /// At a Leave, not at a closing brace.
  bool Early = false;
  ACC_OPERATION("scope_end", Address, Early)
};

// Control.

struct Call {
  /// Absent if only the operation's name tells what is called.
  ExprId Callee = NoExpr;
  ExprId Object = NoExpr;
  std::vector<Argument> Arguments;
  /// Receives the result.
  ExprId Target = NoExpr;
  /// Declared in a system header.
  bool System = false;
  /// It did not type-check, so its key is unreliable.
  bool ByName = false;
  /// Of a method in a generic lambda, so its class is not known.
  bool Generic = false;
  bool ChangesObject = false;
  /// Of a destructor.
  bool Destroys = false;
  ACC_OPERATION("call", Callee, Object, Arguments, Target, System, ByName,
                Generic, ChangesObject, Destroys)
};
/// Code that we could not read. It may do anything.
struct Unreadable {
  ACC_OPERATION("unreadable")
};
/// Stands for the part of a `try` block that ran before the exception.
struct Catch {
  ACC_OPERATION("catch")
};
struct Leave {
  enum class Kind : uint8_t { Return, Break, Continue, Goto };
  Kind Type = Kind::Return;
  ACC_OPERATION("leave", Type)
};
struct LoopHead {
  enum class Kind : uint8_t {
    Sequential,
    SharedOut,   ///< Among the threads of an OpenMP team.
    Independent, ///< In a kernel, with the promise that turns do not conflict.
    Auto,        ///< In a kernel, for the compiler to decide.
  };
  Kind Schedule = Kind::Sequential;
  /// The loop is skipped if this is known to be false.
  ExprId Entered = NoExpr;
  /// A counting loop: the address of its variable, which runs from First by
  /// Step, and does not pass Last.
  ExprId Counter = NoExpr;
  ExprId First = NoExpr;
  ExprId Last = NoExpr;
  ExprId Step = NoExpr;
  /// The levels of parallelism that its directive names.
  bool Gang = false;
  bool Worker = false;
  bool Vector = false;
  /// `collapse` or `tile` makes it one with the loop around it.
  bool Collapsed = false;
  std::vector<PrivateCopy> Copies;
  ACC_OPERATION("loop", Schedule, Entered, Counter, First, Last, Step, Gang,
                Worker, Vector, Collapsed, Copies)
};

// Host threads. Threads, locks and requests are known by their addresses.

struct ThreadStart {
  enum class Kind : uint8_t {
    Thread,
    Parallel, ///< A library's threads run Body at once, and all have ended.
    Task,     ///< One of a library's threads runs it, at some time.
    Handler,  ///< The same, if the program has threads to serve the library.
    Callback, ///< CUDA runs it, after the work in a stream.
  };
  ExprId Body = NoExpr;
  std::vector<Argument> Arguments;
  ExprId Handle = NoExpr;
  /// No thread starts if this holds.
  ExprId Deferred = NoExpr;
  Kind Type = Kind::Thread;
  ACC_OPERATION("thread_start", Body, Arguments, Handle, Deferred, Type)
};
struct ThreadJoin {
  /// What the start stored at its Handle. Absent for the running thread's
  /// tasks.
  ExprId Thread = NoExpr;
  /// By a destructor, whose object may have been moved from.
  bool IfAny = false;
  /// It gives the thread up, and does not wait.
  bool Detaches = false;
  ACC_OPERATION("thread_join", Thread, IfAny, Detaches)
};
struct TeamBegin {
  ExprId Threads = NoExpr;
  /// The edits that bind each thread to the device of its number.
  std::vector<Edit> Bind;
  /// If it is false, the thread that meets the region runs it alone.
  ExprId Condition = NoExpr;
  /// The region is a task, which any one thread of the running team runs.
  bool Task = false;
  /// A task that `depend` orders with others.
  bool Ordered = false;
  ACC_OPERATION("team", Threads, Bind, Condition, Task, Ordered)
};

/// Sets the size of later teams, or whether they may be nested.
struct ConfigureTeams {
  ExprId Threads = NoExpr;
  ExprId Nested = NoExpr;
  ACC_OPERATION("configure_teams", Threads, Nested)
};

/// Only the first thread to get here with Flag calls Body.
struct CallOnce {
  ExprId Flag = NoExpr;
  ExprId Body = NoExpr;
  std::vector<Argument> Arguments;
  ACC_OPERATION("call_once", Flag, Body, Arguments)
};

struct Barrier {
  /// Absent for a team's own.
  ExprId Object = NoExpr;
  ACC_OPERATION("barrier", Object)
};

/// What the thread has done comes before what follows an Await of Object.
struct Signal {
  ExprId Object = NoExpr;
  ACC_OPERATION("signal", Object)
};

struct Await {
  /// If it is unknown, the thread may have waited for anything.
  ExprId Object = NoExpr;
  ACC_OPERATION("await", Object)
};
struct Lock {
  ExprId Mutex = NoExpr;
  /// Other readers may hold it too.
  bool Shared = false;
  ACC_OPERATION("lock", Mutex, Shared)
};
struct Unlock {
  ExprId Mutex = NoExpr;
  ACC_OPERATION("unlock", Mutex)
};
/// A message goes on using its buffer until FinishRequest.
struct StartRequest {
  ExprId Request = NoExpr;
  Buffer Data;
  ACC_OPERATION("start_request", Request, Data)
};
struct FinishRequest {
  /// The first of Count.
  ExprId Request = NoExpr;
  ExprId Count = NoExpr;
  ACC_OPERATION("finish_request", Request, Count)
};

// Devices.

/// A directive or routine works on the calling thread's current device.
struct UseDevice {
  /// By the CUDA runtime or a library on it, not by OpenACC.
  bool Cuda = false;
  bool Launches = false;
  ACC_OPERATION("use_device", Cuda, Launches)
};
struct ChooseDevice {
  ExprId Number = NoExpr;
  bool Cuda = false;
  ACC_OPERATION("choose_device", Number, Cuda)
};
/// A stream or a library's handle is used, which must be the current device's.
struct UseHandle {
  ExprId Handle = NoExpr;
  ACC_OPERATION("use_handle", Handle)
};

/// Devices may now use each other's memory.
struct EnablePeers {
  ACC_OPERATION("enable_peers")
};

struct ChooseDeviceType {
  /// Whether the type is the host.
  ExprId Host = NoExpr;
  ACC_OPERATION("choose_device_type", Host)
};
struct Initialize {
  ACC_OPERATION("initialize")
};
struct Shutdown {
  /// Absent for all devices.
  ExprId Device = NoExpr;
  ACC_OPERATION("shutdown", Device)
};

// Device data.

struct EnterData {
  std::vector<DataItem> Items;
  Lifetime Holds = Lifetime::Dynamic;
  ExprId Queue = NoExpr;
  ACC_OPERATION("enter_data", Items, Holds, Queue)
};
struct ExitData {
  std::vector<DataItem> Items;
  Lifetime Holds = Lifetime::Dynamic;
  ExprId Queue = NoExpr;
  bool Finalize = false;
  ACC_OPERATION("exit_data", Items, Holds, Queue, Finalize)
};
struct Update {
  std::vector<DataItem> Items;
  ExprId Queue = NoExpr;
  bool IfPresent = false;
  ACC_OPERATION("update", Items, Queue, IfPresent)
};
/// Target receives the device's address for the host address Host.
struct DeviceAddress {
  ExprId Target = NoExpr;
  ExprId Host = NoExpr;
  /// Absent data keeps its host address.
  bool IfPresent = false;
  /// Absent data gives null.
  bool OrNull = false;
  ACC_OPERATION("device_address", Target, Host, IfPresent, OrNull)
};
struct IsPresent {
  ExprId Target = NoExpr;
  ExprId Host = NoExpr;
  ACC_OPERATION("is_present", Target, Host)
};
/// `acc_memcpy_*`.
struct Transfer {
  Buffer To;
  Buffer From;
  ExprId Queue = NoExpr;
  ACC_OPERATION("transfer", To, From, Queue)
};
/// Opens a compute construct, whose region is the kernel.
struct Launch {
  enum class Kind : uint8_t { Parallel, Kernels, Serial, OpenMpTarget };
  Kind Construct = Kind::Parallel;
  /// With those of the loops inside it, and those that no clause names.
  std::vector<DataItem> Items;
  ExprId Queue = NoExpr;
  /// From `if` and `self`. When it is false, the calling thread runs the code.
  ExprId Offloaded = NoExpr;
  /// The aggregates in no clause, which are treated as in `copy`.
  std::vector<ExprId> Copied;
  /// From `num_gangs`, `num_workers` and `vector_length`.
  ExprId Gangs = NoExpr;
  ExprId Workers = NoExpr;
  ExprId Lanes = NoExpr;
  /// Those of its own clauses, and of the scalars that it may change.
  std::vector<PrivateCopy> Copies;
  ACC_OPERATION("launch", Construct, Items, Queue, Offloaded, Copied, Gangs,
                Workers, Lanes, Copies)
};

// Queues and streams. A queue stands wherever a stream can, as its QueueStream.

struct SetDefaultQueue {
  ExprId Queue = NoExpr;
  ACC_OPERATION("set_default_queue", Queue)
};
/// The stream Waiter, or else the host, waits for a stream, an event, or all.
struct Wait {
  enum class Kind : uint8_t { Stream, Event, AllQueues, Device };
  Kind For = Kind::Stream;
  ExprId Awaited = NoExpr;
  ExprId Waiter = NoExpr;
  ExprId Device = NoExpr;
  /// Makes it a test, which does not block: receives whether the work is done.
  ExprId Done = NoExpr;
  ACC_OPERATION("wait", For, Awaited, Waiter, Device, Done)
};
struct RecordEvent {
  ExprId Event = NoExpr;
  ExprId Stream = NoExpr;
  ACC_OPERATION("record_event", Event, Stream)
};
/// The OpenACC queue now runs on the CUDA stream.
struct ShareStream {
  ExprId Queue = NoExpr;
  ExprId Stream = NoExpr;
  ACC_OPERATION("share_stream", Queue, Stream)
};
struct StreamWork {
  ExprId Stream = NoExpr;
  std::vector<Buffer> Buffers;
  /// A kernel of the program's own.
  bool Launches = false;
  ACC_OPERATION("stream_work", Stream, Buffers, Launches)
};

// NVTX.

/// Reads a label, and opens a range if it Pushes.
struct RangeLabel {
  bool Pushes = false;
  ExprId Domain = NoExpr;
  ExprId Attributes = NoExpr;
  ExprId Message = NoExpr;
  ACC_OPERATION("range_label", Pushes, Domain, Attributes, Message)
};
struct RangePop {
  ExprId Domain = NoExpr;
  ACC_OPERATION("range_pop", Domain)
};

/// Ends a range that is known by its id, and was Started in some domain.
struct RangeEnd {
  ExprId Domain = NoExpr;
  ExprId Started = NoExpr;
  ACC_OPERATION("range_end", Domain, Started)
};

using Any =
    std::variant<Assign, Copy, Zero, Allocate, Free, Grow, Pin, Access,
                 ScalarAccess, Clobber, ScopeBegin, ScopeEnd, Call, Unreadable,
                 Catch, Leave, LoopHead, ThreadStart, ThreadJoin, TeamBegin,
                 ConfigureTeams, CallOnce, Barrier, Signal, Await, Lock, Unlock,
                 StartRequest, FinishRequest, UseDevice, UseHandle, EnablePeers,
                 ChooseDevice, ChooseDeviceType, Initialize, Shutdown,
                 EnterData, ExitData, Update, DeviceAddress, IsPresent,
                 Transfer, Launch, SetDefaultQueue, Wait, RecordEvent,
                 ShareStream, StreamWork, RangeLabel, RangePop, RangeEnd>;

} // namespace op

constexpr int32_t NoDirective = -1;

struct Operation {
  op::Any Does;
  Location Loc;
  /// The routine or directive, as a user would name it.
  Name What;
  /// Indexes the file's directives.
  int32_t Directive = NoDirective;
  ACC_FIELDS(Does, Loc, What, Directive)

  template <typename T> const T *as() const { return std::get_if<T>(&Does); }
  template <typename... T> bool is() const {
    return (std::holds_alternative<T>(Does) || ...);
  }
};

/// Calls \p Visit with each expression that \p Part holds.
template <typename T, typename Visitor>
void forEachOperand(const T &Part, const Visitor &Visit) {
  if constexpr (std::is_same_v<T, ExprId>)
    Visit(Part);
  else if constexpr (std::is_same_v<T, op::Any>)
    std::visit([&](const auto &Op) { forEachOperand(Op, Visit); }, Part);
  else if constexpr (HasFields<T>)
    Part.fields([&](const char *, const auto &...Field) {
      (forEachOperand(Field, Visit), ...);
    });
  else if constexpr (requires { Part.capacity(); } &&
                     !std::is_same_v<T, std::string>)
    for (const auto &Item : Part)
      forEachOperand(Item, Visit);
}

} // namespace accthreadlint
