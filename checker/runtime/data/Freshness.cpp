#include "checker/runtime/data/Freshness.h"

#include "checker/domain/Substitution.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Events.h"
#include "checker/runtime/threads/Threads.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using Reason = Claim::Reason;

/// Changes the claims on the part of an object that one operation is about.
class Change {
public:
  Change(Machine &M, const Contact &Made)
      : Measure(rulerOf(M, Made.Address)), Part(boxOf(M, Measure, Made)),
        Tracked(isTracked(M.T, Made.Address)), M(M), Address(Made.Address),
        Records(recordsOf(M.T, Made.Address, Made.Bytes)) {
    // One turn or thread stands for many, which may reach all the rest.
    Total = !Tracked || Made.Wanders || M.In.InTeam ||
            llvm::any_of(Part, [&](const Span &Own) {
              return M.T[Own.Start].has(HasTurn | HasEvery);
            });
  }

  void apply(llvm::function_ref<void(ClaimList &)> Rule) {
    const llvm::SmallVector<Term, 4> Keys = claimCellsOf(M, Address);
    // The members first, which hold their record's claims until they differ.
    for (const Term Key : llvm::reverse(Keys)) {
      ClaimList List = ClaimList::read(M, Key);
      Rule(List);
      List.write(M, Key);
    }
  }

  /// Ends, within the part, the claims that \p Wanted accepts.
  void end(ClaimList &List, llvm::function_ref<bool(const Claim &)> Wanted) {
    for (const Claim &Old : std::exchange(List.All, {})) {
      const size_t Before = List.All.size();
      if (!Wanted(Old))
        List.All.push_back(Old);
      else if (!Total)
        for (Box &Left : Measure.without(
                 Old.Part, Old.Why == Reason::Unset ? Records : Part))
          List.All.emplace_back(Old).Part = std::move(Left);
      if (List.All.size() == Before && Old.Why != Reason::Unset &&
          !Measure.covers(Part, Old.Part) && !isWhole())
        remember(M, Slot::Blurred, Address, M.here());
    }
  }

  /// Whether the part surely has all that is mapped of its object.
  bool isWhole() const {
    return llvm::all_of(
        M.members(Slot::Mappings, M.T.root(Address)), [&](Guarded Member) {
          const Mapping Entry = Mapping::of(M.T, Member.Value);
          return !Entry.isLive() ||
                 Measure.covers(
                     Part, boxOf(M.T, Entry.Where.Address, Entry.Where.Bytes));
        });
  }

  /// Ends those about the host's copy, or the current device's.
  void renew(ClaimList &List, Copy Side) {
    end(List, [&](const Claim &Old) {
      return Old.Side == Side && (Side == Copy::Host || Old.mayBeHere(M));
    });
  }

  const Ruler Measure;
  const Box Part;
  const bool Tracked;

private:
  Machine &M;
  const Term Address;
  /// Programs leave some numbers of a record unset, and copy them with the
  /// rest.
  const Box Records;
  bool Total = false;
};

Contact contactWith(Terms &T, const Extent &Data) {
  if (T[Data.Bytes].is(Builtin::Unbounded))
    return {.Address = Data.Address, .Somewhere = true};
  return {Data.Address, Data.Bytes};
}

/// A length that differs between paths may be zero on some.
Term whereNotEmpty(Terms &T, Term Bytes) {
  return where(T, unsingled(T, Bytes), [](Term Leaf) { return Leaf != Zero; });
}

/// The devices whose copies a write of \p Made sets apart from the host's.
GuardedList devicesOf(Machine &M, const Contact &Made) {
  Terms &T = M.T;
  const Presumption Presumed = presumptionOf(M, Made.Address);
  if (Presumed == Presumption::Faulted)
    return {};
  if (Made.Side == Copy::Device || Presumed == Presumption::Mapped)
    return alternatives(T, M.read(Slot::Device));
  GuardedList Devices;
  for (const auto &[Record, Guard] :
       M.members(Slot::Mappings, T.root(Made.Address)))
    if (const Mapping Entry = Mapping::of(T, Record);
        Entry.isLive() && !isInDoubt(M, Entry) &&
        placeOf(T, sweptBy(T, Made.Address, One), Entry.Where) !=
            Placement::Apart)
      Devices.push_back({Entry.Device, Guard});
  return Devices;
}

