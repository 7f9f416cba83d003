#include "checker/runtime/threads/Events.h"

#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/threads/Threads.h"

#include "llvm/ADT/DenseMap.h"

namespace accthreadlint::runtime {

namespace {

using Kind = ThreadEvent::Kind;

uint16_t numberOf(const Step &At, const DataItem *Item) {
  return std::visit(
      [&](const auto &Op) -> uint16_t {
        if constexpr (requires { Op.Items; })
          return Item ? Item - Op.Items.data() : 0;
        return 0;
      },
      At.Op->Does);
}

bool hasThreads(const Machine &M) {
  return (M.Effects & link::StartsThreads) != 0;
}

} // namespace

bool isConcurrent(Machine &M) {
  return !M.In.InCallback &&
         (M.In.InThread || M.In.InTeam ||
          (hasThreads(M) && M.read(Slot::Running) != False));
}

ThreadPlace placeOfThread(Machine &M) {
  return {M.read(Slot::Thread), M.read(Slot::Team),    M.read(Slot::TeamPhase),
          M.read(Slot::Phase),  M.read(Slot::Running), M.read(Slot::Locks)};
}

ThreadEvent stamped(Machine &M, ThreadEvent Event, const DataItem *Item) {
  Event.OfItem = Item != nullptr;
  Event.Trace = M.here(numberOf(*M.At, Item));
  Event.Vague |= M.In.InSharedSweep;
  Event.Place = placeOfThread(M);
  Event.Device = single(M.T, M.read(Slot::Device));
  Event.Guard = M.known();
  Event.Time = ++M.Log->Clock;
  return Event;
}

void logEvent(Machine &M, const ThreadEvent &Event, const DataItem *Item) {
  if (!isConcurrent(M))
    return;
  // A kernel makes many of its accesses several times.
  constexpr size_t LookBack = 32;
  const ThreadEvent Next = stamped(M, Event, Item);
  std::vector<ThreadEvent> &All = M.Log->Events;
  for (const ThreadEvent &Last :
       llvm::reverse(llvm::ArrayRef(All).take_back(LookBack))) {
    if (Last.Trace != Next.Trace || !Next.Source)
      break;
    if (Last.Type == Next.Type && Last.Where == Next.Where &&
        Last.Vague == Next.Vague && Last.Place == Next.Place &&
        Last.Guard == Next.Guard && Last.Device == Next.Device)
      return;
  }
  All.push_back(Next);
}

void dropRepeats(Machine &M, size_t First) {
  // Further parts of one object that a thread uses in one way are left vague.
  constexpr size_t MostParts = 6;
  std::vector<ThreadEvent> &All = M.Log->Events;
  if (All.size() < First + 2)
    return;
  // Many events wait until they have doubled, or each caller in a deep chain
  // would sift them again.
  constexpr size_t Many = 256;
  const size_t Sifted =
      M.Log->SiftedFrom >= First ? M.Log->SiftedTo - M.Log->SiftedFrom : 0;
  if (Sifted > Many && All.size() - First < 2 * Sifted)
    return;
  // By object: the places of the uses that have been kept since its last
  // change.
  llvm::SmallDenseMap<Term, llvm::SmallVector<uint32_t, 4>, 16> Uses;
  size_t Kept = First;
  for (size_t At = First; At < All.size(); ++At) {
    ThreadEvent &Next = All[At];
    if (Next.Type > Kind::Unmap) {
      Uses.clear();
    } else if (auto &Earlier = Uses[M.T.root(Next.Where.Address)];
               Next.Changes || Next.Fragile || Next.By == Actor::Transfer ||
               Next.By == Actor::Unmapping) {
      Earlier.clear();
    } else {
      size_t Alike = 0;
      const auto Repeats = [&](uint32_t Place) {
        const ThreadEvent &Old = All[Place];
        if (Old.Type != Next.Type || Old.OnCopy != Next.OnCopy ||
            Old.By != Next.By || Old.Device != Next.Device ||
            Old.Place != Next.Place)
          return false;
        return ++Alike > MostParts ||
               (Old.Where == Next.Where && (!Old.Vague || Next.Vague));
      };
      if (llvm::any_of(Earlier, Repeats))
        continue;
      if (Alike == MostParts) {
        Next.Where = restOf(M.T, M.T.root(Next.Where.Address));
        Next.Vague = true;
      }
      Earlier.push_back(Kept);
    }
    All[Kept++] = Next;
  }
  All.resize(Kept);
  M.Log->SiftedFrom = First;
  M.Log->SiftedTo = Kept;
}

std::string subjectOf(const Machine &M, const ThreadEvent &Event) {
  const Step &At = Event.Source ? *Event.Source : M.stepOf(Event.Trace);
  if (const DataItem *Item = Event.OfItem ? M.itemOf(Event.Trace) : nullptr)
    return subjectOf(At, *Item);
  const auto *Access = At.Op->as<op::Access>();
  return Access ? subjectOf(At, Access->Address) : "";
}

void lock(Machine &M, Term Mutex, bool Shared) {
  if (hasThreads(M))
    M.add(M.Memory.key(Slot::Locks),
          M.record(RecordKind::Pair, single(M.T, Mutex), Shared));
}

/// To release a lock that is not held does nothing.
void unlock(Machine &M, Term Mutex) {
  GuardedList Held = M.members(Slot::Locks);
  if (Held.empty())
    return;
  llvm::erase_if(Held, [&](Guarded Lock) {
    return M.T[Lock.Value][0] == single(M.T, Mutex);
  });
  M.write(Slot::Locks, setOf(M.T, std::move(Held)));
}

/// Threads that run the same code pass the same barriers, so their counts tell
/// which of their steps lie between the same two.
void passBarrier(Machine &M, Term Object) {
  const bool OfTeam = M.read(Slot::Team) != False;
  if (!isConcurrent(M) || (!OfTeam && M.At->Op->Directive != NoDirective))
    return;
  // No other thread has the barrier that this one has made for itself.
  if (const runtime::Object *Known =
          Object == NoTerm ? nullptr : M.objectAt(Object);
      Known && Known->Declared && !Known->Declared->isGlobal() &&
      M.In.InThread && !OfTeam && Known->Thread == M.read(Slot::Thread) &&
      M.read(Slot::Running) == False)
    return;
  Terms &T = M.T;
  // OpenMP 5.2, 15.3.1: the team's tasks end before it.
  if (M.At->Op->Directive != NoDirective)
    joinTasks(M);
  const Slot Count = OfTeam ? Slot::TeamPhase : Slot::Phase;
  M.write(Count, M.record(RecordKind::Ranked,
                          T.constant(reinterpret_cast<int64_t>(M.At)),
                          T[M.read(Count)].Number + 1));
  M.bindToSite();
  logEvent(M, {.Type = Kind::Barrier, .Value = M.read(Slot::Batches)});
}

void signal(Machine &M, Term Object) {
  logEvent(M, {.Type = Kind::Signal, .Where = {single(M.T, Object)}});
}

void await(Machine &M, Term Object) {
  logEvent(M, {.Type = Kind::Await,
               .Where = {Object == NoTerm ? NoTerm : single(M.T, Object)}});
  // We do not know which job of a pool has sent the signal.
  if (isConcurrent(M) && !M.In.InTeam)
    joinTasks(M);
}

} // namespace accthreadlint::runtime
