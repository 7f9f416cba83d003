// What one executor notes while it runs entry points of one program.
#pragma once

#include "checker/domain/Extent.h"
#include "checker/runtime/ProgramNotes.h"
#include "checker/runtime/threads/ThreadEvent.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace accthreadlint::runtime {

using domain::Term;

struct ThreadInfo {
  /// The trace of its start, or of its team's.
  Term Start = domain::NoTerm;
  /// The same for the threads of one run of a team; else NoTerm.
  Term Team = domain::NoTerm;
  /// Its starter, as that was at the start.
  ThreadPlace Starter;
  op::ThreadStart::Kind Type = op::ThreadStart::Kind::Thread;
  /// We have seen it joined or detached, and so know when it may run.
  bool Accounted = false;
  /// The device that it has chosen last.
  Term Device = domain::NoTerm;
  /// What the workers of a team were left with before it.
  Term PoolBefore = domain::False;
  const link::Procedure *Entry = nullptr;
  bool Works = false;
  /// The trace of its shutdown of all devices, or NoTerm.
  Term Stops = domain::NoTerm;
  /// The conditions under which it first chose a device.
  llvm::SmallVector<Term, 1> Choices;
  /// A call through a pointer before any choice, as a pool makes of its tasks.
  const Step *Task = nullptr;
};

struct ProgramLog {
  struct Unbound {
    Term Thread;
    Term Work;
    Term Known;
    /// The call that may have chosen, if one came first.
    const Step *Unseen;
    /// The trace of a third party's call that came first, or NoTerm.
    Term Trusted;
  };

  struct Late {
    Term Early;
    Term Choice;
    const link::Procedure *Entry;
    Term Trusted;
  };

  ProgramNotes Notes;
  /// The program chooses devices in a loop or in threads, as far as it has run.
  bool Spreads = false;
  const Step *DeviceCount = nullptr;
  /// By the procedure's id, since the last entry point that is not recursive.
  llvm::DenseMap<uint32_t, uint32_t> RecursiveRuns;
  /// The procedures that may stop the program, and have been seen not to.
  llvm::DenseSet<const link::Procedure *> Returning;

  const link::LinkedFile *Main = nullptr;
  /// The entry point that is running.
  const link::Procedure *Entry = nullptr;
  /// The latest step in it after which some data was out of our sight.
  const Step *Blinded = nullptr;
  /// Something names it, in a way that we did not follow.
  bool EntryIsNamed = false;
  /// So it is, or it may run in a kernel.
  bool EntryMayRunAnywhere = false;
  /// The team that is running, or NoTerm, and the trace of its start.
  Term TeamStart = domain::NoTerm;
  Term Team = domain::NoTerm;

  llvm::MapVector<Term, ThreadInfo> Threads;
  std::vector<Unbound> UnboundWork;
  /// In the order of the run, which is not that of time.
  std::vector<ThreadEvent> Events;
  /// The places of those that were last searched for repeats, and kept.
  size_t SiftedFrom = 0;
  size_t SiftedTo = 0;
  size_t Clock = 0;
  /// The variables that threads have read their device's number from.
  llvm::DenseSet<Term> NumberCells;

  std::vector<Late> LateChoices;
  /// The early steps after which the program switches devices on purpose.
  llvm::DenseSet<Term> Switching;
  std::vector<StaleMapping> Leftovers;
  /// Faults of a thread's, which stand unless another thread has cured them.
  std::vector<std::pair<ThreadEvent, AbsentData>> Absent;
  std::vector<std::pair<ThreadEvent, WrongData>> Wrong;
  /// `main` has returned.
  bool Ending = false;
};

} // namespace accthreadlint::runtime
