// The things a program does that the checks care about.
#pragma once

#include "checker/model/Expr.h"
#include "checker/model/Location.h"

#include <cstdint>
#include <vector>

namespace accthreadlint {

/// Target and Object are addresses. A Queue of NoExpr means "synchronous".
enum class EventKind : uint8_t {
  Call,         ///< Value(Arguments) on Object; the result goes to Target.
  Opaque,       ///< Code that we could not read; it may do anything.
  ThreadStart,  ///< A new thread runs Value(Arguments).
  ThreadJoin,   ///< Waits for another thread.
  Assign,       ///< *Target = Value
  Allocate,     ///< *Target = new memory of kind Memory.
  Free,         ///< Releases Target as memory of kind Memory.
  Access,       ///< Reads or Writes Target, on the host or in a kernel.
  ScopeBegin,   ///< The local at Target comes to life.
  ScopeEnd,     ///< The local at Target dies.
  Assume,       ///< This branch is taken when Value is true, or Negated.
  RegionBegin,  ///< Enters Region.
  RegionEnd,    ///< Leaves Region.
  DeviceWork,   ///< A directive or routine that uses the current device.
  ChooseDevice, ///< Binds the thread to device Value.
  Initialize,   ///< Starts the runtime on the current device.
  Shutdown,     ///< Stops the runtime; only on device Value if there is one.
  Map,          ///< Starts Clause on Value elements at Target.
  Unmap,        ///< Ends it. Object is the pointer that leads to Target.
  Update,       ///< Copies Value elements at Target, as Clause says.
  Wait,         ///< For Queue, or all; makes queue Value wait if there is one.
  ShareStream,  ///< OpenACC queue Queue now runs on the CUDA stream Value.
  StreamWork,   ///< CUDA reads or Writes Target on the stream Queue.
  Lock,
  Unlock,
  RangePush,  ///< NVTX: attributes at Target, message Value, domain Object.
  RangePop,   ///< NVTX: domain Object.
  RangeLabel, ///< NVTX reads attributes Target and message Value; no push.
};

enum class MemoryKind : uint8_t {
  Unknown,
  Host,
  Pinned,
  Managed,
  Device,
  /// A local of a function that has returned.
  Expired,
};

enum class ClauseKind : uint8_t {
  None,
  Copy,
  CopyIn,
  CopyOut,
  Create,
  NoCreate,
  Present,
  DevicePointer,
  Attach,
  Delete,
  Reduction,
  ToHost,
  ToDevice,
};

enum EventFlag : uint32_t {
  /// Some path through its function, or OpenMP region, goes round it.
  Conditional = 1U << 0,
  OnDevice = 1U << 1,
  Writes = 1U << 2,
  Negated = 1U << 3,
  /// Call: declared in a system header. Access: by a library routine.
  System = 1U << 4,
  Virtual = 1U << 5,
  /// Call: did not type-check, so only its name is known.
  ByName = 1U << 6,
  /// Assign: the value can be an address or a function.
  Pointer = 1U << 7,
  /// Map, Unmap: lasts until undone, as with `enter data`.
  Dynamic = 1U << 8,
  /// Map: the rows that a table of pointers leads to.
  Rows = 1U << 9,
  /// Map: implied by `default(present)`.
  Implicit = 1U << 10,
  /// Map: a pointer named without a section.
  Bare = 1U << 11,
  /// By the CUDA runtime or a library on it, not by OpenACC.
  Cuda = 1U << 12,
  /// DeviceWork: runs a kernel.
  Launches = 1U << 13,
  /// DeviceWork: takes device memory.
  Allocates = 1U << 14,
  /// StreamWork: Target must be a device address.
  NeedsDevice = 1U << 15,
  /// Call: is given something that it could call.
  GivenCallable = 1U << 16,
  /// ScopeEnd: at a `return`, `break` or `goto`, not at a closing brace.
  Early = 1U << 17,
  /// StreamWork: the host waits for it.
  Blocking = 1U << 18,
  /// Map, Update: a whole scalar, array or object rather than a section.
  Entire = 1U << 19,
};

constexpr int32_t NoDirective = -1;

struct Event {
  EventKind Kind = EventKind::Opaque;
  MemoryKind Memory = MemoryKind::Unknown;
  ClauseKind Clause = ClauseKind::None;
  uint32_t Flags = 0;
  /// The innermost region around it; 0 is the function itself.
  uint32_t Region = 0;
  /// Indexes the file's directives.
  int32_t Directive = NoDirective;
  ExprId Target = NoExpr;
  ExprId Value = NoExpr;
  ExprId Queue = NoExpr;
  ExprId Object = NoExpr;
  /// Call: bit N is set when argument N leads to nothing writable, and the
  /// top bit when the object does not. Map: the item's number in `present`.
  uint32_t Detail = 0;
  std::vector<ExprId> Arguments;
  /// The routine or directive, as a user would name it.
  Name What;
  Location Loc;

  bool is(uint32_t Flag) const { return (Flags & Flag) != 0; }
};

constexpr uint32_t ConstObjectBit = 1U << 31;

} // namespace accthreadlint
