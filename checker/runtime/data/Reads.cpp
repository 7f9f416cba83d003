#include "checker/runtime/data/Reads.h"

#include "checker/domain/Substitution.h"
#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/data/Intent.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/threads/Events.h"
#include "checker/runtime/threads/Threads.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using Reason = Claim::Reason;
using Kind = WrongData::Kind;

Kind kindOf(const Claim &Own) {
  switch (Own.Why) {
  case Reason::Stale:
    return Own.Side == Copy::Host ? Kind::StaleOnHost : Kind::StaleOnDevice;
  case Reason::Unset:
    return Own.Side == Copy::Host ? Kind::UnsetOnHost : Kind::UnsetOnDevice;
  case Reason::Overwritten:
    return Own.Loser == Copy::Host ? Kind::HostValuesLost
                                   : Kind::DeviceValuesLost;
  case Reason::Dropped:
    return Kind::ResultsDropped;
  case Reason::Detached:
    break;
  }
  return Kind::PointerLost;
}

/// The side whose write the reader should have seen.
Copy writerOf(const Claim &Own) {
  return Own.Why == Reason::Stale ? other(Own.Side) : Own.Loser;
}

Event causeOf(const Claim &Own, const Story &Past) {
  if (Own.Why == Reason::Stale)
    return Past.writeOf(writerOf(Own));
  if (Own.Why == Reason::Unset)
    return Own.Side == Copy::Host ? Past.Download : Past.Creation;
  return Past.transferTo(Own.OfPointer ? Copy::Device : Own.Loser);
}

/// The trace of the end of the last mapping, if no other holds the data.
Term removalOf(Machine &M, Term Address) {
  Term Trace = NoTerm;
  for (const Guarded Member : M.members(Slot::Mappings, M.T.root(Address))) {
    const Mapping Entry = Mapping::of(M.T, Member.Value);
    if (Entry.isLive())
      return NoTerm;
    Trace = Entry.Trace;
  }
  return Trace;
}

void observe(Machine &M, const Contact &Made, const Claim &Own,
             const Story &Past, Verdict Judged) {
  const Step &At = Made.Source ? *Made.Source : *M.At;
  const Event Cause = causeOf(Own, Past);
  const auto Since = [&](const Event &Later) {
    return actionAt(M, Later.follows(Cause) ? Later.Trace : NoTerm);
  };
  WrongData Fault{.Type = kindOf(Own),
                  .Use = M.pathOf(M.here()),
                  .Access = Made.Source,
                  .Subject = subjectOf(At, Made.Written),
                  .OnHost = Made.Side == Copy::Host,
                  .Cause = actionAt(M, Cause.Trace),
                  .Mapping = actionAt(M, Past.Creation.Trace),
                  .Short = Since(Past.transferTo(Own.Side)),
                  .Idle = Since(Past.Idle),
                  .Lent = Since(Past.Lent).Path,
                  .Certain = Judged == Verdict::Certain && !isReset(Own, Past)};
  const Event &Written =
      Past.writeOf(Own.Why == Reason::Unset ? Copy::Device : writerOf(Own));
  if (Own.Why != Reason::Unset || Written.follows(Past.Creation))
    Fault.Write = M.pathOf(Written.Trace);
  if (Own.Side == Copy::Host && Own.Why == Reason::Stale)
    Fault.Removal = actionAt(M, removalOf(M, Made.Address));
  // Threads are run one after another, so another may have come in between.
  if (!isConcurrent(M))
    return M.Seen.Wrong.push_back(std::move(Fault));
  M.Log->Wrong.emplace_back(
      stamped(M, {.Where = Made.Bytes == NoTerm
                               ? restOf(M.T, Made.Address)
                               : sweptBy(M.T, Made.Address, Made.Bytes),
                  .OnCopy = Made.Side == Copy::Device,
                  .Changes = runsBeside(M, Own.Thread)}),
      std::move(Fault));
}

/// Whether the claims on the object have had their answer.
bool judgeClaim(Machine &M, const Contact &Made, Term Member, const Claim &Own,
                Term Holds) {
  if (!M.possible(Holds))
    return false;
  M.restrictReplay();
  const Story Past(M, Member);
  const Event Cause = causeOf(Own, Past);
  if (Cause.Trace == NoTerm || isDeliberate(M, Own, Past))
    return false;
  if (const char *What = doubtOfIntent(M, Member, Own, Past)) {
    M.Seen.Doubts.try_emplace(M.At, What);
    // Discarded results are gone, but a later read may want those of the queue.
    return isReset(Own, Past);
  }
  Suspicion Wrong{.Fault = Holds,
                  .Cause = Cause.Trace,
                  .What = "whether this copy of the data is current",
                  .MostConditions = Own.Why == Reason::Unset ? 1 : 3};
  // Without a later cure, the other paths are those that never had the cause.
  if (Past.transferTo(Own.Side).follows(Cause) ||
      Past.writeOf(Own.Side).follows(Cause) || Own.Why > Reason::Unset)
    Wrong.Cured = negate(M.T, Holds);
  const Verdict Judged = judge(M, Wrong);
  if (Judged != Verdict::Silent)
    observe(M, Made, Own, Past, Judged);
  return Judged != Verdict::Silent;
}

