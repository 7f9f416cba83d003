#include "checker/analysis/PersistentMap.h"

#include "llvm/ADT/SmallVector.h"

#include <array>
#include <bit>

namespace accthreadlint::analysis {

struct PersistentMap::Tree {
  /// A leaf's key, or any key below a branch.
  uint64_t Key;
  /// A branch tells its sides apart by this bit; -1 in a leaf.
  int Bit;
  uint32_t Value;
  std::array<const Tree *, 2> Sides;
};

namespace {

using Tree = PersistentMap::Tree;
using Arena = PersistentMap::Arena;
constexpr int GroupShift = 32;

/// The highest bit in which two keys differ; -1 if none.
int parting(uint64_t A, uint64_t B) {
  return static_cast<int>(std::bit_width(A ^ B)) - 1;
}

size_t sideOf(uint64_t Key, int Bit) { return (Key >> Bit) & 1U; }

const Tree *branch(Arena &Nodes, const Tree *A, const Tree *B) {
  if (!A || !B)
    return A ? A : B;
  if (A->Key > B->Key)
    std::swap(A, B);
  return new (Nodes) Tree{A->Key, parting(A->Key, B->Key), 0, {A, B}};
}

const Tree *with(Arena &Nodes, const Tree *T, uint64_t Key, uint32_t Value) {
  const auto Leaf = [&]() -> const Tree * {
    return Value == 0 ? nullptr : new (Nodes) Tree{Key, -1, Value, {}};
  };
  if (!T || parting(T->Key, Key) > T->Bit)
    return branch(Nodes, T, Leaf());
  if (T->Bit < 0)
    return T->Value == Value ? T : Leaf();
  const size_t Side = sideOf(Key, T->Bit);
  const Tree *Changed = with(Nodes, T->Sides[Side], Key, Value);
  return Changed == T->Sides[Side] ? T
                                   : branch(Nodes, Changed, T->Sides[1 - Side]);
}

void visitAll(const Tree *T, PersistentMap::Visitor Each) {
  if (T && T->Bit < 0)
    Each(T->Key, T->Value);
  else if (T)
    for (const Tree *Side : T->Sides)
      visitAll(Side, Each);
}

/// The part of \p T on one side of \p Bit, which is not below its own.
const Tree *part(const Tree *T, int Bit, size_t Side) {
  if (T && T->Bit == Bit)
    return T->Sides[Side];
  return T && sideOf(T->Key, Bit) == Side ? T : nullptr;
}

const Tree *merged(Arena &Nodes, const Tree *A, const Tree *B,
                   PersistentMap::Merger Both) {
  if (A == B)
    return A;
  const Tree &Some = A ? *A : *B;
  const int Bit =
      A && B ? std::max({A->Bit, B->Bit, parting(A->Key, B->Key)}) : Some.Bit;
  if (Bit < 0) {
    const uint32_t Own = A ? A->Value : 0;
    const uint32_t Other = B ? B->Value : 0;
    const uint32_t Value = Own == Other ? Own : Both(Some.Key, Own, Other);
    if (Value == Own || Value == Other)
      return Value == Own ? A : B;
    return with(Nodes, nullptr, Some.Key, Value);
  }
  std::array<const Tree *, 2> Sides{};
  for (const size_t Side : {0, 1})
    Sides[Side] = merged(Nodes, part(A, Bit, Side), part(B, Bit, Side), Both);
  for (const Tree *Same : {A, B})
    if (Sides[0] == part(Same, Bit, 0) && Sides[1] == part(Same, Bit, 1))
      return Same;
  return branch(Nodes, Sides[0], Sides[1]);
}

} // namespace

uint32_t PersistentMap::find(uint64_t Key) const {
  const Tree *T = Top;
  while (T && T->Bit >= 0)
    T = T->Sides[sideOf(Key, T->Bit)];
  return T && T->Key == Key ? T->Value : 0;
}

void PersistentMap::set(Arena &Nodes, uint64_t Key, uint32_t Value) {
  Top = with(Nodes, Top, Key, Value);
}

bool PersistentMap::merge(Arena &Nodes, PersistentMap Other, Merger Both) {
  const Tree *Before = Top;
  Top = merged(Nodes, Top, Other.Top, Both);
  return Top != Before;
}

void PersistentMap::visit(Visitor Each) const { visitAll(Top, Each); }

void PersistentMap::visit(uint32_t Group, Visitor Each) const {
  const Tree *T = Top;
  while (T && T->Bit >= GroupShift)
    T = T->Sides[sideOf(uint64_t{Group} << GroupShift, T->Bit)];
  if (T && T->Key >> GroupShift == Group)
    visitAll(T, Each);
}

} // namespace accthreadlint::analysis
