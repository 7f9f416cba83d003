#include "checker/runtime/threads/Races.h"

#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Events.h"
#include "checker/runtime/threads/Order.h"
#include "checker/runtime/threads/Threads.h"

namespace accthreadlint::runtime {

namespace {

using Kind = ThreadEvent::Kind;
using Events = std::vector<const ThreadEvent *>;

bool isDynamic(const Operation &Op) {
  const auto *Enter = Op.as<op::EnterData>();
  return Op.is<op::ExitData>() || (Enter && Enter->Holds == Lifetime::Dynamic);
}

bool onOneDevice(Machine &M, const ThreadEvent &First,
                 const ThreadEvent &Second) {
  if (M.stepOf(First.Trace).In->unit().BuiltBy.Devices == 1)
    return true;
  // Threads that never choose share a device, unless others spread the work.
  if (M.T[Second.Device].is(Builtin::ThreadDevice))
    return isDynamic(*M.stepOf(First.Trace).Op) && !M.Log->Spreads;
  return First.Device == Second.Device;
}

CallPath fromOwnStart(Machine &M, const ThreadEvent &Event) {
  return fromStart(M, M.Log->Threads[Event.Place.Thread].Start, Event.Trace);
}

/// Threads that change one entry of a table at the same step.
void compareTables(Machine &M, const ThreadOrder &Order) {
  llvm::MapVector<std::pair<const void *, Term>, Events> BySite;
  llvm::DenseMap<Term, Events> Makers;
  for (const ThreadEvent &Event : M.Log->Events) {
    if (Event.Fragile)
      BySite[{M.itemOf(Event.Trace), Event.Where.Address}].push_back(&Event);
    if (Event.Type == Kind::Map)
      Makers[Event.Where.Address].push_back(&Event);
  }
  for (const auto &[Site, All] : BySite)
    for (const auto &[Index, Second] : llvm::enumerate(All)) {
      const auto Races = [&, Second = Second](const ThreadEvent *First) {
        // What is present already is only counted.
        return First->Value == False && onOneDevice(M, *First, *Second) &&
               Order.race(*First, *Second) &&
               llvm::none_of(Makers[First->Where.Address],
                             [&](const ThreadEvent *Maker) {
                               return Maker->Device == Second->Device &&
                                      Order.precedes(*Maker, *First);
                             });
      };
      if (Second->Place.Thread == False ||
          llvm::none_of(llvm::ArrayRef(All).take_front(Index), Races))
        continue;
      M.Seen.MappingRaces.push_back(
          {fromOwnStart(M, *Second), subjectOf(M, *Second)});
      break;
    }
}

void compareShutdowns(Machine &M, const ThreadOrder &Order) {
  for (const ThreadEvent &Stop : M.Log->Events) {
    if (Stop.Type != Kind::Shutdown || Stop.Place.Thread == False)
      continue;
    const bool OfAll = Stop.Value == NoTerm && Stop.Place.Team == False;
    if (llvm::any_of(M.Log->Events, [&](const ThreadEvent &Other) {
          if (Other.Type == Kind::Shutdown &&
              &M.stepOf(Other.Trace) == &M.stepOf(Stop.Trace))
            return Other.Value == Stop.Value && Order.coexist(Other, Stop);
          return OfAll && Other.Type == Kind::Work &&
                 Order.coexist(Other, Stop);
        }))
      M.Seen.EarlyShutdowns.push_back({fromOwnStart(M, Stop)});
  }
}

void compareNumbers(Machine &M, const ThreadOrder &Order) {
  llvm::DenseMap<Term, Events> Writes;
  for (const ThreadEvent &Event : M.Log->Events)
    if (Event.Type == Kind::NumberWrite)
      Writes[Event.Where.Address].push_back(&Event);
  for (const ThreadEvent &Read : M.Log->Events)
    for (const ThreadEvent *Write : Read.Type == Kind::NumberRead
                                        ? Writes.lookup(Read.Where.Address)
                                        : Events())
      if (Write->Value != Read.Value && Order.race(Read, *Write)) {
        M.Seen.RacyNumbers.push_back(
            {M.pathOf(Read.Choice), M.pathOf(Read.Trace),
             M.pathOf(Write->Trace),
             subjectOf(M.stepOf(Read.Trace), Read.Named),
             Read.Place.Team == False && Order.hasStarted(*Write, Read)});
        break;
      }
}

} // namespace

void finishThreads(Machine &M) {
  const ThreadOrder Order(M);
  compareTables(M, Order);
  compareShutdowns(M, Order);
  compareNumbers(M, Order);
  compareData(M, Order);
}

} // namespace accthreadlint::runtime