bool isMetBy(const Ruler &Measure, const Claim &Own, const Contact &Made,
             const Box &Part) {
  return Own.OfPointer == Made.OfPointer &&
         Measure.meet(Own.Part, Part, /*Loosely=*/Own.Why == Reason::Stale);
}

/// Whether the loops around \p At write other elements of the array at \p Read,
/// so that a later turn may read what an earlier one wrote.
bool isRewritten(const Step &At, ExprId Read) {
  const Function &Body = *At.In->Source;
  uint32_t Loop = At.around(Region::Kind::Loop);
  while (const uint32_t Outer = Loop == 0
                                    ? 0
                                    : Body.enclosing(Body.Regions[Loop].Parent,
                                                     Region::Kind::Loop))
    Loop = Outer;
  const std::string Subject = subjectOf(At, Read);
  for (uint32_t Index = Body.Regions[Loop].First;
       Loop != 0 && Index <= Body.Regions[Loop].Last; ++Index)
    for (const Step &Other : At.In->Blocks[Index])
      if (const auto *Write = Other.Op->as<op::Access>();
          Write && Write->Writes && Write->Address != Read &&
          subjectOf(Other, Write->Address) == Subject)
        return true;
  return false;
}

/// A record's own claims say nothing of the members that have their own.
llvm::SmallVector<Term, 4> cellsRead(Machine &M, const Contact &Made) {
  llvm::SmallVector<Term, 4> Keys = claimCellsOf(M, Made.Address);
  if (Keys.size() > 1)
    llvm::erase_if(Keys, [&](Term Key) {
      return claimCellsOf(M, M.Memory.addressOf(Key)).size() > 1;
    });
  return Keys;
}

} // namespace

bool checkRead(Machine &M, const Contact &Made) {
  Terms &T = M.T;
  // The first row of a table has answered for the others.
  if (!isTracked(T, Made.Address))
    return M.objectAt(Made.Address) != nullptr;
  bool Known = true;
  for (const Term Key : cellsRead(M, Made)) {
    ClaimList List = ClaimList::read(M, Key);
    Known &= !List.isOpen(Made.Side);
    if (llvm::all_of(List.All, [&](const Claim &Own) {
          return Own.Side != Made.Side &&
                 (Own.Consumed || Own.Why != Reason::Stale);
        }))
      continue;
    const Ruler Measure = rulerOf(M, Made.Address);
    const Box Part = boxOf(M, Measure, Made);
    // The reasons are in the order in which they explain a fault best.
    llvm::SmallVector<const Claim *, 2> Met;
    bool Changed = false;
    for (Claim &Own : List.All) {
      if (Own.Side == Made.Side && isMetBy(Measure, Own, Made, Part))
        Met.push_back(&Own);
      else if (Own.Side != Made.Side && !Own.Consumed &&
               Own.Why == Reason::Stale && !Made.OfPointer &&
               !Measure.areApart(Own.Part, Part))
        Changed = Own.Consumed = true;
    }
    llvm::sort(Met, [](const Claim *A, const Claim *B) {
      return std::pair(A->Why, A) < std::pair(B->Why, B);
    });
    for (const Claim *Own : Met) {
      Term Holds = False;
      for (const Claim *Other : Met)
        Holds =
            either(T, Holds,
                   both(T, Other->Guard,
                        Made.Side == Copy::Host ? True : Other->whereHere(M)));
      if (M.possible(Own->Guard) && Measure.whenLarge(Holds) != False &&
          judgeClaim(M, Made, M.Memory.addressOf(Key), *Own, Holds)) {
        // One missing transfer is one fault.
        forgetFreshness(M, T.root(Made.Address));
        return true;
      }
    }
    if (Changed)
      List.write(M, Key);
  }
  return Known;
}

bool isSuspect(Machine &M, const Contact &Made) {
  if (!isTracked(M.T, Made.Address))
    return false;
  return llvm::any_of(cellsRead(M, Made), [&](Term Key) {
    return llvm::any_of(ClaimList::read(M, Key).All, [&](const Claim &Own) {
      return Own.Side == Made.Side;
    });
  });
}

void checkHostRead(Machine &M, Contact Made) {
  if (M.T[Made.Address].has(HasSweep) && isSuspect(M, Made) &&
      isRewritten(*M.At, Made.Written))
    Made.Address = atFirstTurn(M.T, Made.Address);
  const bool Known = checkRead(M, Made);
  if (const Term Entry = findMapping(M, sweptBy(M.T, Made.Address, One)))
    countUse(M, nullptr,
             Known                             ? Knowledge::Decided
             : Mapping::of(M.T, Entry).Assumed ? Knowledge::FromCaller
                                               : Knowledge::UnknownFreshness);
}

} // namespace accthreadlint::runtime
