// Gives the cells of a state their meaning. A cell that was never written takes
// its value from a family that it belongs to, or else from its slot's default.
#pragma once

#include "checker/domain/PersistentMap.h"
#include "checker/domain/Slots.h"
#include "checker/support/Invariant.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::domain {

using Cells = PersistentMap;

/// An object that exists only on the paths that have allocated it.
constexpr uint8_t AllocatedTag = 1;

/// Whether what a cell holds differs between paths.
inline bool isConditional(const Terms &T, Term Value) {
  const auto IsChoice = [&](Term Part) {
    return T.kind(Part) == TermKind::Choice;
  };
  return IsChoice(Value) ||
         (T.kind(Value) == TermKind::Set &&
          std::ranges::any_of(T[Value].operands(), IsChoice));
}

/// A record of queued work but for its last operand, the place that queued it.
inline std::pair<int64_t, llvm::ArrayRef<Term>> withoutOrigin(const Terms &T,
                                                              Term Work) {
  return {T[Work].Number, T[Work].operands().drop_back()};
}

class Store {
public:
  explicit Store(Terms &T);

  Term key(Slot Kind) const {
    ACC_INVARIANT(Kind >= FirstProcessSlot && "this slot needs an address");
    return Singletons[static_cast<size_t>(Kind)];
  }
  Term key(Slot Kind, Term Address) {
    ACC_INVARIANT(Kind < FirstProcessSlot && Address != NoTerm);
    constexpr size_t Slots = static_cast<size_t>(FirstProcessSlot) | 1;
    const size_t Code = (Address * Slots) + static_cast<size_t>(Kind);
    auto &[Of, Key] = Recent[Code % Recent.size()];
    if (std::exchange(Of, Code) != Code)
      Key = T.make(TermKind::Key, Address, 0, static_cast<uint8_t>(Kind));
    return Key;
  }
  Slot slotOf(Term Key) const { return static_cast<Slot>(T[Key].Tag); }
  /// NoTerm for a cell of the process or the thread.
  Term addressOf(Term Key) const { return T[Key].Count ? T[Key][0] : NoTerm; }

  Term get(const Cells &In, Term Key) {
    if (const Term Value = held(In, Key))
      return Value;
    return slotOf(Key) >= FirstProcessSlot ? False : inherited(In, Key);
  }
  /// Whether the cell, or a family that it is in, has been set.
  bool isWritten(const Cells &In, Term Key) {
    return written(In, Key) != NoTerm;
  }
  void set(Cells &In, Term Key, Term Value);

  /// The keys in \p In that lie in the element at \p Address, or with
  /// \p Elements in its array. A family is listed as its part there.
  llvm::SmallVector<Term, 8> keysWithin(const Cells &In, Term Address,
                                        bool Elements);
  /// The Freshness keys in \p In of the members within \p Shape.
  llvm::SmallVector<Term, 8> claimsWithin(const Cells &In, Term Shape);
  /// The other cells in \p In that \p Key may turn out to be.
  llvm::SmallVector<Term, 4> aliasesOf(const Cells &In, Term Key);
  /// For an object or a key that no state will mention again.
  void retireObject(Cells &In, Term Object);
  void retireKey(Cells &In, Term Key);

  /// \p Then where \p Condition holds, and \p Else elsewhere.
  Term join(Slot Kind, Term Condition, Term Then, Term Else);
  Cells join(Term Condition, const Cells &Then, const Cells &Else);
  /// \p Value, of a cell of \p Kind, where \p Known holds.
  Term given(Slot Kind, Term Value, Term Known);

  Terms &T;

private:
  /// The keys of one shape that any state has held.
  struct Bucket {
    llvm::SmallVector<Term, 2> Keys;
    llvm::SmallVector<Term, 0> Families;
    llvm::SmallVector<Term, 0> Members;
  };

  /// Most cells that are read have never been written.
  Term held(const Cells &In, Term Key) const {
    return (T[Key].Marks & HasValue) != 0 ? In.get(Key) : NoTerm;
  }
  void enlist(Term Key);
  Term fromFamily(const Cells &In, Term Key);
  Term inherited(const Cells &In, Term Key);
  Term written(const Cells &In, Term Key);
  Term unwritten(const Cells &In, Term Key);
  Term unwrittenContent(const Cells &In, Term Address);
  Term aliasing(const Cells &In, Term Key, Term Otherwise);
  void forEachBucket(Term Shape, llvm::function_ref<void(Bucket &)> Visit);
  bool isAbsent(const Cells &In, Term Key);

  std::array<Term, static_cast<size_t>(LastSlot) + 1> Singletons = {};
  /// The keys that were last asked for, each after its address and slot.
  std::array<std::pair<size_t, Term>, 512> Recent = {};
  llvm::DenseMap<Term, Bucket> Buckets;
  /// By id: whether a key, or a shape, is listed in its bucket.
  std::vector<bool> Listed;
};

} // namespace accthreadlint::domain
