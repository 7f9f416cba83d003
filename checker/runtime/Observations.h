// What the runs of a program have shown. This is all that a check sees of the
// model: it holds no terms and no state.
#pragma once

#include "checker/link/Procedure.h"
#include "checker/report/Finding.h"

#include "llvm/ADT/MapVector.h"

namespace accthreadlint::runtime {

using link::Step;

/// The calls, thread starts and teams from an entry point to a step, which is
/// the last.
using CallPath = std::vector<const Step *>;

/// Where memory came from, and where it ended.
struct Origin {
  MemoryKind Memory = MemoryKind::Unknown;
  const Variable *Declared = nullptr;
  CallPath Allocation;
  /// For the device's address of host data: where it was taken.
  CallPath Translation;
  CallPath Death;
  ACC_FIELDS(Memory, Declared, Allocation, Translation, Death)
};

/// An address is used where its kind of memory cannot be.
struct PointerMisuse {
  enum class Kind : uint8_t {
    HostAccess,
    HostFree,
    Present,
    DeviceOperand,
    WrongFree,
    DeadAttributes,
    DeadMessage,
  };
  Kind Type = Kind::HostAccess;
  CallPath Use;
  /// As the user names it there; may be empty.
  std::string Subject;
  Origin Made;
  /// It rests on at most one condition that nothing decides.
  bool Certain = true;
  /// The clause's item, if one names it.
  const DataItem *Item = nullptr;
  /// The mapping that shows it to be host memory, or that owns it.
  CallPath Mapping;
  ACC_FIELDS(Type, Use, Subject, Made, Certain, Item, Mapping)
};

/// A directive or routine, and the item in it that is meant.
struct Action {
  /// Empty if there is none.
  CallPath Path;
  const DataItem *Item = nullptr;
  ACC_FIELDS(Path, Item)
};

/// Data is not on the current device where it must be.
struct AbsentData {
  enum class Kind : uint8_t {
    Present,
    Update,
    /// `host_data` or `acc_deviceptr`.
    DeviceAddress,
    Attach,
    /// The record of a member that is mapped.
    Parent,
    /// A kernel follows a pointer to it.
    Pointer,
    /// It is there, but GCC gives the kernel the host's address.
    UnnamedPointer,
  };
  /// Later ones explain more.
  enum class Reason : uint8_t {
    NeverMapped,
    OtherPart,
    OnOtherPaths,
    Removed,
    OtherDevice,
    /// A clause has named the pointer without a section.
    OnlyPointer,
  };

  Kind Type = Kind::Present;
  Reason Why = Reason::NeverMapped;
  CallPath Use;
  /// In a kernel, the access.
  const Step *Access = nullptr;
  const DataItem *Item = nullptr;
  std::string Subject;
  Origin Made;
  /// The mapping or removal that Why speaks of.
  Action Cause;
  /// Removed: where it had been mapped.
  CallPath Mapping;
  /// A third party's function that was given the data.
  CallPath Lent;
  /// OtherDevice: where the current one was chosen.
  CallPath Choice;
  bool Certain = true;
  ACC_FIELDS(Type, Why, Use, Access, Item, Subject, Made, Cause, Mapping, Lent,
             Choice, Certain)
};

struct BadSection {
  enum class Kind : uint8_t {
    PastAllocation,
    /// Past the length in the array's type.
    PastDimension,
    PartlyPresent,
    /// An access to the device's copy.
    PastMapping,
    /// Its length grows with its start.
    GrowingLength,
  };
  enum class Slip : uint8_t {
    None,
    EndForLength,
    ElementsForBytes,
    SizeOfPointer,
    /// A row has the length of the dimension before it.
    RepeatedLength,
  };

  Kind Type = Kind::PastAllocation;
  CallPath Use;
  const Step *Access = nullptr;
  const DataItem *Item = nullptr;
  std::string Subject;
  /// It starts too early, and does not end too late.
  bool Before = false;
  /// By how much, and what there is, where those are numbers. They are bytes,
  /// but elements for a dimension.
  std::optional<int64_t> Excess;
  std::optional<int64_t> Room;
  Slip Likely = Slip::None;
  Origin Made;
  Action Mapping;
  bool Certain = true;
  ACC_FIELDS(Type, Use, Access, Item, Subject, Before, Excess, Room, Likely,
             Made, Mapping, Certain)
};

/// A read does not get the values that were last written.
struct WrongData {
  enum class Kind : uint8_t {
    StaleOnHost,
    StaleOnDevice,
    UnsetOnHost,
    UnsetOnDevice,
    /// A transfer has overwritten them.
    HostValuesLost,
    DeviceValuesLost,
    PointerLost,
    /// They were unmapped, and the host's old values mapped again.
    ResultsDropped,
  };

