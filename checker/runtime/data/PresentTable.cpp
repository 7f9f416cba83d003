#include "checker/runtime/data/PresentTable.h"

#include "checker/domain/Conditions.h"
#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/threads/Devices.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

enum MappingFlag : uint64_t {
  IsAssumed = uint64_t{1} << FirstStickyBit,
  IsAsserted = uint64_t{1} << (FirstStickyBit + 1),
  IsDoubtful = uint64_t{1} << (FirstStickyBit + 2),
  IsAbandoned = uint64_t{1} << (FirstStickyBit + 3),
  IsPatched = uint64_t{1} << (FirstStickyBit + 4),
  IsBare = uint64_t{1} << (FirstStickyBit + 5),
};

/// How well an entry answers a lookup; 0 if it does not.
unsigned fitOf(Machine &M, const Mapping &Entry, const Extent &Data,
               Term Device) {
  const Likeness OnDevice = Entry.Device == NoTerm
                                ? Likeness::Same
                                : compareDevices(M.T, Entry.Device, Device);
  if (!Entry.isLive() || OnDevice == Likeness::Different)
    return 0;
  const Placement Place = placeOf(M.T, Data, Entry.Where);
  if (Place == Placement::Apart)
    return 0;
  // A turn's part lies where the first one does, but belongs with those of the
  // other turns.
  constexpr unsigned OfTurns = HasTurn | HasEvery;
  const bool Alike =
      M.T[Data.Address].has(OfTurns) == M.T[Entry.Where.Address].has(OfTurns);
  return 1 + (OnDevice == Likeness::Same ? 8 : 0) +
         (Place == Placement::Inside ? 4 : 0) +
         (Data.Address == Entry.Where.Address ? 2 : 0) + (Alike ? 1 : 0);
}

/// Entries that differ only in where they were made, or in what is doubted of
/// them, are one: their conditions would grow with each branch.
void mergeAlike(Machine &M, Term Key) {
  Terms &T = M.T;
  const Term Set = M.Memory.get(M.S.Memory, Key);
  llvm::SmallVector<std::pair<Mapping, Term>, 4> Kept;
  const GuardedList All = membersOf(T, Set);
  for (const auto &[Record, Guard] : All) {
    const Mapping Entry = Mapping::of(T, Record);
    const auto Essence = [](const Mapping &Own) {
      return std::tie(Own.Where, Own.Device, Own.Era, Own.Structured,
                      Own.Dynamic, Own.Asserted, Own.Abandoned, Own.Bare);
    };
    auto *Like = llvm::find_if(Kept, [&](const auto &Other) {
      return Essence(Other.first) == Essence(Entry);
    });
    if (Like == Kept.end()) {
      Kept.emplace_back(Entry, Guard);
      continue;
    }
    Like->first.Assumed |= Entry.Assumed;
    Like->first.Doubtful |= Entry.Doubtful;
    Like->first.Patched |= Entry.Patched;
    Like->second = bounded(T, either(T, Like->second, Guard));
  }
  if (Kept.size() == All.size())
    return;
  GuardedList Merged;
  for (const auto &[Entry, Guard] : Kept)
    Merged.push_back({Entry.record(M), Guard});
  M.touch(Key);
  M.Memory.set(M.S.Memory, Key, setOf(T, std::move(Merged)));
}

/// Where the entries for \p Data hang on too many conditions to relate, one of
/// them stands for all, in doubt.
void mergeTangled(Machine &M, Term Key, const Extent &Data) {
  constexpr unsigned MostTests = 24;
  Terms &T = M.T;
  GuardedList All = membersOf(T, M.Memory.get(M.S.Memory, Key));
  unsigned Tests = 0;
  for (const Guarded &Member : All)
    Tests += T[Member.Guard].Tests;
  if (std::exchange(Tests, 0) <= MostTests)
    return;
  unsigned Live = 0;
  std::optional<Mapping> Kept;
  llvm::erase_if(All, [&](Guarded Member) {
    const Mapping Entry = Mapping::of(T, Member.Value);
    if (Member.Guard == True ||
        placeOf(T, Data, Entry.Where) == Placement::Apart)
      return false;
    if (Entry.isLive()) {
      Tests += T[Member.Guard].Tests;
      ++Live;
      Kept = Kept.value_or(Entry);
    }
    return true;
  });
  if (!Kept || Live < 2 || Tests <= MostTests)
    return;
  M.Seen.Doubts.try_emplace(M.At, "which mapping holds this data");
  Kept->Doubtful = Kept->Assumed = true;
  All.push_back({Kept->record(M), True});
  M.touch(Key);
  M.Memory.set(M.S.Memory, Key, setOf(T, std::move(All)));
}

void mark(Machine &M, Term Address, bool Mapping::*Flag) {
  Terms &T = M.T;
  if (!isUsable(T, Address))
    return;
  GuardedList All = M.members(Slot::Mappings, T.root(Address));
  for (Guarded &Member : All) {
    Mapping Entry = Mapping::of(T, Member.Value);
    Entry.*Flag = Entry.isLive();
    Member.Value = Entry.record(M);
  }
  if (!All.empty())
    M.write(Slot::Mappings, T.root(Address), setOf(T, std::move(All)));
}

} // namespace