/// What \p Old, on the copy that a transfer reads, makes of the one it writes.
std::optional<Claim> carried(Machine &M, const Change &Moving, Claim Old) {
  const std::optional<Box> Shared =
      Moving.Measure.clipped(Old.Part, Moving.Part);
  if (!Shared || !Moving.Tracked || Old.OfPointer || runsBeside(M, Old.Thread))
    return std::nullopt;
  const bool Stale = Old.Why == Reason::Stale;
  if (Stale || Old.Side == Copy::Device)
    Old.Guard = both(M.T, Old.Guard, Old.whereHere(M));
  if (Stale && Old.Consumed)
    return std::nullopt;
  Old.Side = other(Old.Side);
  if (Stale) {
    Old.Why = Reason::Overwritten;
    Old.Loser = Old.Side;
    Old.Stored = NoTerm;
  }
  Old.Device = single(M.T, M.read(Slot::Device));
  Old.Part = *Shared;
  return Old;
}

/// A device's share of an array comes to the host: the other devices' copies
/// of that share are now stale. What each computes in full is their own.
llvm::SmallVector<Claim, 2> leftBehind(Machine &M, const Change &Moving,
                                       const Extent &Data,
                                       const ClaimList &List) {
  Terms &T = M.T;
  llvm::SmallVector<Claim, 2> Stale;
  if (!M.In.Chooses || !Moving.Tracked || isConcurrent(M))
    return Stale;
  for (const Claim &Own : List.All) {
    const std::optional<Box> Share =
        Moving.Measure.clipped(Own.Part, Moving.Part);
    if (Own.Side != Copy::Host || Own.Why != Reason::Stale ||
        Own.whereHere(M) != True || !Share || Own.Part.back().Whole ||
        llvm::any_of(List.All, [&](const Claim &Other) {
          return Other.Side == Copy::Host && !Other.mayBeHere(M) &&
                 Moving.Measure.meet(Other.Part, *Share, /*Loosely=*/true);
        }))
      continue;
    for (const auto &[Record, Guard] :
         M.members(Slot::Mappings, T.root(Data.Address)))
      if (const Mapping Entry = Mapping::of(T, Record);
          Entry.isLive() && !isInDoubt(M, Entry) && Entry.Device != NoTerm &&
          compareDevices(T, Entry.Device, Own.Device) == Likeness::Different &&
          Moving.Measure.covers(
              boxOf(T, Entry.Where.Address, Entry.Where.Bytes), *Share)) {
        Stale.push_back({.Side = Copy::Device,
                         .Part = *Share,
                         .Device = Entry.Device,
                         .Era = Own.Era,
                         .Blind = Own.Blind,
                         .Guard = both(T, Own.Guard, Guard)});
      }
  }
  if (!Stale.empty())
    remember(M, Slot::HostWrite, Data.Address, M.cause());
  return Stale;
}

/// With \p Fresh, the device's copy has just been made, so nothing in it is
/// lost.
void transfer(Machine &M, const Extent &Data, Copy To, bool Fresh) {
  Change Moving(M, contactWith(M.T, Data));
  Moving.apply([&](ClaimList &List) {
    llvm::SmallVector<Claim, 2> Carried;
    for (const Claim &Old : List.All)
      if (Old.Side != To)
        if (std::optional<Claim> New = carried(M, Moving, Old)) {
          if (Fresh && Old.Why == Reason::Stale)
            New->Why = Reason::Dropped;
          Carried.push_back(*New);
          // The copy that was stale is now as good as any.
          if (Old.Why == Reason::Stale)
            Carried.emplace_back(*New).Side = Old.Side;
        }
    if (To == Copy::Host)
      Carried.append(leftBehind(M, Moving, Data, List));
    // The results of another device stay there, unless this one has computed
    // the same part, or may stand for that device.
    llvm::SmallVector<Box, 2> Own;
    for (const Claim &Old : List.All)
      if (Old.Side == Copy::Host && Old.mayBeHere(M))
        Own.push_back(Old.Part);
    const auto IsReplaced = [&](const Claim &Old) {
      return Old.Why != Reason::Stale || !M.T.number(Old.Device) ||
             M.T[M.read(Slot::Device)].has(HasTurn) ||
             M.T[M.read(Slot::Device)].is(Builtin::ThreadDevice) ||
             llvm::any_of(Own, [&](const Box &Part) {
               return Moving.Measure.meet(Part, Old.Part, /*Loosely=*/true);
             });
    };
    Moving.end(List, [&](const Claim &Old) {
      return Old.Side == To &&
             (Old.mayBeHere(M) || (To == Copy::Host && IsReplaced(Old)));
    });
    Moving.end(List, [&](const Claim &Old) {
      return Old.Why == Reason::Stale && Old.mayBeHere(M);
    });
    List.All.append(Carried);
    List.Open = {};
  });
  if (recall(M, Slot::Blurred, Data.Address).Trace != NoTerm &&
      Moving.isWhole())
    remember(M, Slot::Blurred, Data.Address, NoTerm);
}

