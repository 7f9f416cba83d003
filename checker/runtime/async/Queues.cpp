#include "checker/runtime/async/Queues.h"

#include "checker/runtime/Witness.h"
#include "checker/runtime/async/Messages.h"
#include "checker/runtime/data/Bounds.h"
#include "checker/runtime/data/Freshness.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/data/PresentTable.h"
#include "checker/runtime/data/Reads.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Events.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

enum WorkFlag : int64_t {
  IsOnCopy = 1U << 8,
  IsWrite = 1U << 9,
  IsPartial = 1U << 10,
  IsImplicit = 1U << 11,
  IsAtomic = 1U << 12,
};

enum class Order : uint8_t {
  Ordered,
  /// The use itself waits for the work.
  Drains,
  Unordered,
};

bool isHalfAtomic(const MemoryUse &A, const MemoryUse &B) {
  return A.By == Actor::Kernel && B.By == Actor::Kernel && A.Writes &&
         B.Writes && A.Stream != NoTerm && B.Stream != NoTerm &&
         ((A.Atomic && !B.Partial) || (B.Atomic && !A.Partial));
}

Order orderOf(Machine &M, const MemoryUse &Earlier, const Batch &Open,
              const MemoryUse &Next) {
  const Terms &T = M.T;
  const auto UnorderedIf = [](bool Holds) {
    return Holds ? Order::Unordered : Order::Ordered;
  };
  if (!isQueue(T, Open.Stream)) {
    if (Next.By == Actor::Host || !isCudasOwn(M, Open.Stream))
      return Order::Ordered;
    // Synchronous OpenACC work is ordered with the legacy default stream.
    if (Next.Stream == NoTerm)
      return UnorderedIf(!isLegacy(T, Open.Stream));
    return UnorderedIf(isQueue(T, Next.Stream) &&
                       !mayFollow(M, Open, Next.Stream));
  }
  if (Next.By == Actor::Host)
    return UnorderedIf(!Next.Ends || Earlier.By == Actor::Kernel ||
                       (Earlier.Writes && !Earlier.Implicit));
  // libgomp's synchronous kernels and transfers follow its queues. The
  // specification's do not (OpenACC 3.3, 2.16.1).
  if (Next.Stream == NoTerm && Next.By != Actor::Unmapping)
    return isBuiltByGcc(M.build()) || (Earlier.By != Actor::Kernel &&
                                       !(Earlier.OnCopy && Earlier.Writes &&
                                         Earlier.By == Actor::Transfer))
               ? Order::Drains
               : Order::Unordered;
  if (Next.Stream == NoTerm)
    return UnorderedIf(Earlier.By != Actor::Unmapping);
  if (Earlier.By == Actor::Kernel && Next.By == Actor::Kernel &&
      (Earlier.Partial || Next.Partial) && !isHalfAtomic(Earlier, Next))
    return Order::Ordered;
  return UnorderedIf(!mayFollow(M, Open, Next.Stream));
}

UnorderedUse::Actor actorOf(const Terms &T, const MemoryUse &Use,
                            const MemoryUse &Other) {
  using enum UnorderedUse::Actor;
  if (Use.Stream == NoTerm)
    return Use.By == Actor::Host ? Host : SynchronousWork;
  // A library that was given one queue's stream is unordered with another
  // queue.
  const bool BetweenStreams = Use.By == Actor::Cuda && Other.Stream != NoTerm;
  return isQueue(T, Use.Stream) && !BetweenStreams ? Queue : Stream;
}