Mapping Mapping::of(const Terms &T, Term Record) {
  const Node &N = T[Record];
  const auto Bits = static_cast<uint64_t>(N.Number);
  return {sectionOf(N[0], N[1]),
          N[2],
          N[3],
          N[4],
          static_cast<uint16_t>(Bits >> 16),
          static_cast<uint16_t>(Bits >> 32),
          (Bits & IsAssumed) != 0,
          (Bits & IsAsserted) != 0,
          (Bits & IsDoubtful) != 0,
          (Bits & IsPatched) != 0,
          (Bits & IsAbandoned) != 0,
          (Bits & IsBare) != 0};
}

Term Mapping::record(Machine &M) const {
  const uint64_t Bits = (uint64_t{Structured} << 16) |
                        (uint64_t{Dynamic} << 32) | (Assumed * IsAssumed) |
                        (Asserted * IsAsserted) | (Doubtful * IsDoubtful) |
                        (Abandoned * IsAbandoned) | (Patched * IsPatched) |
                        (Bare * IsBare);
  return M.record(RecordKind::Mapping,
                  {Where.Address, Where.Bytes, Device, Trace, Era},
                  static_cast<int64_t>(Bits));
}

Presence presenceOf(Machine &M, const Extent &Wanted) {
  Terms &T = M.T;
  const Extent Data{flattened(T, Wanted.Address), Wanted.Bytes, Wanted.Reach};
  Presence Table{.Complete = isOfRun(M, Data.Address)};
  const Term Key = M.Memory.key(Slot::Mappings, T.root(Data.Address));
  if (T[M.Memory.get(M.S.Memory, Key)].Count > 2) {
    mergeAlike(M, Key);
    mergeTangled(M, Key, Data);
  }
  const GuardedList All = membersOf(T, M.read(Key));
  if (All.empty())
    return Table;
  llvm::SmallVector<std::pair<unsigned, Guarded>, 4> Fits;
  for (const auto &[Device, Current] : alternatives(T, M.read(Slot::Device)))
    for (const auto &[Record, Guard] : All)
      if (const unsigned Fit = fitOf(M, Mapping::of(T, Record), Data, Device))
        Fits.push_back({Fit, {Record, both(T, Guard, Current)}});
  llvm::sort(Fits, [](const auto &A, const auto &B) {
    return std::pair(B.first, A.second.Value) <
           std::pair(A.first, B.second.Value);
  });
  for (const auto &[Fit, Entry] : Fits) {
    const Term Own = both(T, Entry.Guard, negate(T, Table.Found));
    if (Own != False)
      Table.Entries.push_back({Entry.Value, Own});
    Table.Found = either(T, Table.Found, Own);
  }
  return Table;
}

Term findMapping(Machine &M, const Extent &Data) {
  const Presence Table = presenceOf(M, Data);
  if (Table.Entries.empty() ||
      M.possible(negate(M.T, ordinarily(M.T, Table.Found))))
    return NoTerm;
  return Table.Entries.front().Value;
}

void addMapping(Machine &M, const Mapping &Added) {
  Terms &T = M.T;
  const Term Root = T.root(Added.Where.Address);
  markObject(T, Root, Plain, /*Set=*/false);
  markObject(T, Root, Mapped);
  GuardedList All = M.members(Slot::Mappings, Root);
  llvm::erase_if(All, [&](Guarded Member) {
    const Mapping Old = Mapping::of(T, Member.Value);
    return !Old.isLive() &&
           placeOf(T, Added.Where, Old.Where) != Placement::Apart;
  });
  All.push_back({Added.record(M), True});
  M.write(Slot::Mappings, Root, setOf(T, std::move(All)));
}

void replaceMapping(Machine &M, Term Old, const Mapping &New) {
  const Term Root = M.T.root(New.Where.Address);
  GuardedList All = M.members(Slot::Mappings, Root);
  for (Guarded &Member : All)
    if (Member.Value == Old)
      Member.Value = New.record(M);
  M.write(Slot::Mappings, Root, setOf(M.T, std::move(All)));
}

void doubtMappings(Machine &M, Term Address) {
  mark(M, Address, &Mapping::Doubtful);
}

void doubtAttachments(Machine &M, Term Address) {
  mark(M, Address, &Mapping::Patched);
}

void doubtAllMappings(Machine &M) {
  M.Log->Blinded = M.At;
  M.write(Slot::Era, M.T.symbol());
}

Term whenNotEmpty(Terms &T, Term Guard, const Mapping &Entry) {
  if (T.kind(Guard) != TermKind::Choice || T.number(Entry.Where.Bytes))
    return Guard;
  return given(T, Guard, isLess(T, Zero, Entry.Where.Bytes));
}

bool isInDoubt(Machine &M, const Mapping &Entry) {
  return Entry.Doubtful || Entry.Era != M.read(Slot::Era);
}

void countUse(Machine &M, const DataItem *Item, Knowledge Known) {
  LeastKnown &Least = M.Seen.DataUses[{M.At, Item}];
  if (Known > Least.Known)
    Least = {Known, M.Log->Blinded};
}

Knowledge knowledgeOf(Machine &M, const Extent &Data, const Presence &Table) {
  Terms &T = M.T;
  const Term Found = ordinarily(T, Table.Found);
  if (Found == True || (Found == False && Table.Complete) ||
      (Found != False && !M.possible(negate(T, Found))))
    return Knowledge::Decided;
  if (Found != False)
    return Knowledge::UnknownPresence;
  const Term Source = sourceOf(T, Data.Address);
  return !M.In.FromMain && (T[Source].is(SymbolKind::Argument) ||
                            (M.objectAt(Source) && !isOfRun(M, Source)))
             ? Knowledge::FromCaller
             : Knowledge::UnknownPointer;
}

} // namespace accthreadlint::runtime