/// OpenACC 3.3, 2.14.4 spares no pointer: the host's address goes with the
/// rest.
void overwritePointers(Machine &M, const Extent &Data) {
  Terms &T = M.T;
  const Ruler Measure = rulerOf(M, Data.Address);
  const Box Moved = boxOf(M, Measure, contactWith(T, Data));
  for (const Term Key :
       M.list({Footprint::Listing::Kind::Array, Data.Address})) {
    const Term Cell = M.Memory.addressOf(Key);
    if (M.Memory.slotOf(Key) != Slot::Attachments || T[Key].has(HasIndex) ||
        !isTracked(T, Cell))
      continue;
    const Box Pointer =
        boxOf(T, flattened(T, Cell), T.constant(sizeof(void *)));
    if (!Measure.meet(Pointer, Moved, /*Loosely=*/false))
      continue;
    const Term Own = claimCellsOf(M, flattened(T, Cell)).front();
    ClaimList List = ClaimList::read(M, Own);
    List.add(M, {.Side = Copy::Device,
                 .Why = Reason::Detached,
                 .Part = Pointer,
                 .Device = single(T, M.read(Slot::Device)),
                 .OfPointer = true,
                 .Guard = truth(T, M.read(Key))});
    List.write(M, Own);
  }
}

} // namespace

bool isSelected(Terms &T, Term Address, Term Guard) {
  if (!T[Guard].has(HasSweep))
    return false;
  for (const Term Unknown : unknownsOf(T, Guard))
    for (Term Part = Address; Part != NoTerm; Part = parentOf(T, Part))
      if (T[Unknown].is(SymbolKind::Sweep) &&
          mentions(T, offsetOf(T, Part), Unknown))
        return true;
  return false;
}

Box boxOf(Machine &M, const Ruler &Measure, const Contact &Made) {
  Box Part = Measure.measured(boxOf(M.T, Made.Address, Made.Bytes));
  if (Made.Somewhere && Made.Bytes == NoTerm)
    Part.back().End = Part.back().Start;
  Term Address = Made.Address;
  for (Span &Own : llvm::reverse(Part)) {
    if (Made.Somewhere && M.T[offsetOf(M.T, Address)].has(HasSweep))
      Own.End = Own.Start;
    Address = parentOf(M.T, Address);
  }
  return Part;
}

void noteWrite(Machine &M, const Contact &Made) {
  Terms &T = M.T;
  Change Writing(M, Made);
  // A pointer that is not attached is the same on both sides, and no use there.
  const bool Matters =
      Writing.Tracked &&
      (!Made.OfPointer || (Made.Side == Copy::Host &&
                           M.read(Slot::Attachments, Made.Address) != Zero));
  const GuardedList Devices = Matters ? devicesOf(M, Made) : GuardedList();
  const bool Constant = Made.Stored != NoTerm && T.number(Made.Stored);
  Writing.apply([&](ClaimList &List) {
    // Programs set both copies to one constant to spare a transfer.
    const auto Mirrors = [&](const Claim &Old) {
      return Old.Side == Made.Side && Old.Stored == Made.Stored &&
             !Writing.Measure.areApart(Old.Part, Writing.Part);
    };
    const bool Same =
        Constant &&
        (llvm::any_of(List.All, Mirrors) ||
         (Made.Side == Copy::Device && load(M, Made.Address) == Made.Stored));
    Writing.renew(List, Made.Side);
    List.Open = {};
    List.isOpen(other(Made.Side)) = !Writing.Tracked;
    if (Same)
      return;
    // What the other copy lacks now is this write.
    Writing.end(List, [&](const Claim &Old) {
      return Old.Side != Made.Side && Old.Why != Reason::Stale &&
             (Old.Why != Reason::Unset || Old.Side == Copy::Host);
    });
    llvm::erase_if(List.All, [&](const Claim &Old) {
      return Old.Side != Made.Side && Old.Why == Reason::Stale &&
             (Made.Side == Copy::Host || Old.mayBeHere(M)) &&
             (Old.Part == Writing.Part ||
              Writing.Measure.covers(Writing.Part, Old.Part));
    });
    for (const auto &[Device, Guard] : Devices)
      List.add(M, {.Side = other(Made.Side),
                   .Part = Writing.Part,
                   .Device = Device,
                   .Stored = Constant ? Made.Stored : NoTerm,
                   .OfPointer = Made.OfPointer,
                   .Guard = Guard});
  });
  if (Writing.Tracked)
    remember(M, Made.Side == Copy::Host ? Slot::HostWrite : Slot::DeviceWrite,
             Made.Address, M.cause());
}