void observe(Machine &M, const QueuedWork &Earlier, const Batch &Open,
             const MemoryUse &Next) {
  const Terms &T = M.T;
  const Event Trusted = recall(M, Slot::Trusted);
  M.Seen.Unordered.push_back(
      {.Work = M.pathOf(Earlier.Trace),
       .Use = M.pathOf(M.here()),
       .Subject = subjectOf(M, Next),
       .Earlier = actorOf(T, Earlier.Use, Next),
       .Later = actorOf(T, Next, Earlier.Use),
       .Queue =
           isQueue(T, Open.Stream) ? T.number(T[Open.Stream][0]) : std::nullopt,
       .WaitElsewhere = M.pathOf(Open.Elsewhere),
       .WaitByOther = Open.WaitByOther,
       .OfOtherThread = Open.Thread != M.read(Slot::Queues),
       .GccOrders = Next.Stream == NoTerm && Next.By != Actor::Host &&
                    Next.By != Actor::Unmapping,
       .HalfAtomic = isHalfAtomic(Earlier.Use, Next),
       .Trusted = M.pathOf(Trusted.Time > Earlier.record(M) ? Trusted.Trace
                                                            : NoTerm)});
}

/// Whether it has found a fault, or waited.
bool conflicts(Machine &M, const QueuedWork &Earlier, Term Queued,
               const GuardedList &Batches, const MemoryUse &Next) {
  Terms &T = M.T;
  Suspicion Race{.Cause = Earlier.Trace,
                 .What = "whether queued work has been waited for"};
  std::optional<Batch> Witness;
  Term Drained = False;
  for (const auto &[Record, Guard] : Batches) {
    if (T[Record][2] != Earlier.Generation)
      continue;
    Batch Open = Batch::of(T, Record);
    if (!belongsTo(M, Earlier, Open))
      continue;
    const Order How = orderOf(M, Earlier.Use, Open, Next);
    if (How == Order::Drains)
      Drained = Queued;
    if (How != Order::Unordered)
      continue;
    // A batch's forgotten condition does not matter while no path has waited.
    const bool Untouched =
        T[Guard].has(HasLost) && Earlier.Generation == M.read(Slot::Generation);
    Race.Fault =
        either(T, Race.Fault, Untouched ? Queued : both(T, Queued, Guard));
    Witness = std::move(Open);
  }
  Race.Cured = both(T, Queued, negate(T, Race.Fault));
  const bool Faulty = judge(M, Race) != Verdict::Silent;
  if (Faulty)
    observe(M, Earlier, *Witness, Next);
  // One missing wait is one fault, whichever paths have queued work for it.
  if (Faulty || Drained != False)
    M.under(Faulty ? True : Queued,
            [&] { finishStream(M, Earlier.Use.Stream); });
  return Faulty || Drained != False;
}

void check(Machine &M, const MemoryUse &Next) {
  Terms &T = M.T;
  const GuardedList Queued = M.members(Slot::Work, T.root(Next.Where.Address));
  GuardedList Batches;
  for (const auto &[Record, Guard] : Queued) {
    const QueuedWork Earlier = QueuedWork::of(T, Record);
    if (Earlier.Use.OnCopy != Next.OnCopy ||
        (!Earlier.Use.Writes && !Next.Writes))
      continue;
    if (Next.OnCopy &&
        llvm::none_of(leavesOf(T, M.read(Slot::Device)), [&](Term On) {
          return compareDevices(T, Earlier.Device, On) == Likeness::Same;
        }))
      continue;
    if (Batches.empty())
      Batches = M.members(Slot::Batches);
    if (overlaps(T, Earlier.Use.Where, Next.Where) &&
        conflicts(M, Earlier, Guard, Batches, Next))
      Batches.clear();
  }
}