  Kind Type = Kind::StaleOnHost;
  CallPath Use;
  const Step *Access = nullptr;
  std::string Subject;
  bool OnHost = true;
  /// The write that makes it stale, the mapping or transfer that leaves it
  /// unset, or the transfer that overwrites it.
  Action Cause;
  /// The latest write; for unset data, one that left this part out.
  CallPath Write;
  Action Mapping;
  /// Since the cause: a transfer that left this part out, a clause that moved
  /// nothing, the end of the mapping, and a call of a third party's function.
  Action Short;
  Action Idle;
  Action Removal;
  CallPath Lent;
  bool Certain = true;
  ACC_FIELDS(Type, Use, Access, Subject, OnHost, Cause, Write, Mapping, Short,
             Idle, Removal, Lent, Certain)
};

struct UseAfterShutdown {
  CallPath Use;
  std::string Subject;
  /// The mapping or allocation.
  CallPath Made;
  CallPath Shutdown;
  bool Certain = true;
  ACC_FIELDS(Use, Subject, Made, Shutdown, Certain)
};

/// Memory is released while mapped, or unmapped after its release.
struct StaleMapping {
  CallPath Mapping;
  CallPath Release;
  CallPath Unmapping;
  /// The names at the mapping or unmapping, and at the release.
  std::string Subject;
  std::string Released;
  /// A third party's function that was given the memory while it was mapped.
  CallPath Lent;
  ACC_FIELDS(Mapping, Release, Unmapping, Subject, Released, Lent)
};

/// A kernel follows a pointer that is not attached.
struct ShallowCopy {
  CallPath Kernel;
  const Step *Access = nullptr;
  std::string Pointer;
  CallPath Parent;
  /// Where its target was mapped, if it was.
  CallPath Target;
  /// A third party's function that was given the parent since.
  CallPath Lent;
  ACC_FIELDS(Kernel, Access, Pointer, Parent, Target, Lent)
};

/// Data is used while queued work on it may be running.
struct UnorderedUse {
  enum class Actor : uint8_t { Host, Queue, SynchronousWork, Stream, Message };
  CallPath Work;
  CallPath Use;
  std::string Subject;
  Actor Earlier = Actor::Queue;
  Actor Later = Actor::Host;
  /// The work's queue, if it has a known number.
  std::optional<int64_t> Queue;
  /// A wait that would have covered it, but for its device.
  CallPath WaitElsewhere;
  /// That wait is another thread's, on the right device.
  bool WaitByOther = false;
  /// The work is another thread's.
  bool OfOtherThread = false;
  /// GCC's runtime would order the two.
  bool GccOrders = false;
  /// Two kernels write the data, and only one does so atomically.
  bool HalfAtomic = false;
  /// A third party's function that has been called since the work.
  CallPath Trusted;
  ACC_FIELDS(Work, Use, Subject, Earlier, Later, Queue, WaitElsewhere,
             WaitByOther, OfOtherThread, GccOrders, HalfAtomic, Trusted)

