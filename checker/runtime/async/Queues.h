// Uses of memory, against the queued work on it that nothing has waited for.
#pragma once

#include "checker/runtime/async/Batches.h"
#include "checker/runtime/threads/ThreadEvent.h"

namespace accthreadlint::runtime {

struct MemoryUse {
  /// By the host's address, which is no Choice.
  Extent Where;
  /// It is the device's copy of that memory.
  bool OnCopy = false;
  bool Writes = false;
  Actor By = Actor::Host;
  /// NoTerm if it is over when the operation returns.
  Term Stream = NoTerm;
  /// Only some of the elements are used, or they are used atomically.
  bool Partial = false;
  /// It is Partial only by being atomic.
  bool Atomic = false;
  /// No clause asks for the transfer.
  bool Implicit = false;
  /// The other side of the same transfer has been checked against the queues.
  bool Follows = false;
  /// The memory goes out of scope.
  bool Ends = false;
  /// What names the memory: the item, or else the expression, which is in the
  /// running step unless there is a Source.
  const DataItem *Item = nullptr;
  const Step *Source = nullptr;
  ExprId Written = NoExpr;
};

/// Observes any work that \p Next is not ordered after, then queues it.
void use(Machine &M, const MemoryUse &Next);

/// Whether queued work may still be writing the device's copy of the object of
/// \p Address.
bool isBeingWritten(Machine &M, Term Address);

/// The name that \p Use gives its memory.
std::string subjectOf(const Machine &M, const MemoryUse &Use);
/// \p Address and \p Stream may differ between paths.
void useBuffer(Machine &M, const Buffer &Data, Term Address, Term Bytes,
               Term Stream, Actor By);

/// One operation in a batch.
struct QueuedWork {
  MemoryUse Use;
  Term Device;
  Term Generation;
  Term Trace;

  static QueuedWork of(const Terms &T, Term Record);
  Term record(Machine &M) const;
};

bool belongsTo(Machine &M, const QueuedWork &Work, const Batch &Open);

} // namespace accthreadlint::runtime
