// Collects what the threads of a kernel share, and has it searched for races.
#include "checker/domain/Substitution.h"
#include "checker/engine/Executor.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::engine {
namespace {

/// The shapes whose contents a thread may find changed by another. A scalar
/// that is only set is taken to be each thread's own.
llvm::DenseSet<Term> changedBy(Machine &M, const Kernel &Code) {
  llvm::DenseSet<Term> Shapes;
  for (const KernelAccess &Access : Code.Accesses) {
    if (Access.Internal || (!Access.Writes && !Access.Unseen))
      continue;
    const auto *Op = Access.At->Op->as<op::Access>();
    for (const Term Leaf : leavesOf(M.T, Access.Address))
      if (const Object *Known = M.objectAt(Leaf);
          !Known || !Known->Declared || Known->Declared->Aggregate || !Op ||
          Op->Combines != Combiner::None)
        Shapes.insert(shapeOf(M.T, hostAddress(M.T, Leaf)));
  }
  return Shapes;
}

} // namespace

llvm::SmallVector<Term, 4>
Executor::placesOf(llvm::ArrayRef<PrivateCopy> Copies) {
  llvm::SmallVector<Term, 4> Places;
  for (const PrivateCopy &Copy : Copies) {
    const link::Local *Own = F->Code->local(Copy.Memory);
    Places.push_back(
        Own && !Own->InMemory
            ? placeOfScalar(
                  M, F->Code->unit().Variables[F->Code->Variables[Own->Slot]])
            : place(Copy.Memory));
  }
  return Places;
}

/// The machine is at the head of the loop.
Term Executor::nestOfTurn(const Counting &Count, Term Number) {
  if (!M.In.InKernel)
    return NoTerm;
  const auto Copies = placesOf(M.At->Op->as<op::LoopHead>()->Copies);
  return nestOfLoop(M, F->Nest,
                    {.At = M.At,
                     .Number = Number,
                     .First = Count.First,
                     .Stride = Count.Step,
                     .LastTurn = Count.LastTurn,
                     .Start = T.symbol(),
                     .Copies = Copies});
}

void Executor::addInternalAccess(const op::Access &Op, Term Address) {
  Launched->Accesses.push_back(
      {.Address = Address,
       .At = M.At,
       .Stored = optional(Op.Stored),
       .Guard = M.known() == KnownAtLaunch ? True : bounded(T, M.S.Path),
       .Nest = F->Nest,
       .Writes = Op.Writes,
       .Internal = true});
}

/// The kernel's own memory matters only in a loop that does not declare it.
void Executor::noteOwnAccess(const op::Access &Op, Term Address) {
  const Variable *Declared = M.objectAt(Address)->Declared;
  if (F->DirectedLoop != 0 && Declared &&
      (F->Kernel == 0 || Declared->Region < F->DirectedLoop))
    addInternalAccess(Op, Address);
}

void Executor::run(const op::ScalarAccess &Op) {
  if (M.In.InKernel)
    addInternalAccess(
        Op.How,
        placeOfScalar(
            M,
            F->Code->unit().Variables[F->Code->exprs()[Op.Variable].Number]));
}

/// Whether a thread may find something other than \p Value at \p Address. What
/// the host has put in an array is no sure guide to a subscript.
bool Executor::isUnsteady(Term Address, Term Value) {
  if (isOfKernel(M, Address))
    return false;
  if (llvm::any_of(leavesOf(T, Address), [&](Term Leaf) {
        return Changing->contains(shapeOf(T, hostAddress(T, Leaf)));
      }))
    return true;
  const auto Varies = [&](Term Part) {
    return T[Part].has(HasSweep) || T[Part].Newest >= Launched->FirstMade;
  };
  return Varies(Address) && llvm::any_of(leavesOf(T, Value), [&](Term Leaf) {
           return !Varies(Leaf) || (T.kind(Leaf) != TermKind::Initial &&
                                    !isKnownAddress(T, hostAddress(T, Leaf)));
         });
}

/// The accesses of \p Code come from a run in which memory kept the host's
/// values. What they suggest is confirmed by one in which it does not.
void Executor::checkSharing(uint32_t Index, const State &Launching,
                            Kernel &Code) {
  const op::Launch &Op = *M.At->Op->as<op::Launch>();
  const llvm::SaveAndRestore After(M.S, Launching);
  RaceEffort &Effort = Efforts[M.At];
  const uint64_t StepsBefore = Collisions.steps();
  const uint64_t Operations = T.operations();
  Collisions.allow(MostRaceSteps - std::min(Effort.Steps, MostRaceSteps));
  const auto Examine = [&](Kernel &Run) {
    Run.Copies = placesOf(Op.Copies);
    Run.Gangs = optional(Op.Gangs);
    Run.Workers = optional(Op.Workers);
    Run.Lanes = optional(Op.Lanes);
    const Sharing Threads(M, Run);
    SharingFaults Faults;
    findRaces(M, Threads, Collisions, How.Taken.Replay ? &Fruitless : nullptr,
              Faults);
    findLostValues(M, Threads, Faults);
    return Faults;
  };
  bool Unfinished = Effort.Steps >= MostRaceSteps ||
                    Effort.Confirmations == MostConfirmations;
  SharingFaults Faults = Unfinished ? SharingFaults() : Examine(Code);
  if (!Faults.empty()) {
    M.restrictReplay();
    ++Effort.Confirmations;
    const llvm::DenseSet<Term> Changed = changedBy(M, Code);
    const llvm::SaveAndRestore Careful(Changing, &Changed);
    const llvm::SaveAndRestore<Surveyor *> Alone(Watch, nullptr);
    Kernel Again;
    collectAccesses(Index, Again);
    M.S = Launching;
    Faults = Examine(Again);
  }
  Unfinished |= Collisions.isExhausted();
  Effort.Steps += Collisions.steps() - StepsBefore;
  Effort.Faulty |= !Faults.empty();
  // The search has a limit of its own, and takes nothing from the run's.
  OperationsBefore += T.operations() - Operations;
  for (auto &[Shape, Race] : Faults.Races)
    M.Seen.KernelRaces.push_back(std::move(Race));
  for (auto &[Shape, Lost] : Faults.Lost)
    M.Seen.LostScalars.push_back(std::move(Lost));
  for (const Step *Write : Faults.Undecided)
    M.Seen.Doubts.try_emplace(Write, "whether two iterations use one element");
  if (Unfinished && !Effort.Faulty)
    M.Seen.Doubts.try_emplace(M.At, "whether the threads of this kernel race");
  llvm::erase_if(Code.Accesses, std::mem_fn(&KernelAccess::Internal));
}

} // namespace accthreadlint::engine
