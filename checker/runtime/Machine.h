// The abstract machine that the transfer functions of the runtime work on: the
// state of one path, the condition of that path, and the objects.
#pragma once

#include "checker/domain/Addresses.h"
#include "checker/domain/Store.h"
#include "checker/domain/Values.h"
#include "checker/runtime/Footprint.h"
#include "checker/runtime/Observations.h"

#include "llvm/ADT/DenseSet.h"

#include <array>

namespace accthreadlint::runtime {

using namespace domain;

struct ProgramLog;
struct PointerLog;

struct State {
  Cells Memory;
  /// These three are the running function's own.
  PersistentMap Registers;
  /// The condition under which the function gets here; False if it never does.
  Term Path = True;
  /// What it has done to its thread's NVTX ranges.
  Term Ranges = False;

  bool isLive() const { return Path != False; }
};

struct Object {
  MemoryKind Memory = MemoryKind::Host;
  /// Null for an allocation.
  const Variable *Declared = nullptr;
  Term Bytes = NoTerm;
  /// Traces.
  Term Made = NoTerm;
  Term Died = NoTerm;
  /// The thread that made it.
  Term Thread = False;
  bool InKernel = false;
  /// CUDA's routines have allocated it.
  bool Cuda = false;
  /// Its function has returned.
  bool Expired = false;
};

/// What the running code is inside of.
struct Context {
  bool FromMain = false;
  /// Some code of the program chooses a device.
  bool Chooses = false;
  bool InThread = false;
  bool InTeam = false;
  bool InLoop = false;
  bool InKernel = false;
  bool InCallback = false;
  /// In a loop that a team shares out, and that each thread runs in full.
  bool InSharedSweep = false;

  bool operator==(const Context &) const = default;
};

/// What the Tag of a Record says that it is.
enum class RecordKind : uint8_t {
  Mapping,
  Claim,
  Batch,
  Work,
  Pair,
  Ranges,
  RangeMark,
  Ranked,
  /// Of a kernel: a loop, a call, and a local number.
  Loop,
  Call,
  Scalar,
};

class Machine {
public:
  /// \p Effects are those of the whole run.
  Machine(Observations &Seen, PointerLog &Pointers, uint16_t Effects)
      : Seen(Seen), Pointers(Pointers), Effects(Effects) {}

  // Cells. A read is simplified by the path, and a write holds under the guard.
  Term read(Term Key);
  Term read(Slot Kind) { return read(Memory.key(Kind)); }
  Term read(Slot Kind, Term Address) { return read(Memory.key(Kind, Address)); }
  void write(Term Key, Term Value);
  void write(Slot Kind, Term Value) { write(Memory.key(Kind), Value); }
  void write(Slot Kind, Term Address, Term Value) {
    write(Memory.key(Kind, Address), Value);
  }
  /// The cell then has its default. Only without a guard.
  void erase(Term Key);
  GuardedList members(Slot Kind) { return membersOf(T, read(Kind)); }
  GuardedList members(Slot Kind, Term Address) {
    return membersOf(T, read(Kind, Address));
  }
  void add(Term Key, Term Member);
  llvm::SmallVector<Term, 8> list(Footprint::Listing Question);
  /// The same in \p Earlier, which the call does not depend on.
  llvm::SmallVector<Term, 8> answer(const Cells &Earlier,
                                    Footprint::Listing Question);
  Term record(RecordKind Kind, llvm::ArrayRef<Term> Parts, int64_t Number = 0) {
    return T.make(TermKind::Record, Parts, Number, static_cast<uint8_t>(Kind));
  }

  // Conditions.
  /// All that is known here, within the running function and in all.
  Term local();
  Term known();
  bool possible(Term Condition);
  /// Runs \p Body, if it can be, so that its writes hold only under \p Guard.
  void under(Term Condition, llvm::function_ref<void()> Body);
  /// The same for each value that \p Value may have.
  void split(Term Value, llvm::function_ref<void(Term)> Body);
  /// \p Condition now holds for good, in all that has changed since \p Before.
  void settle(const Cells &Before, Term Condition);

  // Places.
  /// \p Item is the place of a data item among those of the running step.
  Term here(uint16_t Item = 0);
  /// The same, for the cause of a fault that may come later.
  Term cause(uint16_t Item = 0);
  /// What was known when \p Trace was reached.
  Term knownAt(Term Trace) const;
  CallPath pathOf(Term Trace) const;
  const Step &stepOf(Term Trace) const { return *T[Trace].pointer<Step>(); }
  /// Null if the step at \p Trace has no items.
  const DataItem *itemOf(Term Trace) const;
  const Build &build() const { return At->In->unit().BuiltBy; }

  // Objects.
  size_t objectCount() const { return Objects.size(); }
  Term makeObject(Object Made, bool Allocated);
  /// Null if \p Address is not known to be in an object of ours.
  Object *objectAt(Term Address) {
    const Term Found = objectOf(T, Address);
    return Found == NoTerm ? nullptr : &Objects[T[Found].Number];
  }

  // The footprint.
  void touch(Term Key) {
    ++Work;
    if (!Recording || Recording->Valid == Footprint::Validity::None)
      return;
    if (Recording->add(Key) && Recording->Keys.size() > Footprint::MostKeys)
      restrictReplay();
  }
  /// What has been observed would be missed by a replay beyond \p Valid.
  void restrictReplay(Footprint::Validity Valid = Footprint::Validity::None) {
    Remarks += Valid == Footprint::Validity::None;
    if (Recording)
      Recording->Valid = std::max(Recording->Valid, Valid);
  }
  /// What has been logged is of the running step, and not of its twins.
  void bindToSite() {
    ++Remarks;
    if (Recording)
      Recording->BySite = true;
  }

  Terms T;
  Store Memory{T};
  State S;
  /// The condition under which the running function was called.
  Term Outer = True;
  /// That the loops which are running have more than one turn.
  Term Assumed = True;
  Term Guard = True;
  const Step *At = nullptr;
  /// The trace of the call that is running.
  Term Caller = NoTerm;
  Context In;
  /// By test, the outcome that the `if` clause of a kernel needs.
  llvm::DenseMap<Term, Term> Offloading;

  Footprint *Recording = nullptr;
  /// How many cells have been read or written, for the limit on time.
  uint64_t Work = 0;
  /// How many allocations have been made or released.
  uint64_t Lives = 0;
  /// How often a run has done what no replay of a twin would.
  uint64_t Remarks = 0;

  Observations &Seen;
  PointerLog &Pointers;
  ProgramLog *Log = nullptr;
  const uint16_t Effects;

private:
  /// What `local` and `known` last gave, and for which conditions.
  struct {
    std::array<Term, 4> Of = {};
    Term Local = NoTerm;
    Term All = NoTerm;
  } Last;
  std::deque<Object> Objects;
  llvm::DenseMap<Term, Term> KnownAt;
};

} // namespace accthreadlint::runtime
