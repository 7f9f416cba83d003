#include "checker/analysis/MappingTable.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {

using enum Mapping::Status;

namespace {

constexpr size_t MostEntries = 256;

auto slotOf(const Mapping &Wanted) {
  return [&Wanted](const Mapping &Each) {
    return Each.Address == Wanted.Address && Each.Dynamic == Wanted.Dynamic;
  };
}

} // namespace

void MappingTable::put(const Mapping &Next) {
  llvm::erase_if(Entries, slotOf(Next));
  if (Entries.size() >= MostEntries) {
    Entries.erase(Entries.begin());
    Lost = true;
  }
  Entries.push_back(Next);
}

bool MappingTable::join(const MappingTable &Other) {
  if (*this == Other)
    return false;
  const MappingTable Before = *this;
  Lost |= Other.Lost;
  llvm::erase_if(Entries, [&](Mapping &Own) {
    const auto Theirs = llvm::find_if(Other.Entries, slotOf(Own));
    if (Theirs == Other.Entries.end()) {
      Own.Maybe = true;
      return Own.Now == Freed;
    }
    const auto Skips = [](const Mapping &One, const Mapping &Other) {
      return One.Jumped && One.Now == Mapped && Other.Now == Unmapped;
    };
    if (Skips(Own, *Theirs) || Skips(*Theirs, Own))
      Own.Now = Mapped;
    else if (Own.Now != Theirs->Now)
      Own.Now = Unsure;
    Own.Jumped |= Theirs->Jumped;
    Own.Maybe |= Theirs->Maybe;
    Own.Premature &= Theirs->Premature;
    return false;
  });
  for (Mapping Theirs : Other.Entries)
    if (Theirs.Now != Freed && Entries.size() < MostEntries &&
        llvm::none_of(Entries, slotOf(Theirs))) {
      Theirs.Maybe = true;
      Entries.push_back(Theirs);
    }
  return *this != Before;
}

const Mapping *MappingTable::mapped(Values &V, Value Address) const {
  for (const Mapping &Each : Entries)
    if (Each.Now == Mapped && (Each.Rows ? V.related(Each.Address, Address)
                                         : V.sameObject(Each.Address, Address)))
      return &Each;
  return nullptr;
}

bool MappingTable::mentions(Values &V, Value Address) const {
  return Lost || llvm::any_of(Entries, [&](const Mapping &Each) {
           return V.related(Each.Address, Address);
         });
}

} // namespace accthreadlint::analysis
