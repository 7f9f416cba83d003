#include "checker/runtime/data/DataActions.h"

#include "checker/domain/Polynomial.h"
#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/async/Queues.h"
#include "checker/runtime/data/Absence.h"
#include "checker/runtime/data/Bounds.h"
#include "checker/runtime/data/Freshness.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/data/Shutdown.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/data/StaleMappings.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Events.h"
#include "checker/runtime/threads/Threads.h"

namespace accthreadlint::runtime {
namespace {

/// NVHPC and PGI read `a[n]` in a clause as `a[0:n]`. In a loop or a thread, a
/// subscript that a counter gives is more likely to mean one element.
bool mayBeLength(Machine &M, const DataItem &Item, Term Address) {
  if (!Item.Subscripted || isBuiltByGcc(M.build()))
    return false;
  // The first turns have their counters as numbers.
  constexpr int64_t FirstElementsBytes = 32;
  const Object *Known = M.objectAt(Address);
  const Term Offset = offsetOf(M.T, Address);
  const bool Counted =
      M.T[Offset].has(HasTurn | HasSweep | HasEvery) ||
      M.T.number(Offset).value_or(INT64_MAX) < FirstElementsBytes;
  return !(M.In.InLoop || M.In.InThread || M.In.InTeam) || !Counted ||
         (Known && Known->Bytes == Offset);
}

/// Runs \p Body on each extent that \p Data may be, and that is not shared.
void forEachExtent(Machine &M, const Section &Data,
                   llvm::function_ref<void(const Extent &)> Body) {
  Terms &T = M.T;
  M.split(Data.Address, [&](Term Address) {
    // OpenACC 3.3, glossary: a null pointer is present, with no bytes.
    if (!isUsable(T, Address) || Data.Bytes == Zero)
      return;
    if (isShared(M, Address))
      return countUse(M, Data.Item, Knowledge::Decided);
    Address = flattened(T, hostAddress(T, Address));
    Extent Where =
        Data.Bytes == NoTerm
            ? restOf(T, Address)
            : sectionOf(Address, single(T, given(T, Data.Bytes, M.local())));
    if (mayBeLength(M, *Data.Item, Address))
      Where = restOf(T, baseOf(T, Address));
    if (Where.Bytes != Zero && !checkDestroyed(M, Data, Where))
      Body(Where);
  });
}

/// Data that we did not expect at a lost address may be any exposed object.
void noteStranger(Machine &M, const Extent &Where, const Presence &Table) {
  if (Table.Entries.empty() && isLost(M, Where.Address))
    loseSight(M);
}

/// For a clause that would copy, if the counts let it.
void noteIdle(Machine &M, const Section &Data, const Extent &Where) {
  if (Data.Item->Clause != ClauseKind::Reduction && !Data.Item->Implicit)
    remember(M, Slot::Idle, Where.Address, M.here(Data.Number));
}

/// The host's side of a synchronous transfer.
void useHost(Machine &M, const Section &Data, const Extent &Where,
             bool Writes) {
  use(M, {.Where = Where,
          .Writes = Writes,
          .By = Actor::Transfer,
          .Follows = true,
          .Item = Data.Item});
}

/// For the threads that may use the same table.
void logCount(Machine &M, const Section &Data, const Extent &Where,
              const Presence &Table, ThreadEvent::Kind Type, bool Changes,
              bool Fragile) {
  if (!isConcurrent(M))
    return;
  // No other thread has what this one has made for itself.
  const Object *Known = M.objectAt(Where.Address);
  const bool Own =
      Known && ((M.In.InThread && Known->Thread == M.read(Slot::Thread)) ||
                (M.In.InTeam && objectOf(M.T, Where.Address) > M.Log->Team));
  logEvent(M,
           {.Type = Type,
            .Where = Where,
            .OnCopy = true,
            .Changes = Changes,
            .Fragile = Fragile && !Own && (M.In.InThread || M.In.InTeam),
            .Value = Table.Found == False ? False : True},
           Data.Item);
}

/// With \p Unmaps, the device's copy is gone afterwards.
void transfer(Machine &M, const Section &Data, const Extent &Where,
              std::optional<Copy> To, Term Stream, bool Unmaps) {
  MemoryUse Moving{.Where = Where,
                   .OnCopy = true,
                   .Writes = Unmaps || To == Copy::Device,
                   .By = Unmaps ? Actor::Unmapping : Actor::Transfer,
                   .Stream = Stream,
                   .Item = Data.Item};
  if (To || Unmaps)
    use(M, Moving);
  if (!To)
    return;
  Moving.Follows = Stream == NoTerm;
  Moving.OnCopy = false;
  Moving.Writes = To == Copy::Host;
  Moving.By = Actor::Transfer;
  use(M, Moving);
}

/// The attach and detach actions (2.7.2), which need the pointer to be present.
void countAttachment(Machine &M, Term Holder, int64_t Change, bool Finalize) {
  if (Holder == NoTerm)
    return;
  Terms &T = M.T;
  M.split(Holder, [&](Term Cell) {
    if (!isUsable(T, Cell) ||
        presenceOf(M, {hostAddress(T, Cell), One, One}).Entries.empty())
      return;
    if (Change > 0)
      noteAttachment(M, hostAddress(T, Cell));
    const Term Key = M.Memory.key(Slot::Attachments, hostAddress(T, Cell));
    M.write(Key, mapLeaves(T, M.read(Key), [&](Term Count) {
              const int64_t Now = T.number(Count).value_or(1) + Change;
              return Finalize ? Zero : T.constant(std::max<int64_t>(Now, 0));
            }));
  });
}

/// The specification gives the data routines no attach action. NVHPC performs
/// one.
bool attaches(const Machine &M, const DataItem &Item) {
  if (Item.Clause == ClauseKind::Attach || Item.Clause == ClauseKind::Detach)
    return true;
  return Item.Clause != ClauseKind::DevicePointer &&
         (M.At->Op->Directive != NoDirective || !isBuiltByGcc(M.build()));
}

void count(Mapping &Entry, Lifetime Holds) {
  uint16_t &Counter =
      Holds == Lifetime::Dynamic ? Entry.Dynamic : Entry.Structured;
  Counter += Counter < INT16_MAX ? 1 : 0;
}

/// Whether \p Entry is still held after one exit.
bool outlives(const Mapping &Entry, Lifetime Holds, bool Finalize) {
  if (Holds != Lifetime::Dynamic)
    return Entry.Structured > 1 || Entry.Dynamic > 0;
  return Entry.Structured > 0 || (Entry.Dynamic > 1 && !Finalize);
}

/// The same as presenceOf, but the rows of one table are apart, also where they
/// lie in one block and we cannot tell how far.
Presence presenceOnEntry(Machine &M, const Section &Data, const Extent &Where) {
  Presence Table = presenceOf(M, Where);
  if (Data.Item->Rows.empty() || Table.Entries.empty())
    return Table;
  const bool OfOtherRows = llvm::all_of(Table.Entries, [&](Guarded Member) {
    const Mapping Entry = Mapping::of(M.T, Member.Value);
    return Entry.Trace == M.here(Data.Number) &&
           Entry.Where.Bytes == Where.Bytes &&
           !overlaps(M.T, Entry.Where, Where);
  });
  return OfOtherRows ? Presence{.Complete = Table.Complete} : Table;
}

/// The create and copyin actions.
void create(Machine &M, const Section &Data, const Extent &Where,
            Lifetime Holds, Term Stream, bool InSight) {
  const DataItem &Item = *Data.Item;
  const bool Asserts = !makesPresent(Item.Clause);
  const bool Bare =
      Item.Shape == DataItem::Form::Pointer && Data.Bytes == NoTerm && !Asserts;
  Mapping Made{.Where = Where,
               .Trace = M.cause(Data.Number),
               .Era = M.read(Slot::Era),

               .Assumed = !isOfRun(M, Where.Address),
               .Asserted = Asserts,
               // It may map the pointer or its target; either is no fault.
               .Doubtful = Bare,
               .Bare = Bare};
  count(Made, Holds);
  const bool Copies = copiesIn(Item.Clause);
  Filling With = Copies ? Filling::Copied : Filling::Nothing;
  if (Item.Modifier.ref() == "zero")
    With = Filling::Zeros;
  // A global that is declared starts with its initial value on both sides.
  if (Holds == Lifetime::Program)
    With = Filling::Copied;
  // Kernels use device memory in place, whatever a clause says of it.
  if (!InSight || Asserts || Bare || Item.Adopts ||
      kindOf(M, Where.Address) == MemoryKind::Device)
    With = Filling::Unknown;
  const auto Add = [&](Term Device) {
    Made.Device = Device;
    addMapping(M, Made);
    // What a caller holds keeps the claims that it has.
    if (!Asserts || !Made.Assumed)
      noteCreation(M, Made, With);
  };
  if (Holds == Lifetime::Program)
    Add(NoTerm);
  else
    M.split(M.read(Slot::Device), Add);
  if (Copies && (Stream != NoTerm || Holds == Lifetime::Dynamic))
    transfer(M, Data, Where, Copy::Device, Stream, /*Unmaps=*/false);
  else if (Copies)
    useHost(M, Data, Where, /*Writes=*/false);
}

/// The copyout and delete actions, once both counts are zero.
void remove(Machine &M, const Section &Data, const Extent &Where,
            const Mapping *Entry, Term Stream) {
  const bool Copies = copiesOut(Data.Item->Clause);
  const bool Asserted = Entry && Entry->Asserted;
  // A synchronous kernel has been ordered after what its data waited for.
  // A region that ends without a copy moves nothing that the host could miss.
  const auto *Exit = M.At->Op->as<op::ExitData>();
  if (!Asserted && (Stream != NoTerm ||
                    (Exit && (Copies || Exit->Holds == Lifetime::Dynamic))))
    transfer(M, Data, Where, Copies ? std::optional(Copy::Host) : std::nullopt,
             Stream, /*Unmaps=*/!M.At->Op->is<op::Launch>());
  else if (Copies && !Asserted)
    useHost(M, Data, Where, /*Writes=*/true);
  // If a caller holds it too, nothing may move.
  if (Copies && (!Entry || Entry->Assumed))
    forgetFreshness(M, Where.Address);
  if (Copies)
    noteTransfer(M, Where, Copy::Host, M.cause(Data.Number));
  if (Entry && !Asserted)
    noteRemoval(M, Entry->Where);
}

void countItem(Machine &M, const Section &Data, const Extent &Where,
               const Presence &Table) {
  countUse(M, Data.Item, knowledgeOf(M, Where, Table));
}

/// Checks \p Data, which must be present, and counts its use.
void require(Machine &M, const Section &Data, const Extent &Where,
             const Presence &Table, AbsentData::Kind Need) {
  countItem(M, Data, Where, Table);
  logEvent(M, {.Type = ThreadEvent::Kind::Need, .Where = Where, .OnCopy = true},
           Data.Item);
  if (!checkEntry(M, Data, Where, Table))
    requirePresence(M, Where, Table, {Need, Data.Item});
}

/// libgomp attaches a member as it maps it, and needs its record for that.
void requireParent(Machine &M, const Section &Data, Lifetime Holds) {
  const Terms &T = M.T;
  const DataItem &Item = *Data.Item;
  const bool Attaches = Item.Clause == ClauseKind::Attach;
  if (Data.Holder == NoTerm || !isBuiltByGcc(M.build()) ||
      (!Attaches && (Holds != Lifetime::Dynamic || !Item.Rows.empty() ||
                     M.At->Op->Directive == NoDirective ||
                     Item.Shape != DataItem::Form::Section)))
    return;
  M.split(Data.Holder, [&](Term Cell) {
    const Extent Pointer{hostAddress(T, Cell), One, One};
    if (isUsable(T, Cell) && !isShared(M, Cell) && isOfRun(M, Cell) &&
        depthOf(T, Cell) > 0)
      requirePresence(M, Pointer, presenceOf(M, Pointer),
                      {AbsentData::Kind::Parent, &Item});
  });
}

/// Some runtimes take a table's bare name for its rows too.
void doubtRows(Machine &M, const Extent &Table) {
  for (const Term Reached : reachableFrom(M, Table.Address))
    if (Reached != M.T.root(Table.Address))
      doubtMappings(M, Reached);
  // The rows of a table that we did not see filled are known only by their
  // keys.
  for (const Term Key :
       M.list({Footprint::Listing::Kind::Array, Table.Address}))
    if (M.Memory.slotOf(Key) == Slot::Attachments)
      for (const Term Leaf : leavesOf(M.T, load(M, M.Memory.addressOf(Key))))
        doubtMappings(M, Leaf);
}

} // namespace

void enterData(Machine &M, const Section &Data, Lifetime Holds, Term Stream) {
  const ClauseKind Clause = Data.Item->Clause;
  // A `declare` at file scope is about the values that the pointer gets later.
  if (Clause == ClauseKind::DevicePointer)
    return Holds == Lifetime::Program ? void() : assertPresent(M, Data);
  if (Clause == ClauseKind::Present)
    assertPresent(M, Data);
  if (makesPresent(Clause) || Clause == ClauseKind::Attach)
    requireParent(M, Data, Holds);
  const bool Counts = makesPresent(Clause) || Clause == ClauseKind::Present ||
                      Clause == ClauseKind::NoCreate;
  if (makesPresent(Clause) && Holds != Lifetime::Program)
    takeDeviceResource(M);
  if (Counts)
    forEachExtent(M, Data, [&](const Extent &Where) {
      const Presence Table = presenceOnEntry(M, Data, Where);
      if (makesPresent(Clause)) {
        noteStranger(M, Where, Table);
        if (!checkAllocation(M, Data, Where))
          checkEntry(M, Data, Where, Table);
      }
      if (copiesIn(Clause) && !Table.Entries.empty())
        noteIdle(M, Data, Where);
      if (makesPresent(Clause))
        logCount(M, Data, Where, Table, ThreadEvent::Kind::Map,
                 llvm::all_of(Table.Entries,
                              [&](Guarded Member) {
                                return Mapping::of(M.T, Member.Value).Asserted;
                              }),
                 Holds == Lifetime::Dynamic ||
                     (copiesOut(Clause) && Clause != ClauseKind::Reduction));
      // The present increment action.
      for (const auto &[Record, Guard] : Table.Entries)
        M.under(Guard, [&] {
          Mapping Entry = Mapping::of(M.T, Record);
          count(Entry, Holds);
          replaceMapping(M, Record, Entry);
        });
      if (Clause != ClauseKind::NoCreate &&
          (Clause != ClauseKind::Present ||
           kindOf(M, Where.Address) != MemoryKind::Device))
        M.under(negate(M.T, Table.Found), [&] {
          create(M, Data, Where, Holds, Stream, isInSight(M, Where.Address));
        });
    });
}

void attach(Machine &M, const Section &Data) {
  if (attaches(M, *Data.Item))
    countAttachment(M, Data.Holder, 1, /*Finalize=*/false);
}

void exitData(Machine &M, const Section &Data, Lifetime Holds, Term Stream,
              bool Finalize) {
  Terms &T = M.T;
  const ClauseKind Clause = Data.Item->Clause;
  if (Clause == ClauseKind::DevicePointer)
    return;
  if (attaches(M, *Data.Item))
    countAttachment(M, Data.Holder, -1, Finalize);
  if (Clause == ClauseKind::Attach || Clause == ClauseKind::Detach)
    return;
  const bool Dynamic = Holds == Lifetime::Dynamic;
  forEachExtent(M, Data, [&](const Extent &Where) {
    const Presence Table = presenceOf(M, Where);
    if (Dynamic) {
      checkUnmapping(M, Where, Table, *Data.Item);
      if (Table.Found != True &&
          presumptionOf(M, Where.Address) == Presumption::Mapped)
        M.write(Slot::Presumed, T.root(Where.Address), False);
      if (Data.Item->Shape == DataItem::Form::Pointer)
        doubtRows(M, Where);
    }
    if (Dynamic || makesPresent(Clause))
      logCount(M, Data, Where, Table, ThreadEvent::Kind::Unmap,
               Table.Entries.empty()
                   ? !Table.Complete
                   : llvm::none_of(Table.Entries,
                                   [&](Guarded Member) {
                                     return outlives(
                                         Mapping::of(T, Member.Value), Holds,
                                         Finalize);
                                   }),
               Dynamic);
    // Only libgomp minds the length of what is deleted.
    if (Dynamic && (copiesOut(Clause) || isBuiltByGcc(M.build())))
      checkEntry(M, Data, Where, Table);
    if (copiesOut(Clause)) {
      noteStranger(M, Where, Table);

      if (llvm::all_of(Table.Entries, [&](Guarded Member) {
            return outlives(Mapping::of(T, Member.Value), Holds, Finalize);
          }))
        noteIdle(M, Data, Where);
      // Out of our sight, the counts may be others.
      if (!isInSight(M, Where.Address) && Table.Complete)
        forgetFreshness(M, Where.Address);
    }
    // The present decrement action. It does nothing to a counter that is zero.
    for (const auto &[Record, Guard] : Table.Entries)
      M.under(Guard, [&] {
        Mapping Entry = Mapping::of(T, Record);
        uint16_t &Counter = Dynamic ? Entry.Dynamic : Entry.Structured;
        if (Counter == 0)
          return;
        Counter = Finalize ? 0 : Counter - 1;
        if (!Entry.isLive()) {
          remove(M, Data, Where, &Entry, Stream);
          Entry.Trace = M.cause(Data.Number);
        }
        replaceMapping(M, Record, Entry);
      });
    // An exit of absent data does nothing (2.7.11), but a caller may hold it.
    if (Dynamic && !Table.Complete)
      M.under(negate(T, Table.Found), [&] {
        remove(M, Data, Where, nullptr, Stream);
        if (T[sourceOf(T, Where.Address)].is(SymbolKind::Unknown) &&
            Table.Found == False) {
          M.Seen.Doubts.try_emplace(M.At, "which data this unmaps");
          doubtAllMappings(M);
        }
      });
  });
}

/// OpenACC 3.3, 2.14.4.
void update(Machine &M, const Section &Data, Term Stream) {
  const Copy To =
      Data.Item->Clause == ClauseKind::ToHost ? Copy::Host : Copy::Device;
  const auto *Directive = M.At->Op->as<op::Update>();
  forEachExtent(M, Data, [&](const Extent &Where) {
    const Presence Table = presenceOf(M, Where);
    noteStranger(M, Where, Table);
    checkAllocation(M, Data, Where);
    if (Directive->IfPresent)
      countItem(M, Data, Where, Table);
    else
      require(M, Data, Where, Table, AbsentData::Kind::Update);
    M.under(Directive->IfPresent && Table.Complete ? Table.Found : True, [&] {
      transfer(M, Data, Where, To, Stream, /*Unmaps=*/false);
      noteTransfer(M, Where, To, M.cause(Data.Number));
    });
  });
}

void assertPresent(Machine &M, const Section &Data) {
  const DataItem &Item = *Data.Item;
  if (Item.Clause == ClauseKind::DevicePointer) {
    // OpenACC 3.3, 2.7.4: the address is used as it is.
    checkDeviceOperand(M, {Data.Address, Item.Address, &Item}, false);
    checkDestroyed(M, {Data.Address, Item.Address});
    return setReach(M, Data.Address, DeviceReach::DevicePointer);
  }
  if (Item.Clause == ClauseKind::FirstPrivate)
    forEachExtent(
        M, Data, [&](const Extent &Where) { checkAllocation(M, Data, Where); });
  if (Item.Clause != ClauseKind::Present)
    return;
  checkPresent(M, {Data.Address, Item.Address, &Item});
  // A member is not present if its object is in device memory.
  if (Data.Holder != NoTerm)
    checkPresent(M, {Data.Holder, Item.Holder, &Item});
  forEachExtent(M, Data, [&](const Extent &Where) {
    require(M, Data, Where, presenceOf(M, Where), AbsentData::Kind::Present);
  });
}

bool isHeld(Machine &M, const Section &Data) {
  bool Held = true;
  forEachExtent(M, Data, [&](const Extent &Where) {
    Held = Held && (findMapping(M, Where) != NoTerm ||
                    (Data.Item->Clause == ClauseKind::Reduction &&
                     presumptionOf(M, Where.Address) == Presumption::Mapped));
    if (!Held)
      return;
    const Presence Table = presenceOf(M, Where);
    checkEntry(M, Data, Where, Table);
    logCount(M, Data, Where, Table, ThreadEvent::Kind::Map, /*Changes=*/false,
             /*Fragile=*/false);
    if (copiesIn(Data.Item->Clause))
      noteIdle(M, Data, Where);
  });
  return Held;
}

void leaveHeld(Machine &M, const Section &Data) {
  forEachExtent(M, Data,
                [&](const Extent &Where) { noteIdle(M, Data, Where); });
}

/// OpenACC 3.3, 2.8.1 and 3.2.23.
Term deviceAddressOf(Machine &M, const op::DeviceAddress &Op, Term Host) {
  Terms &T = M.T;
  const bool IfPresent = Op.IfPresent;
  if (!IfPresent && M.At->Op->Directive != NoDirective)
    M.split(Host, [&](Term Address) {
      const Extent Where{Address, One, One};
      if (isUsable(T, Address) && !isShared(M, Address) &&
          T.kind(Address) != TermKind::DeviceAddress)
        requirePresence(
            M, Where, presenceOf(M, Where),
            {.Type = AbsentData::Kind::DeviceAddress, .Written = Op.Host});
    });
  return mapLeaves(T, Host, [&](Term Address) {
    if (!isUsable(T, Address) || isShared(M, Address))
      return Address;
    const Extent Where{hostAddress(T, Address), One, One};
    const Presence Table = presenceOf(M, Where);
    countUse(M, nullptr, knowledgeOf(M, Where, Table));
    const Term Translated = deviceAddress(T, Address, M.cause());
    if (Op.OrNull)
      return choose(T, isPresent(M, Address), Translated, Zero);
    if (!IfPresent)
      return Translated;
    // Where we cannot tell, the address is neither side's.
    return choose(T, Table.Found, Translated,
                  Table.Complete ? Address : T.symbol());
  });
}

/// OpenACC 3.3, 3.2.25.
Term isPresent(Machine &M, Term Host) {
  Terms &T = M.T;
  return mapLeaves(T, Host, [&](Term Address) {
    if (!isUsable(T, Address) || isShared(M, Address))
      return Address == Zero ? False : True;
    const Presence Table = presenceOf(M, {hostAddress(T, Address), One, One});
    // Code that we cannot see may have mapped or unmapped it.
    if (llvm::any_of(Table.Entries, [&](Guarded Member) {
          return isInDoubt(M, Mapping::of(T, Member.Value));
        }))
      return freeCondition(T);
    return either(T, Table.Found,
                  isInSight(M, hostAddress(T, Address)) ? False
                                                        : freeCondition(T));
  });
}

} // namespace accthreadlint::runtime
