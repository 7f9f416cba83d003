#include "checker/runtime/data/Absence.h"

#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/data/Claims.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Events.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

bool isElsewhere(Machine &M, const Mapping &Entry) {
  return Entry.Device != NoTerm &&
         llvm::all_of(leavesOf(M.T, M.read(Slot::Device)), [&](Term Current) {
           return compareDevices(M.T, Entry.Device, Current) ==
                  Likeness::Different;
         });
}

/// Whether the object of \p Data is mapped, but only on other devices.
bool isOnlyElsewhere(Machine &M, const Extent &Data) {
  const GuardedList All = M.members(Slot::Mappings, M.T.root(Data.Address));
  return !All.empty() && llvm::all_of(All, [&](Guarded Member) {
    const Mapping Entry = Mapping::of(M.T, Member.Value);
    return Entry.isLive() && isElsewhere(M, Entry);
  });
}

/// Adds what the other entries of the object say of the fault. Gives the trace
/// from which its conditions count.
Term explain(Machine &M, const Extent &Data, AbsentData &Fault) {
  using Reason = AbsentData::Reason;
  Terms &T = M.T;
  Term Cause = NoTerm;
  for (const Guarded Member : M.members(Slot::Mappings, T.root(Data.Address))) {
    const Mapping Entry = Mapping::of(T, Member.Value);

    Reason Why = Reason::OnOtherPaths;
    if (Entry.Bare)
      Why = Reason::OnlyPointer;
    else if (placeOf(T, Data, Entry.Where) == Placement::Apart)
      Why = Entry.isLive() ? Reason::OtherPart : Reason::NeverMapped;
    else if (!Entry.isLive())
      Why = Reason::Removed;
    else if (isElsewhere(M, Entry))
      Why = Reason::OtherDevice;
    if (Why > Fault.Why) {
      Fault.Why = Why;
      Cause = Entry.Trace;
    }
  }
  Fault.Cause = actionAt(M, Cause);
  if (Fault.Why == AbsentData::Reason::Removed)
    Fault.Mapping = M.pathOf(recall(M, Slot::Creation, Data.Address).Trace);
  if (Fault.Why == Reason::Removed || Fault.Why == Reason::OnOtherPaths)
    return Cause;
  return M.objectAt(Data.Address)->Made;
}

/// Whether the conditions on the way here probably keep the program from data
/// that it never maps.
bool isExcused(Machine &M, const Extent &Data) {
  const Object &Known = *M.objectAt(Data.Address);
  // A lone number that is given for an array stands for one that is left out.
  const bool StandIn = Known.Declared && !Known.Declared->Aggregate &&
                       !M.T.number(Data.Bytes) && M.local() != True;
  // The code that sets a flag in unknown memory knows what is mapped.
  return StandIn || isSwitched(M, Known.Made);
}

/// GCC maps the eight bytes of a pointer that has no section.
Term whereFound(Machine &M, const Presence &Table, const Demand &By) {
  Terms &T = M.T;
  const bool OfTarget = !By.Item || By.Item->Shape != DataItem::Form::Pointer;
  Term Found = False;
  for (const auto &[Record, Guard] : Table.Entries) {
    const Mapping Entry = Mapping::of(T, Record);
    if (!Entry.Bare || !OfTarget || !isBuiltByGcc(M.build()))
      Found = either(T, Found, whenNotEmpty(T, Guard, Entry));
  }
  return Found;
}

} // namespace

/// OpenACC 3.3, 2.7.5, 2.8.1 and 2.14.4: each of these is an error.
bool requirePresence(Machine &M, const Extent &Data, const Presence &Table,
                     const Demand &By) {
  Terms &T = M.T;
  const Term Found = whereFound(M, Table, By);
  if (Found == True)
    return false;
  const Term Address = Data.Address;
  if (!isInSight(M, Address) && By.Type != AbsentData::Kind::DeviceAddress &&
      !By.Source)
    presume(M, Address, Presumption::Mapped);
  const MemoryKind Memory = kindOf(M, Address);
  if (!isInSight(M, Address) ||
      (Memory != MemoryKind::Host && Memory != MemoryKind::Pinned) ||
      presumptionOf(M, Address) != Presumption::None ||
      // Which rows of a table a loop has mapped is known only roughly.
      (T.kind(T.root(Address)) == TermKind::Member &&
       isMarked(T, Address, Mapped) && !isOnlyElsewhere(M, Data))) {
    if (!isInSight(M, Address) && isOfRun(M, Address) && Found == False)
      countUse(M, By.Item, Knowledge::UnknownPresence);
    return false;
  }
  if (Found == False && isExcused(M, Data)) {
    M.Seen.Doubts.try_emplace(
        M.At, "whether a flag keeps this from data that is absent");
    return false;
  }
  const Step &At = By.Source ? *By.Source : *M.At;
  AbsentData Fault{.Type = By.Type,
                   .Access = By.Source,
                   .Item = By.Item,
                   .Subject = By.Item ? subjectOf(At, *By.Item)
                                      : subjectOf(At, By.Written)};
  const Verdict Judged =
      judge(M, {.Fault = rulerOf(M, Address).whenLarge(Found) == True
                             ? False
                             : negate(T, Found),
                .Cured = Found,
                .Cause = explain(M, Data, Fault),
                .What = "whether this data is present",
                .MostConditions = 3});
  if (Judged == Verdict::Silent)
    return false;
  Fault.Use = M.pathOf(M.here());
  Fault.Made = originOf(M, Address);
  Fault.Lent = M.pathOf(recall(M, Slot::Lent, Address).Trace);
  Fault.Certain = Judged == Verdict::Certain;
  if (Fault.Why == AbsentData::Reason::OtherDevice)
    Fault.Choice = M.pathOf(recall(M, Slot::Chosen).Trace);
  // A thread that is run later may have mapped it earlier. One that has chosen
  // no device has that fault, and not this one.
  if (!isConcurrent(M))
    M.Seen.Absent.push_back(std::move(Fault));
  else if (Fault.Why != AbsentData::Reason::OtherDevice ||
           !T[M.read(Slot::Device)].is(Builtin::ThreadDevice))
    M.Log->Absent.emplace_back(stamped(M, {.Where = Data, .OnCopy = true}),
                               std::move(Fault));
  presume(M, Address, Presumption::Faulted);
  return true;
}

} // namespace accthreadlint::runtime
