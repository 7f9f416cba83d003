#include "checker/domain/PersistentMap.h"

#include <array>

namespace accthreadlint::domain {
namespace {

constexpr unsigned LeafBits = 4;
constexpr unsigned BranchBits = 3;

unsigned shiftAt(unsigned Level) {
  return LeafBits + (BranchBits * (Level - 1));
}
unsigned branchAt(uint32_t Key, unsigned Level) {
  return (Key >> shiftAt(Level)) & ((1U << BranchBits) - 1);
}
unsigned leafOf(uint32_t Key) { return Key & ((1U << LeafBits) - 1); }
bool fits(uint32_t Key, unsigned Height) {
  return (uint64_t{Key} >> (LeafBits + (BranchBits * Height))) == 0;
}

} // namespace

struct PersistentMap::Trie {
  uint32_t Owners = 1;
  /// Level 0 holds the values.
  union {
    std::array<Trie *, 1U << BranchBits> Children{};
    std::array<Term, 1U << LeafBits> Values;
  };
};

PersistentMap::PersistentMap(const PersistentMap &Other)
    : Root(Other.Root), Height(Other.Height) {
  if (Root)
    ++Root->Owners;
}

void PersistentMap::release(Trie *Node, unsigned Level) {
  if (--Node->Owners > 0)
    return;
  if (Level > 0)
    for (Trie *Child : Node->Children)
      if (Child)
        release(Child, Level - 1);
  delete Node;
}

PersistentMap::Trie *PersistentMap::unshared(Trie *Node, unsigned Level) {
  if (Node && Node->Owners == 1)
    return Node;
  auto *Own = new Trie;
  if (Level == 0)
    Own->Values = Node ? Node->Values : decltype(Own->Values){};
  if (!Node)
    return Own;
  --Node->Owners;
  if (Level > 0) {
    Own->Children = Node->Children;
    for (Trie *Child : Own->Children)
      if (Child)
        ++Child->Owners;
  }
  return Own;
}

void PersistentMap::heighten() {
  if (Root) {
    auto *Above = new Trie;
    Above->Children[0] = Root;
    Root = Above;
  }
  ++Height;
}

Term PersistentMap::get(uint32_t Key) const {
  if (!fits(Key, Height))
    return NoTerm;
  const Trie *Node = Root;
  for (unsigned Level = Height; Node && Level > 0; --Level)
    Node = Node->Children[branchAt(Key, Level)];
  return Node ? Node->Values[leafOf(Key)] : NoTerm;
}

void PersistentMap::set(uint32_t Key, Term Value) {
  if (get(Key) == Value)
    return;
  while (!fits(Key, Height))
    heighten();
  Trie **Link = &Root;
  for (unsigned Level = Height; Level > 0; --Level) {
    *Link = unshared(*Link, Level);
    Link = &(*Link)->Children[branchAt(Key, Level)];
  }
  *Link = unshared(*Link, 0);
  (*Link)->Values[leafOf(Key)] = Value;
}

void PersistentMap::differences(const Trie *A, const Trie *B, unsigned Level,
                                uint32_t Prefix, Difference Visit) {
  if (Level == 0) {
    for (uint32_t At = 0; At < 1U << LeafBits; ++At) {
      const Term First = A ? A->Values[At] : NoTerm;
      const Term Second = B ? B->Values[At] : NoTerm;
      if (First != Second)
        Visit(Prefix | At, First, Second);
    }
    return;
  }
  for (uint32_t At = 0; At < 1U << BranchBits; ++At) {
    const Trie *First = A ? A->Children[At] : nullptr;
    const Trie *Second = B ? B->Children[At] : nullptr;
    if (First != Second)
      differences(First, Second, Level - 1, Prefix | (At << shiftAt(Level)),
                  Visit);
  }
}

void PersistentMap::forEachDifference(const PersistentMap &Other,
                                      Difference Visit) const {
  if (Root == Other.Root)
    return;
  PersistentMap Both[] = {*this, Other};
  for (PersistentMap &Map : Both)
    while (Map.Height < std::max(Height, Other.Height))
      Map.heighten();
  differences(Both[0].Root, Both[1].Root, Both[0].Height, 0, Visit);
}

} // namespace accthreadlint::domain