  /// Whether CUDA works on a stream of its own on either side.
  bool involvesCuda() const {
    return Earlier == Actor::Stream || Later == Actor::Stream;
  }
};

struct NumberOutOfRange {
  CallPath Choice;
  /// By how much its highest value passes the number of devices.
  int64_t Excess = 0;
  bool Certain = true;
  const Step *Count = nullptr;
  ACC_FIELDS(Choice, Excess, Certain, Count)
};

struct LateChoice {
  CallPath Early;
  CallPath Choice;
  /// A third party's function that has been called before.
  CallPath Trusted;
  ACC_FIELDS(Early, Choice, Trusted)
};

/// The first device work of a thread that has not chosen a device.
struct UnboundWork {
  /// From the thread's start.
  CallPath Work;
  /// A choice that shows the program to use several devices, and else any.
  const Step *Spread = nullptr;
  const Step *Choice = nullptr;
  /// A third party's function that the thread has called.
  CallPath Trusted;
  ACC_FIELDS(Work, Spread, Choice, Trusted)
};

/// What belongs to one device is used on another.
struct WrongDevice {
  enum class Kind : uint8_t {
    Memory,
    Handle,
    /// An event is recorded in a stream of another device.
    Event,
    /// Only CUDA has been told of the device.
    CudaOnly,
  };
  Kind Type = Kind::Memory;
  CallPath Use;
  const Step *Access = nullptr;
  std::string Subject;
  /// Where it was made or mapped, and where the current device was chosen.
  CallPath Made;
  CallPath Choice;
  bool Certain = true;
  ACC_FIELDS(Type, Use, Access, Subject, Made, Choice, Certain)
};

/// What one thread does to data that others use too.
struct ThreadAccess {
  enum class Kind : uint8_t {
    HostRead,
    HostWrite,
    DeviceRead,
    DeviceWrite,
    Download,
    Upload,
    Need,
    Map,
    Unmap
  };
  Kind Type = Kind::HostRead;
  CallPath Path;
  /// In a kernel, the access.
  const Step *Access = nullptr;
  const DataItem *Item = nullptr;
  ACC_FIELDS(Type, Path, Access, Item)
};

/// Nothing orders two threads' uses of the same data.
struct UnorderedThreads {
  ThreadAccess Use;
  ThreadAccess Other;
  std::string Subject;
  /// One of the two has started the other.
  bool WithStarter = false;
  ACC_FIELDS(Use, Other, Subject, WithStarter)
};

/// A thread's device number comes from a variable that another thread writes.
struct RacyNumber {
  CallPath Choice;
  CallPath Read;
  CallPath Write;
  std::string Subject;
  bool ByStarter = false;
  ACC_FIELDS(Choice, Read, Write, Subject, ByStarter)
};

struct RowsEnteredInTeam {
  /// From the team's start.
  CallPath Where;
  const DataItem *Item = nullptr;
  ACC_FIELDS(Where, Item)
};

/// Something that threads do at once, from the start of one of them.
struct ThreadRace {
  CallPath Where;
  std::string Subject;
  ACC_FIELDS(Where, Subject)
};

/// Where one loop of a kernel is, in an iteration that shows a race.
struct LoopTurn {
  const Step *Loop = nullptr;
  /// Its counter's value, in the user's names; empty if it has none in those.
  std::string Value;
  /// From 0, if it is a number.
  std::optional<int64_t> Turn;
  ACC_FIELDS(Loop, Value, Turn)
};

/// What one thread of a kernel does.
struct KernelUse {
  /// From the kernel's own function.
  CallPath Path;
  std::string Subject;
  bool Writes = false;
  Combiner Combines = Combiner::None;
  /// The loop whose iterations the threads share; null outside any.
  const Step *Loop = nullptr;
  std::vector<LoopTurn> Iteration;
  ACC_FIELDS(Path, Subject, Writes, Combines, Loop, Iteration)
};

struct KernelRace {
  enum class Kind : uint8_t {
    Update,
    /// One iteration reads what another writes.
    Dependence,
    Overwrite,
    /// Each iteration writes the same variable, and then reads it.
    Scratch,
    /// An atomic update meets an access that is not atomic.
    HalfAtomic,
    /// The two are not in one gang loop.
    BetweenGangs,
    /// An update outside the gang loops.
    Repeated,
    /// The result of a gang loop's reduction is read in the same construct.
    EarlyResult,
  };
  Kind Type = Kind::Update;
  const Step *Kernel = nullptr;
  /// The finding stands at the first.
  KernelUse Use;
  KernelUse Other;
  /// It is a variable that a clause of the loop can name.
  bool Nameable = false;
  /// If a `reduction` is the cure, the loops that lack it.
  std::vector<const Step *> Unreduced;
  /// It rests on a remainder that repeats within the loop's unknown length.
  bool Wraps = false;
  ACC_FIELDS(Type, Kernel, Use, Other, Nameable, Unreduced, Wraps)
};

struct LostScalar {
  enum class Kind : uint8_t { Discarded, Unset, WrongOperator };
  Kind Type = Kind::Discarded;
  const Step *Kernel = nullptr;
  /// The construct or loop that has the copy.
  const Step *Owner = nullptr;
  const PrivateCopy *Copy = nullptr;
  /// The last write, or the read of what is unset.
  KernelUse Use;
  /// Discarded: the host's read.
  const Step *Read = nullptr;
  /// If a `reduction` is the cure, the loops that lack it.
  std::vector<const Step *> Unreduced;
  /// The write is an atomic update.
  bool Atomic = false;
  ACC_FIELDS(Type, Kernel, Owner, Copy, Use, Read, Unreduced, Atomic)
};

struct UnbalancedRange {
  enum class Kind : uint8_t { MissedPop, ExtraPop, OtherThread, OtherDomain };
  Kind Type = Kind::MissedPop;
  /// Both from the function or thread start that shows the fault.
  CallPath Push;
  CallPath Pop;
  /// The statement that passes the pop by.
  const Step *Leave = nullptr;
  /// Whether the pop runs depends on what a push has returned.
  bool ByLevel = false;
  ACC_FIELDS(Type, Push, Pop, Leave, ByLevel)
};

struct UnsetAttributes {
  CallPath Use;
  Origin Made;
  std::string Subject;
  std::vector<std::string> Fields;
  ACC_FIELDS(Use, Made, Subject, Fields)
};

struct ShortLivedAttributes {
  /// From the function in which they die.
  CallPath Push;
  const Step *Death = nullptr;
  const Variable *Declared = nullptr;
  ACC_FIELDS(Push, Death, Declared)
};

/// The least that any run knew of one use of device data.
struct LeastKnown {
  Knowledge Known = Knowledge::Decided;
  /// If it is not decided, where the run last lost sight of some data.
  const Step *Since = nullptr;
  ACC_FIELDS(Known, Since)
};

/// A thread that may have chosen a device in a call that we cannot see.
struct PerhapsBound {
  const Step *Start = nullptr;
  const Step *Call = nullptr;
  std::string Callee;
  ACC_FIELDS(Start, Call, Callee)
};

struct LimitReached {
  /// A function that was running.
  const link::Procedure *In = nullptr;
  std::string Message;
  ACC_FIELDS(In, Message)
};

struct Observations {
  std::vector<PointerMisuse> Misuses;
  /// The items of `present` clauses that may be given something other than
  /// device memory, with their steps.
  llvm::MapVector<const DataItem *, const Step *> PresentOnHost;
  std::vector<AbsentData> Absent;
  std::vector<BadSection> BadSections;
  std::vector<WrongData> Wrong;
  std::vector<UseAfterShutdown> AfterShutdown;
  std::vector<StaleMapping> StaleMappings;
  std::vector<ShallowCopy> ShallowCopies;
  std::vector<UnorderedUse> Unordered;
  std::vector<NumberOutOfRange> NumbersOutOfRange;
  std::vector<LateChoice> LateChoices;
  std::vector<UnboundWork> Unbound;
  std::vector<PerhapsBound> UndecidedThreads;
  /// The first OpenACC work of each thread but the first, from its start.
  std::vector<CallPath> WorkInThreads;
  std::vector<RowsEnteredInTeam> RowsInTeams;
  std::vector<ThreadRace> MappingRaces;
  std::vector<ThreadRace> EarlyShutdowns;
  std::vector<UnorderedThreads> ThreadConflicts;
  std::vector<RacyNumber> RacyNumbers;
  std::vector<WrongDevice> WrongDevices;
  /// Each from the call that hands the callback over.
  std::vector<CallPath> WorkInCallbacks;
  std::vector<UnsetAttributes> Unset;
  std::vector<KernelRace> KernelRaces;
  std::vector<LostScalar> LostScalars;
  std::vector<UnbalancedRange> Unbalanced;
  std::vector<ShortLivedAttributes> ShortLived;

  /// By step, and by the item of a clause unless it is an access.
  llvm::MapVector<std::pair<const Step *, const DataItem *>, LeastKnown>
      DataUses;
  /// Faults that depend on conditions which could not be related.
  llvm::MapVector<const Step *, std::string> Doubts;
  std::vector<LimitReached> Limits;
  ACC_FIELDS(Misuses, PresentOnHost, Absent, BadSections, Wrong, AfterShutdown,
             StaleMappings, ShallowCopies, Unordered, NumbersOutOfRange,
             LateChoices, Unbound, UndecidedThreads, WorkInThreads, RowsInTeams,
             MappingRaces, EarlyShutdowns, ThreadConflicts, RacyNumbers,
             WrongDevices, WorkInCallbacks, Unset, KernelRaces, LostScalars,
             Unbalanced, ShortLived, DataUses, Doubts, Limits)
};

/// The variable or member that \p Address is, or is reached through.
std::string subjectOf(const Step &At, ExprId Address);
std::string subjectOf(const Step &At, const DataItem &Item);

} // namespace accthreadlint::runtime