void noteWriteOfBoth(Machine &M, const Contact &Made) {
  Change Writing(M, Made);
  Writing.apply([&](ClaimList &List) {
    Writing.end(List, [](const Claim &) { return true; });
  });
}

/// OpenACC 3.3, 2.14.4: the bytes that are named become the same on both sides.
void noteTransfer(Machine &M, const Extent &Data, Copy To, Term Trace) {
  transfer(M, Data, To, /*Fresh=*/false);
  remember(M, To == Copy::Host ? Slot::Download : Slot::Upload, Data.Address,
           Trace);
  if (To == Copy::Host)
    forgetNumbers(M, Data.Address);
  else
    overwritePointers(M, Data);
}

void noteCreation(Machine &M, const Mapping &Made, Filling With) {
  const Term Address = Made.Where.Address;
  remember(M, Slot::Creation, Address, Made.Trace);
  if (With == Filling::Copied) {
    transfer(M, Made.Where, Copy::Device, /*Fresh=*/true);
    return remember(M, Slot::Upload, Address, Made.Trace);
  }
  Change Making(M, contactWith(M.T, Made.Where));
  Making.apply([&](ClaimList &List) {
    Making.renew(List, Copy::Device);
    List.Open.fill(With == Filling::Unknown);
    if (With == Filling::Unknown)
      List.All.clear();
    if (With == Filling::Nothing && Making.Tracked &&
        presumptionOf(M, Address) != Presumption::Faulted)
      List.add(M, {.Side = Copy::Device,
                   .Why = Reason::Unset,
                   .Part = Making.Part,
                   .Device = Made.Device,
                   .Guard = whereNotEmpty(M.T, Made.Where.Bytes)});
  });
}

void noteRemoval(Machine &M, const Extent &Data) {
  Change Removing(M, contactWith(M.T, Data));
  Removing.apply([&](ClaimList &List) { Removing.renew(List, Copy::Device); });
}

void noteAttachment(Machine &M, Term Cell) {
  Change Attaching(M, {flattened(M.T, Cell), M.T.constant(sizeof(void *))});
  Attaching.apply([&](ClaimList &List) {
    Attaching.end(List, [](const Claim &Old) { return Old.OfPointer; });
  });
}

void forgetFreshness(Machine &M, Term Address) {
  Terms &T = M.T;
  for (const Term Leaf : leavesOf(T, Address)) {
    const Term Host = flattened(T, hostAddress(T, Leaf));
    if (isUsable(T, Host) && hasCopies(M, T.root(Host)))
      for (const Term Key : claimCellsOf(M, Host))
        ClaimList{.Open = {true, true}}.write(M, Key);
  }
}

void noteUnknownWrite(Machine &M, Term Address, bool InKernel) {
  Terms &T = M.T;
  for (const Term Leaf : leavesOf(T, Address)) {
    const Term Host = flattened(T, hostAddress(T, Leaf));
    if (!isUsable(T, Host) || !hasCopies(M, T.root(Host)))
      continue;
    const Copy Side = InKernel || T.kind(Leaf) == TermKind::DeviceAddress
                          ? Copy::Device
                          : Copy::Host;
    const llvm::SmallVector<Term, 4> Keys = claimCellsOf(M, Host);
    for (const Term Key : llvm::reverse(Keys)) {
      ClaimList List = ClaimList::read(M, Key);
      const size_t Before = List.All.size();
      llvm::erase_if(List.All,
                     [&](const Claim &Old) { return Old.Side == Side; });
      List.isOpen(Side) |= List.All.size() != Before;
      // It may also have read the newer values.
      for (Claim &Old : List.All)
        Old.Consumed = Old.Why == Reason::Stale;
      List.isOpen(other(Side)) = true;
      List.write(M, Key);
    }
  }
}

bool hasCopies(Machine &M, Term Root) {
  const auto Has = [&](Term Own) {
    return M.read(Slot::Mappings, Own) != False ||
           presumptionOf(M, Own) == Presumption::Mapped;
  };
  const Term First = shapeOf(M.T, Root);
  return Has(Root) || (First != Root && Has(First));
}

} // namespace accthreadlint::runtime