/// What the work does to the copies of mapped data. \p Address is no Choice.
void touchBuffer(Machine &M, const Buffer &Data, Term Address, Term Bytes) {
  Terms &T = M.T;
  const bool OnCopy = T.kind(Address) == TermKind::DeviceAddress;
  const Contact Made{.Address = flattened(T, hostAddress(T, Address)),
                     .Bytes = Bytes,
                     .Side = OnCopy ? Copy::Device : Copy::Host,
                     .Written = Data.Address};
  // It may be the device's address of any mapped data.
  if (!OnCopy && Data.Writes && Data.Side != MemoryKind::Host &&
      isLost(M, Address))
    loseSight(M);
  if (!hasCopies(M, T.root(Made.Address)))
    return;
  // What a kernel of the program's own does with its arguments is not known.
  const auto *Work = M.At->Op->as<op::StreamWork>();
  if ((Work && Work->Launches) ||
      (!OnCopy && Data.Side == MemoryKind::Device) ||
      (Data.Writes && T.number(Bytes) == sizeof(void *)))
    return forgetFreshness(M, Address);
  if (OnCopy && Bytes != NoTerm &&
      checkReach(M, Made, presenceOf(M, sectionOf(Made.Address, Bytes))))
    return;
  if (Data.Writes)
    noteWrite(M, Made);
  else
    checkRead(M, Made);
}

/// The batch that new work in \p Stream joins.
Term batchOf(Machine &M, Term Stream, Term Device) {
  return Batch{Stream, Device, M.read(Slot::Generation), M.read(Slot::Queues)}
      .record(M);
}

void logUse(Machine &M, const MemoryUse &Next) {
  if (!isConcurrent(M) || Next.Ends || Next.Implicit)
    return;
  ThreadEvent Event{.Type = Next.Writes ? ThreadEvent::Kind::Write
                                        : ThreadEvent::Kind::Read,
                    .Where = Next.Where,
                    .OnCopy = Next.OnCopy,
                    .By = Next.By,
                    .Vague = Next.Partial,
                    .Source = Next.Source};
  if (Next.By == Actor::Transfer && Next.Writes && !Next.OnCopy)
    Event.Changes =
        isSuspect(M, {.Address = Next.Where.Address, .Side = Copy::Host});
  // The end of a mapping is an event of its own, and may read the device's
  // copy.
  if (Next.By == Actor::Unmapping && !copiesOut(Next.Item->Clause))
    return;
  if (Next.By == Actor::Unmapping)
    Event.Type = ThreadEvent::Kind::Read;
  if (Next.Stream != NoTerm)
    Event.Value = batchOf(M, Next.Stream, single(M.T, M.read(Slot::Device)));
  logEvent(M, Event, Next.Item);
}

void enqueue(Machine &M, const MemoryUse &Next, Term Device) {
  Terms &T = M.T;
  const Term Generation = M.read(Slot::Generation);
  const Term Root = T.root(Next.Where.Address);
  const Term Open = batchOf(M, Next.Stream, Device);
  GuardedList Batches = M.members(Slot::Batches);
  GuardedList Queued = M.members(Slot::Work, Root);
  const auto IsLost = [&](Guarded Member) {
    return T[Member.Guard].has(HasLost);
  };
  const Term Added = QueuedWork{Next, Device, Generation, M.cause()}.record(M);
  llvm::erase_if(Queued, [&](Guarded Member) {
    const QueuedWork Earlier = QueuedWork::of(T, Member.Value);
    const bool Over = llvm::none_of(Batches, [&](Guarded Other) {
      return T[Other.Value][2] == Earlier.Generation;
    });
    // The same work again stands for both.
    return Over || withoutOrigin(T, Member.Value) == withoutOrigin(T, Added);
  });
  // Work that hangs on forgotten conditions could decide little.
  constexpr size_t MostQueued = 32;
  if (Queued.size() > MostQueued && llvm::any_of(Queued, IsLost)) {
    llvm::erase_if(Queued, IsLost);
    M.Seen.Doubts.try_emplace(M.At, "which earlier work is still queued");
  }
  Queued.push_back({Added, True});
  M.write(Slot::Work, Root, setOf(T, std::move(Queued)));
  if (llvm::none_of(Batches, [&](Guarded Other) {
        return Other.Value == Open && Other.Guard == True;
      }))
    M.add(M.Memory.key(Slot::Batches), Open);
}

} // namespace

