// What means something only once all entry points of a program have been run.
// It holds no terms, and so outlasts an executor.
#pragma once

#include "checker/runtime/Observations.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {

struct DeviceChoice {
  const Step *At = nullptr;
  const link::Procedure *Entry = nullptr;
  std::optional<int64_t> Number;
  bool Repeated = false;
  bool InTeam = false;
  ACC_FIELDS(At, Entry, Number, Repeated, InTeam)

  bool operator==(const DeviceChoice &) const = default;
};

/// How surely the OpenMP workers have chosen a device.
enum class PoolRank : uint8_t {
  NotChosen,
  /// By unseen code under a condition, or that is not even declared.
  PerhapsAside,
  PerhapsIndirectly,
  Perhaps,
  Chosen,
};

struct ThreadNote {
  /// Its start, or its team's.
  const Step *Start = nullptr;
  const link::Procedure *Entry = nullptr;
  bool OfTeam = false;
  /// It is one of a library's, and not the program's own.
  bool Lent = false;
  bool Works = false;
  /// What the workers of a team were left with before it, and by which call.
  PoolRank Pool = PoolRank::NotChosen;
  const Step *PoolCall = nullptr;
  ACC_FIELDS(Start, Entry, OfTeam, Lent, Works, Pool, PoolCall)
};

/// A thread's first device work, with no choice in sight before it.
struct EarlyWork {
  ThreadNote Thread;
  UnboundWork Fault;
  /// The call that may have chosen, if one came first.
  const Step *Unseen = nullptr;
  ACC_FIELDS(Thread, Fault, Unseen)
};

struct ProgramNotes {
  std::vector<DeviceChoice> Choices;
  std::vector<std::pair<const link::Procedure *, LateChoice>> LateChoices;
  std::vector<ThreadNote> ChoosingThreads;
  std::vector<EarlyWork> Early;
  /// The starts of other threads, each with a call through a pointer that it
  /// makes before any choice, as a pool does of its tasks.
  std::vector<std::pair<const Step *, const Step *>> Tasks;
  /// An entry point other than `main` does device work.
  bool HasLooseWork = false;
  /// Faults of whole threads, which code that we did not follow may balance.
  std::vector<UnbalancedRange> OpenRanges;
  bool StrayPush = false;
  bool StrayPop = false;
  ACC_FIELDS(Choices, LateChoices, ChoosingThreads, Early, Tasks, HasLooseWork,
             OpenRanges, StrayPush, StrayPop)

  /// Whether the program chooses devices in a loop or in threads.
  bool spreadsWork() const {
    return llvm::any_of(Choices, std::mem_fn(&DeviceChoice::Repeated));
  }
};

} // namespace accthreadlint::runtime
