#include "checker/runtime/memory/Lifetimes.h"

#include "checker/domain/Polynomial.h"
#include "checker/domain/Turns.h"
#include "checker/runtime/NvtxStack.h"
#include "checker/runtime/async/Queues.h"
#include "checker/runtime/data/Freshness.h"
#include "checker/runtime/data/Reads.h"
#include "checker/runtime/data/Shutdown.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/data/StaleMappings.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/memory/Releases.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Events.h"
#include "checker/runtime/threads/Ownership.h"

#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::runtime {
namespace {

void die(Machine &M, Term Root) {
  const Term Trace = M.cause();
  if (Object *Known = M.objectAt(Root))
    Known->Died = Trace;
  M.write(Slot::Life, Root, Trace);
}

} // namespace

Term allocate(Machine &M, const op::Allocate &Op, Term Bytes) {
  MemoryKind Kind = Op.Memory;
  // libgomp's host device allocates with malloc.
  if (Kind == MemoryKind::Device && runsOnHost(M))
    Kind = MemoryKind::Unknown;
  if (Kind == MemoryKind::Device)
    takeDeviceResource(M);
  const Term Address = M.makeObject({.Memory = Kind,
                                     .Bytes = Bytes,
                                     .Made = M.cause(),
                                     .Thread = M.read(Slot::Thread),
                                     .InKernel = M.In.InKernel,
                                     .Cuda = Op.Cuda},
                                    /*Allocated=*/true);
  M.Memory.set(M.S.Memory, M.Memory.key(Slot::Life, Address), True);
  ++M.Lives;
  markObject(M.T, Address, Plain, Kind == MemoryKind::Host);
  if (Kind == MemoryKind::Device || Kind == MemoryKind::Handle)
    noteOwner(M, Address);
  if (Op.Zeroed)
    M.write(Slot::FillArray, Address, Zero);
  return Address;
}

void release(Machine &M, const op::Free &Op, Term Address) {
  Terms &T = M.T;
  if (M.In.InKernel)
    return;
  ++M.Lives;
  if (Op.Memory == MemoryKind::Host)
    checkHostUse(M, {Address, Op.Address}, PointerMisuse::Kind::HostFree);
  checkRelease(M, Op, Address);
  if (Op.Memory == MemoryKind::Device)
    checkDestroyed(M, {Address, Op.Address});
  // OpenACC 3.3, 3.2.17: it frees on the current device. `cudaFree` finds any.
  if (Op.Memory == MemoryKind::Device && !Op.Cuda)
    checkOwner(M, {Address, Op.Address});
  M.split(Address, [&](Term Leaf) {
    if (!isUsable(T, Leaf) || T.kind(Leaf) == TermKind::DeviceAddress)
      return;
    // A pointer that we have lost track of may not be at an object's start.
    const Term Root = T.root(Leaf);
    if (Op.Memory != MemoryKind::Device) {
      if (Op.Memory == MemoryKind::Host)
        use(M,
            {.Where = restOf(T, Root), .Writes = true, .Written = Op.Address});
      releaseMappings(M, Root, Op.Address);
      attributesDie(M, Root);
    }
    die(M, Root);
  });
}

void grow(Machine &M, const op::Grow &Op, Term Cell, Term Bytes, Term Excess) {
  Terms &T = M.T;
  const Term Old = load(M, Cell);
  const auto Resize = [&] {
    for (const Term Leaf : leavesOf(T, Old))
      if (M.objectAt(Leaf))
        M.write(Slot::Resized, T.root(Leaf), True);
  };
  if (Op.Appends && !isWatched(M, Old))
    return Resize();
  Excess = single(T, Excess);
  if (isPositive(T, subtract(T, One, Excess)) && T.number(Excess))
    return;
  // Where we cannot tell whether they move, the elements stay, in doubt.
  const Term Moves =
      isPositive(T, Excess) && !T[Excess].is(SymbolKind::Unknown)
          ? True
          : where(T, Old, [](Term Leaf) { return Leaf == Zero; });
  M.under(negate(T, Moves), [&] {
    Resize();
    for (const Term Leaf : leavesOf(T, Old))
      doubtMappings(M, Leaf);
  });
  M.under(Moves, [&] {
    const Term New = allocate(M, {.Memory = Op.Memory}, Bytes);
    copyContents(M, New, Old, /*Elements=*/true);
    release(M, {Op.Target, MemoryKind::Host}, Old);
    expose(T, New);
    store(M, Cell, New, /*Pointer=*/true);
  });
}

void beginScope(Machine &M, Term Variable) {
  const bool Again = M.read(Slot::Life, Variable) != True;
  M.write(Slot::Life, Variable, True);
  if (!Again)
    return;
  forgetContents(M, Variable, /*Elements=*/true);
  forgetFreshness(M, Variable);
}

void endScope(Machine &M, Term Variable) {
  if (M.In.InKernel)
    return;
  use(M, {.Where = restOf(M.T, Variable),
          .Writes = true,
          .Ends = true,
          .Written = M.At->Op->as<op::ScopeEnd>()->Address});
  releaseMappings(M, Variable, NoExpr);
  attributesDie(M, Variable);
  if (M.objectAt(Variable)->Declared->Aggregate)
    die(M, Variable);
}

bool isWatched(Machine &M, Term Address) {
  return llvm::any_of(leavesOf(M.T, Address), [&](Term Leaf) {
    const Term Root = M.T.root(Leaf);
    return isUsable(M.T, Root) &&
           (hasCopies(M, Root) || (M.read(Slot::Batches) != False &&
                                   M.read(Slot::Work, Root) != False));
  });
}

void accessOnHost(Machine &M, const op::Access &Op, Contact Form) {
  Terms &T = M.T;
  const bool Queued = M.read(Slot::Batches) != False || isConcurrent(M);
  M.split(Form.Address, [&](Term Leaf) {
    const bool OnCopy = T.kind(Leaf) == TermKind::DeviceAddress;
    const Term Host = flattened(T, hostAddress(T, Leaf));
    if (!isUsable(T, Host))
      return;
    // A transfer reads the same whether or not this comes first.
    const bool Changes =
        Op.Writes && (Form.Stored == NoTerm || Form.Stored != load(M, Leaf));
    Contact Made = Form;
    Made.Address = Host;
    Made.Side = OnCopy ? Copy::Device : Copy::Host;
    Made.Somewhere |= isSelected(T, Host, M.Guard);
    const Term Reached = withinGuard(T, Host, M.local());
    if (!Op.Writes)
      Made.Address = Reached;
    if (Queued)
      use(M, {.Where = Form.Bytes == NoTerm
                           ? Extent{Reached, One, T.apply(Builtin::Unbounded)}
                           : sweptBy(T, Reached, Form.Bytes),
              .OnCopy = OnCopy,
              .Writes = Changes,
              .Partial = Made.Somewhere,
              .Written = Op.Address});
    if (!hasCopies(M, T.root(Host)))
      return;
    // A row that only one turn is at stands for those of the others.
    const llvm::SaveAndRestore Any(M.Guard, forSome(T, M.Guard, [&](Term Test) {
                                     return T[Test].has(HasSweep);
                                   }));
    if (Op.Writes)
      noteWrite(M, Made);
    else if (!Op.Pointer)
      checkHostRead(M, Made);
  });
}

} // namespace accthreadlint::runtime