QueuedWork QueuedWork::of(const Terms &T, Term Record) {
  const Node &N = T[Record];
  return {{.Where = {N[0], N[1], N[2]},
           .OnCopy = (N.Number & IsOnCopy) != 0,
           .Writes = (N.Number & IsWrite) != 0,
           .By = static_cast<Actor>(N.Number & UINT8_MAX),
           .Stream = N[3],
           .Partial = (N.Number & IsPartial) != 0,
           .Atomic = (N.Number & IsAtomic) != 0,
           .Implicit = (N.Number & IsImplicit) != 0},
          N[4],
          N[5],
          N[6]};
}

Term QueuedWork::record(Machine &M) const {
  return M.record(RecordKind::Work,
                  {Use.Where.Address, Use.Where.Bytes, Use.Where.Reach,
                   Use.Stream, Device, Generation, Trace},
                  static_cast<int64_t>(Use.By) | (Use.OnCopy * IsOnCopy) |
                      (Use.Writes * IsWrite) | (Use.Partial * IsPartial) |
                      (Use.Implicit * IsImplicit) | (Use.Atomic * IsAtomic));
}

bool belongsTo(Machine &M, const QueuedWork &Work, const Batch &Open) {
  if (Work.Generation != Open.Generation)
    return false;
  if (Work.Use.Stream == Open.Stream && Work.Device == Open.Device)
    return true;
  // A finished loop has given the two its counter in different forms.
  return (M.T[Open.Stream].has(HasEvery) || M.T[Open.Device].has(HasEvery)) &&
         compareStreams(M, Work.Use.Stream, Open.Stream) !=
             Likeness::Different &&
         compareDevices(M.T, Work.Device, Open.Device) != Likeness::Different;
}

/// OpenACC 3.3, 2.16: operations on one queue run in order, and nothing else
/// orders them but a wait.
void use(Machine &M, const MemoryUse &Next) {
  logUse(M, Next);
  checkRequests(M, Next);
  if (M.read(Slot::Batches) != False && !Next.Follows)
    check(M, Next);
  if (Next.Stream != NoTerm)
    M.split(M.read(Slot::Device),
            [&](Term Device) { enqueue(M, Next, Device); });
}

bool isBeingWritten(Machine &M, Term Address) {
  const GuardedList Batches = M.members(Slot::Batches);
  return llvm::any_of(
      M.members(Slot::Work, M.T.root(Address)), [&](Guarded Member) {
        const QueuedWork Work = QueuedWork::of(M.T, Member.Value);
        return Work.Use.OnCopy && Work.Use.Writes &&
               llvm::any_of(Batches, [&](Guarded Open) {
                 return belongsTo(M, Work, Batch::of(M.T, Open.Value));
               });
      });
}

std::string subjectOf(const Machine &M, const MemoryUse &Use) {
  return Use.Item ? subjectOf(*M.At, *Use.Item)
                  : subjectOf(Use.Source ? *Use.Source : *M.At, Use.Written);
}

void useBuffer(Machine &M, const Buffer &Data, Term Address, Term Bytes,
               Term Stream, Actor By) {
  Terms &T = M.T;
  forEachStream(M, Stream, [&](Term In) {
    M.split(Address, [&](Term Leaf) {
      const Term Host = flattened(T, hostAddress(T, Leaf));
      const bool OnCopy = T.kind(Leaf) == TermKind::DeviceAddress;
      if (!isUsable(T, Host))
        return;
      const Extent Where = Bytes == NoTerm
                               ? Extent{Host, One, T.apply(Builtin::Unbounded)}
                               : sectionOf(Host, single(T, Bytes));
      use(M, {.Where = Where,
              .OnCopy = OnCopy,
              .Writes = Data.Writes,
              .By = By,
              .Stream = In,
              .Written = Data.Address});
      touchBuffer(M, Data, Leaf, Bytes == NoTerm ? NoTerm : Where.Bytes);
      if (!Data.Writes)
        return;
      // A deep copy by hand writes device addresses over pointers.
      if (OnCopy)
        doubtAttachments(M, Host);
      else
        forgetNumbers(M, Host);
    });
  });
}

} // namespace accthreadlint::runtime
