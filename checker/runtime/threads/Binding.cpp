#include "checker/runtime/threads/Binding.h"

#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/link/Linker.h"
#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/threads/Threads.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using enum PoolRank;

PoolRank poolRank(Machine &M) {
  return static_cast<PoolRank>(M.T[M.read(Slot::PoolBinding)].Number);
}

Term unelected(Terms &T, Term Value) {
  return decide(T, Value, [&](Term Test) {
    return T[Test].has(HasElected) ? std::optional(false) : std::nullopt;
  });
}

Term noted(Machine &M) { return M.record(RecordKind::Ranked, {}); }

void raisePool(Machine &M, PoolRank Rank, Term Trace) {
  if (Rank > poolRank(M))
    M.write(Slot::PoolBinding,
            M.record(RecordKind::Ranked, Trace, static_cast<int64_t>(Rank)));
}

PoolRank rankOf(const Machine &M, Term Call, bool Indirect) {
  const auto *Op = M.stepOf(Call).Op->as<op::Call>();
  if ((Op && Op->ByName) || llvm::any_of(M.pathOf(Call), [](const Step *At) {
        return At->around(Region::Kind::Arm) != 0;
      }))
    return PerhapsAside;
  return Indirect ? PerhapsIndirectly : Perhaps;
}

bool isIndirect(const Step &Call) {
  const auto *Op = Call.Op->as<op::Call>();
  return Op && !link::isDirect(Call);
}

ThreadNote noteOf(const Machine &M, const ThreadInfo &Thread) {
  const Node &Pool = M.T[Thread.PoolBefore];
  return {.Start = Thread.Start == NoTerm ? nullptr : &M.stepOf(Thread.Start),
          .Entry = Thread.Entry,
          .OfTeam = Thread.Team != NoTerm,
          .Lent = Thread.Type != op::ThreadStart::Kind::Thread,
          .Works = Thread.Works,
          .Pool = static_cast<PoolRank>(Pool.Number),
          .PoolCall = Pool.Count == 0 || Pool[0] == NoTerm
                          ? nullptr
                          : &M.stepOf(Pool[0])};
}

/// `if (one) work(); else { choose(); work(); }`
bool isOnPurpose(Terms &T, const ThreadInfo &Thread,
                 const ProgramLog::Unbound &Work) {
  return llvm::any_of(Thread.Choices, [&](Term Known) {
    return !isSatisfiable(T, both(T, Known, Work.Known));
  });
}

} // namespace

void bindThread(Machine &M) {
  if (M.read(Slot::Binding) == Bound)
    return;
  M.restrictReplay();
  M.Log->Threads[M.read(Slot::Thread)].Choices.push_back(M.known());
  M.write(Slot::Binding, Bound);
}

void mayBindThread(Machine &M, bool Indirect) {
  Terms &T = M.T;
  if (!M.In.InTeam && poolRank(M) < Perhaps)
    raisePool(M, rankOf(M, M.here(), Indirect), M.here());
  const Term Before = M.read(Slot::Binding);
  if (!llvm::is_contained(leavesOf(T, Before), Unbound))
    return;
  M.restrictReplay();
  ThreadInfo &Thread = M.Log->Threads[M.read(Slot::Thread)];
  if (Indirect && !Thread.Task && Thread.Team == NoTerm)
    Thread.Task = M.At;
  M.write(Slot::Binding, mapLeaves(T, Before, [&](Term Leaf) {
            return Leaf == Unbound ? M.here() : Leaf;
          }));
}

void checkBinding(Machine &M) {
  Terms &T = M.T;
  const Term Binding = M.read(Slot::Binding);
  if (Binding == Bound || T.kind(Binding) == TermKind::Record ||
      M.In.InCallback)
    return;
  // A choice on any path counts, unless one thread made it for the team.
  const auto Leaves = leavesOf(T, unelected(T, Binding));
  if (llvm::is_contained(Leaves, Bound) || ordinarily(T, M.known()) == False)
    return;
  const auto *Unseen = llvm::find_if(
      Leaves, [&](Term Leaf) { return T.kind(Leaf) == TermKind::Trace; });
  M.restrictReplay();
  M.Log->UnboundWork.push_back(
      {M.read(Slot::Thread), M.here(), M.known(),
       Unseen == Leaves.end() ? nullptr : &M.stepOf(*Unseen),
       recall(M, Slot::Trusted).Trace});
  M.write(Slot::Binding, noted(M));
}

Term ofWholeTeam(Machine &M, Slot Kind) {
  M.touch(M.Memory.key(Kind));
  return given(M.T,
               unelected(M.T, M.Memory.get(M.S.Memory, M.Memory.key(Kind))),
               M.known());
}

/// OpenMP's workers keep their device from one region to the next. A larger
/// team has new ones.
WorkerState joinPool(Machine &M, Term Number, Term Size) {
  Terms &T = M.T;
  const Node &Kept = T[M.read(Slot::PoolDevice)];
  if (poolRank(M) != Chosen)
    return {};
  if (Kept.Count == 0)
    return {Bound};
  if (Size != NoTerm && Kept[2] != NoTerm &&
      T.number(Size).has_value() == T.number(Kept[2]).has_value() &&
      isPositive(T, subtract(T, Size, Kept[2])))
    return {};
  return {Bound, replace(T, Kept[0], Kept[1], Number)};
}

void leavePool(Machine &M, WorkerState Before, WorkerState After, Term Number,
               Term Size) {
  Terms &T = M.T;
  const auto Leaves = leavesOf(T, unelected(T, After.Binding));
  for (const Term Leaf : Leaves)
    if (Leaf == Bound)
      raisePool(M, Chosen, NoTerm);
    else if (T.kind(Leaf) == TermKind::Trace)
      raisePool(M, rankOf(M, Leaf, isIndirect(M.stepOf(Leaf))), Leaf);
  if (!llvm::is_contained(Leaves, Bound))
    return;
  const Node &Kept = T[M.read(Slot::PoolDevice)];
  if (Before.Binding == Bound && Kept.Count != 0)
    Size = Kept[2];
  M.write(Slot::PoolDevice,
          M.record(RecordKind::Pair,
                   {T.kind(After.Device) == TermKind::Choice ? T.symbol()
                                                             : After.Device,
                    Number, Size}));
}

void noteBindings(Machine &M) {
  ProgramLog &Log = *M.Log;
  llvm::DenseSet<Term> Told;
  for (const ProgramLog::Unbound &Work : Log.UnboundWork) {
    const ThreadInfo &Thread = Log.Threads.find(Work.Thread)->second;
    if (!isOnPurpose(M.T, Thread, Work) && Told.insert(Work.Thread).second)
      Log.Notes.Early.push_back({noteOf(M, Thread),
                                 {.Work = fromStart(M, Thread.Start, Work.Work),
                                  .Trusted = M.pathOf(Work.Trusted)},
                                 Work.Unseen});
  }
  for (const auto &[Id, Thread] : Log.Threads) {
    if (!Thread.Choices.empty())
      Log.Notes.ChoosingThreads.push_back(noteOf(M, Thread));
    if (Thread.Task && !Told.contains(Id))
      Log.Notes.Tasks.emplace_back(&M.stepOf(Thread.Start), Thread.Task);
  }
}

} // namespace accthreadlint::runtime
