#include "checker/runtime/data/Kernels.h"

#include "checker/domain/Turns.h"
#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/async/Queues.h"
#include "checker/runtime/data/Absence.h"
#include "checker/runtime/data/Freshness.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/data/KernelData.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Ownership.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

const op::Access &operationOf(const KernelAccess &Access) {
  return *Access.At->Op->as<op::Access>();
}

bool isScalar(Machine &M, Term Address) {
  const Object *Known = M.objectAt(Address);
  return Known && Known->Declared && !Known->Declared->Aggregate;
}

/// OpenACC 3.3, 2.6.4: a pointer in mapped data is the host's until it is
/// attached. Returns whether that is a fault here.
bool followsHostPointer(Machine &M, const Kernel &Code,
                        const KernelAccess &Access, const KernelAccess *Read,
                        const Presence &Target) {
  Terms &T = M.T;
  const Term Cell = given(T, Read ? Read->Address : Access.Pointer, M.local());
  if (Cell == NoTerm || T.kind(Cell) == TermKind::Choice ||
      !isUsable(T, Cell) || T.kind(Cell) == TermKind::DeviceAddress ||
      isScalar(M, Cell) || llvm::is_contained(Code.Attached, shapeOf(T, Cell)))
    return false;
  // A table that the host has filled with numbers may hold device
  // addresses.
  if (depthOf(T, Cell) == 0 &&
      llvm::any_of(leavesOf(T, load(M, Cell)), [&](Term Held) {
        return T.number(Held) || T[sourceOf(T, Held)].is(SymbolKind::Unknown);
      }))
    return false;
  const Term Record = findMapping(M, {Cell, One, One});
  if (Record == NoTerm)
    return false;
  const Mapping Parent = Mapping::of(T, Record);
  // Where a caller that we do not see holds the parent, it may have attached
  // it.
  if (Parent.Asserted || Parent.Patched || isInDoubt(M, Parent) ||
      (Parent.Assumed && M.Log->EntryMayRunAnywhere))
    return false;
  Suspicion Shallow{.Cause = Parent.Trace,
                    .What = "whether a pointer is attached"};
  Shallow.Cured = truth(T, M.read(Slot::Attachments, Cell));
  // The same pointer under another subscript is as good as attached.
  if (!T.number(offsetOf(T, Cell)) || depthOf(T, Cell) > 0)
    for (const Term Other : M.list({Footprint::Listing::Kind::Aliases,
                                    M.Memory.key(Slot::Attachments, Cell)}))
      Shallow.Cured = either(T, Shallow.Cured, truth(T, M.read(Other)));
  Shallow.Fault = negate(T, Shallow.Cured);
  if (judge(M, Shallow) == Verdict::Silent)
    return false;
  const ExprTable &Exprs = Access.At->In->exprs();
  M.Seen.ShallowCopies.push_back(
      {M.pathOf(M.here()), Access.At,
       Read ? subjectOf(*Read->At, operationOf(*Read).Address)
            : subjectOf(*Access.At,
                        Exprs.lastPointer(operationOf(Access).Address)),
       M.pathOf(Parent.Trace),
       M.pathOf(Target.Entries.empty()
                    ? NoTerm
                    : Mapping::of(T, Target.Entries[0].Value).Trace),
       lentSinceMapping(M, Cell)});
  return true;
}

void countAccess(Machine &M, const KernelAccess &Access, const Extent &Where,
                 const Presence &Table, bool Current) {
  Knowledge Known = knowledgeOf(M, Where, Table);
  if (Known == Knowledge::Decided && Table.Found != False && !Current)
    Known = Mapping::of(M.T, Table.Entries[0].Value).Assumed
                ? Knowledge::FromCaller
                : Knowledge::UnknownFreshness;
  const Step *Launch = std::exchange(M.At, Access.At);
  countUse(M, nullptr, Known);
  M.At = Launch;
}

