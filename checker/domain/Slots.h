// The kinds of cell that a state has, and how two paths' cells are joined.
#pragma once

#include <cstdint>

namespace accthreadlint::domain {

enum class Slot : uint8_t {
  // Of an address.
  Content,
  /// What the unwritten cells of an element, or of its whole array, hold: zero,
  /// or what those of another address held at first.
  Fill,
  FillArray,
  /// How often the pointer is attached.
  Attachments,
  /// The claims that parts of a member's copies are wrong.
  Freshness,
  /// Its latest write on each side. These and the six below are history.
  HostWrite,
  DeviceWrite,

  // Of an object.
  /// The latest transfer each way, mapping, and clause that moved nothing.
  Upload,
  Download,
  Creation,
  Idle,
  /// The latest step that ended a claim which it may not have covered, until a
  /// transfer of all that is mapped.
  Blurred,
  /// The latest call that gave it to a third party's function.
  Lent,
  /// Why it is taken to be mapped, with no entry to say so: a Presumption.
  Presumed,
  /// Its size may no longer be the one that it was made with.
  Resized,
  /// True, or the trace of its death.
  Life,
  /// Why the device may use it in place: a DeviceReach.
  Reach,
  Mappings,
  /// Queued operations on it.
  Work,
  /// The device that its memory, stream or handle belongs to.
  Owner,

  // Of the process.
  /// The batches of work that have not been waited for.
  Batches,
  /// Changes at each wait, so that later work is in a batch of its own.
  Generation,
  /// Changes when mappings may have ended out of our sight.
  Era,
  /// Changes when device data has been used through a pointer that we lost.
  Blind,
  SharedStreams,
  Requests,
  Running,
  /// What the latest shutdown has destroyed.
  ShutDown,
  Startup,
  /// Mapped memory that `main` has released, and no device work has followed.
  Leftovers,
  /// Other code's globals that have been given a number since it last ran.
  Foreign,
  /// Devices may use each other's memory.
  Peers,
  /// The size of later teams, and whether they may be nested.
  NextTeamSize,
  Nested,
  /// The last turn of a shared-out loop whose turns have chosen devices.
  BoundTurns,

  // Of the running thread.
  Thread,
  ThreadNumber,
  /// The run of an OpenMP region that it is a member of, and how many are.
  Team,
  TeamSize,
  /// The latest barrier that it has passed, outside teams and in its team.
  Phase,
  TeamPhase,
  /// Whose queues it uses. A pool's threads count as one.
  Queues,
  Device,
  /// These two are history: its latest choice of a device, and call of a third
  /// party's function.
  Chosen,
  Trusted,
  /// A choice that CUDA has followed and OpenACC has not.
  CudaChoice,
  OnHost,
  Binding,
  HasWorked,
  DefaultQueue,
  Locks,
  /// The same of the OpenMP workers that it starts.
  PoolDevice,
  PoolBinding,
  /// A shutdown by a thread that it has started.
  StoppedBy,
};

constexpr Slot FirstProcessSlot = Slot::Batches;
constexpr Slot FirstThreadSlot = Slot::Thread;
constexpr Slot LastSlot = Slot::StoppedBy;

enum class JoinRule : uint8_t {
  /// Each value under the condition of its path.
  Choice,
  /// Each member under the condition of its path.
  Set,
  /// The same, but a member may lose paths to keep its condition short.
  Claims,
  /// The later term: any of them will do.
  Latest,
  /// The record with the higher Number.
  Highest,
  /// A new unknown.
  Renew,
};

constexpr JoinRule ruleOf(Slot Kind) {
  switch (Kind) {
  case Slot::Mappings:
  case Slot::Work:
  case Slot::Batches:
  case Slot::SharedStreams:
  case Slot::Requests:
  case Slot::Running:
  case Slot::Leftovers:
  case Slot::Foreign:
  case Slot::Locks:
    return JoinRule::Set;
  case Slot::Freshness:
    return JoinRule::Claims;
  case Slot::HostWrite:
  case Slot::DeviceWrite:
  case Slot::Upload:
  case Slot::Download:
  case Slot::Creation:
  case Slot::Idle:
  case Slot::Blurred:
  case Slot::Lent:
  case Slot::Presumed:
  case Slot::Resized:
  case Slot::Blind:
  case Slot::Era:
  case Slot::Reach:
  case Slot::HasWorked:

  case Slot::StoppedBy:
  case Slot::Peers:
  case Slot::BoundTurns:
  case Slot::Chosen:
  case Slot::Trusted:
  case Slot::CudaChoice:
  case Slot::PoolDevice:
    return JoinRule::Latest;
  case Slot::PoolBinding:
  case Slot::Phase:
  case Slot::TeamPhase:
    return JoinRule::Highest;
  case Slot::Generation:
    return JoinRule::Renew;
  default:
    return JoinRule::Choice;
  }
}

constexpr bool holdsSet(Slot Kind) {
  return ruleOf(Kind) == JoinRule::Set || ruleOf(Kind) == JoinRule::Claims;
}

/// Whether each element of an array has such a cell of its own.
constexpr bool isOfElement(Slot Kind) { return Kind <= Slot::Attachments; }

/// Such a cell is read only to judge and explain a fault, and no call that does
/// that is replayed.
constexpr bool isHistory(Slot Kind) {
  return (Kind >= Slot::HostWrite && Kind <= Slot::Lent) ||
         Kind == Slot::Chosen || Kind == Slot::Trusted;
}

} // namespace accthreadlint::domain