/// \p Read is where the kernel read the pointer, if that was apart from its
/// use.
void access(Machine &M, const Kernel &Code, const KernelAccess &Access,
            const KernelAccess *Read, Term Address, Term Stream) {
  Terms &T = M.T;
  const Term Host = flattened(T, hostAddress(T, Address));
  const bool ByHost = T.kind(Address) != TermKind::DeviceAddress;
  const Term Reached = withinGuard(T, Host, both(T, Access.Guard, M.Guard));
  MemoryUse Running{.Where = sweptBy(T, Reached, Access.Bytes),
                    .Writes = Access.Writes,
                    .By = Actor::Kernel,
                    .Stream = Stream,
                    .Partial = Access.Partial,
                    .Atomic =
                        operationOf(Access).Atomic && Access.Guard == True,
                    .Source = Access.At,
                    .Written = operationOf(Access).Address};
  const MemoryKind Memory = kindOf(M, Address);
  const bool InPlace =
      ByHost && (Memory == MemoryKind::Device || isShared(M, Address) ||
                 reachOf(M, Address) == DeviceReach::DevicePointer);
  const Presence Table = InPlace ? Presence() : presenceOf(M, Running.Where);
  // OpenACC 3.3, 2.6.2: a scalar in no clause is passed by value.
  if (isScalar(M, Host) && Table.Entries.empty())
    return Access.Writes ? forgetNumbers(M, Host) : void();
  const bool Reachable = InPlace || !ByHost || Memory == MemoryKind::Pinned ||
                         Memory == MemoryKind::Managed ||
                         reachOf(M, Address) != DeviceReach::None;
  if (!Reachable && followsHostPointer(M, Code, Access, Read, Table))
    return;
  if (Memory == MemoryKind::Device)
    checkOwner(M, {Address, Running.Written}, Access.At);
  Running.OnCopy = !InPlace;
  use(M, Running);
  if (InPlace && Access.Writes && isLost(M, Address) && !isShared(M, Address))
    loseSight(M);
  if (InPlace)
    return Access.Writes ? forgetNumbers(M, Host) : void();
  // Only NVHPC works out which part of a pointer's target a kernel needs.
  if (!Reachable && isBuiltByGcc(M.build()) && !isScalar(M, Host) &&
      !llvm::is_contained(Code.Copied, T.root(Host)) && isOfRun(M, Host))
    M.under(uniformGuard(M, Code, Access), [&] {
      // Nor does GCC look up a pointer that no clause names.
      requirePresence(M, Running.Where,
                      Access.ByValue ? Presence{.Complete = true} : Table,
                      {.Type = Access.ByValue && Table.Found != False
                                   ? AbsentData::Kind::UnnamedPointer
                                   : AbsentData::Kind::Pointer,
                       .Source = Access.At,
                       .Written = Running.Written});
    });
  countAccess(M, Access, Running.Where, Table,
              touchCopy(M, Code, Access, Host, Table));
  // OpenACC 3.3, 2.6.2: an aggregate in no clause is treated as in `copy`.
  // NVHPC does the same for what a pointer leads to.
  if (!Table.Complete || Table.Found != False)
    return;
  Running.OnCopy = false;
  Running.By = Actor::Transfer;
  Running.Implicit = true;
  if (Stream != NoTerm && Access.Pointer == NoTerm)
    use(M, Running);
  if (Access.Writes)
    forgetNumbers(M, Host);
}

} // namespace

bool isOfKernel(Machine &M, Term Address) {
  const Object *Known = M.objectAt(Address);
  return Known && Known->InKernel;
}

void runKernel(Machine &M, const Kernel &Code, Term Stream) {
  Terms &T = M.T;
  // By the object that a member points to, the access that read that member.
  llvm::SmallDenseMap<Term, const KernelAccess *, 8> Reads;
  for (const KernelAccess &Access : Code.Accesses)
    M.split(Access.Address, [&](Term Address) {
      if (!isUsable(T, Address) || isOfKernel(M, Address) ||
          llvm::is_contained(Code.Private, T.root(Address)))
        return;
      // To set a pointer on the device is to attach it.
      if (Access.SetsPointer || Access.Unseen) {
        noteUnknownWrite(M, Address, /*InKernel=*/true);
        return Access.Unseen ? void()
                             : doubtAttachments(M, hostAddress(T, Address));
      }
      access(M, Code, Access,
             Access.Derived ? Reads.lookup(T.root(Address)) : nullptr, Address,
             Stream);
      if (!Access.Writes && T.kind(Address) == TermKind::Field &&
          T.number(Access.Bytes) == sizeof(void *))
        Reads[T.root(load(M, Address))] = &Access;
    });
}

void runForeignKernel(Machine &M, const Kernel &Code) {
  for (const KernelAccess &Access : Code.Accesses) {
    if (Access.Internal)
      continue;
    forgetFreshness(M, Access.Address);
    if (Access.Writes)
      forgetNumbers(M, Access.Address);
  }
}

} // namespace accthreadlint::runtime
