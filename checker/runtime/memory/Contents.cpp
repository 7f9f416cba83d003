#include "checker/runtime/memory/Contents.h"

#include "checker/domain/Families.h"
#include "checker/runtime/data/Sight.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using Listing = Footprint::Listing;

bool isOfContents(Slot Kind) {
  return Kind == Slot::Content || Kind == Slot::Fill || Kind == Slot::FillArray;
}

bool isUnknown(const Terms &T, Term Value) {
  return T.kind(Value) == TermKind::Initial ||
         T.kind(Value) == TermKind::Member;
}

llvm::SmallVector<Term, 8> contentsOf(Machine &M, Term Address, bool Elements) {
  auto Keys = M.list(
      {Elements ? Listing::Kind::Array : Listing::Kind::Element, Address});
  llvm::erase_if(Keys, [&](Term Key) {
    // The fill of the array around an element is not the element's.
    const Slot Kind = M.Memory.slotOf(Key);
    return !isOfContents(Kind) || (!Elements && Kind == Slot::FillArray &&
                                   M.Memory.addressOf(Key) == Address);
  });
  return Keys;
}

/// Only from the start of an array does a fill reach all its elements.
bool fillsArray(const Terms &T, Term Address, bool Elements) {
  return Elements && offsetOf(T, Address) == Zero;
}

/// Gives the memory at \p Address the contents that \p Source had at first.
void fill(Machine &M, Term Address, Term Source, bool Array) {
  Terms &T = M.T;
  for (const Term Key : contentsOf(M, Address, Array)) {
    const Term Own = M.Memory.addressOf(Key);
    // A family's part here is no cell of its own, and cannot just be erased.
    if (M.Guard == True && M.S.Memory.get(Key) != NoTerm)
      M.erase(Key);
    if (M.Guard == True && !M.Memory.isWritten(M.S.Memory, Key))
      continue;
    if (M.Memory.slotOf(Key) != Slot::Content)
      M.write(Key, True);
    else
      M.write(Key, Source == Zero ? Zero
                                  : T.make(TermKind::Initial,
                                           rebase(T, Own, Address, Source)));
  }
  M.write(Array ? Slot::FillArray : Slot::Fill, Address, Source);
}

/// What the unwritten cells at \p Address are filled from, or zero.
Term fillOf(Machine &M, Term Address, bool Array) {
  Terms &T = M.T;
  for (Term Part = Address; Part != NoTerm; Part = parentOf(T, Part))
    for (const Slot Kind : {Slot::Fill, Slot::FillArray}) {
      if (Array && Part == Address && Kind == Slot::Fill)
        continue;
      const Term From = Kind == Slot::Fill ? Part : baseOf(T, Part);
      if (const Term Source = M.read(Kind, From); Source != True)
        return mapLeaves(T, Source, [&](Term Leaf) {
          if (Leaf == Zero || Leaf == True)
            return Leaf == Zero ? Zero : Address;
          return rebase(T, Address, From, Leaf);
        });
    }
  return Address;
}

/// A number stored by an unknown subscript may be in any element. Returns
/// whether \p Key needs a cell of its own for \p Value.
bool disturbSiblings(Machine &M, Term Key, Term Value) {
  Terms &T = M.T;
  const Term Any = anyElementOf(T, M.Memory.addressOf(Key));
  if (!T[Any].has(HasIndex))
    return true;
  // A cell for each unknown subscript would slow down every later join.
  constexpr size_t MostCells = 16;
  const auto Aliases = M.list({Listing::Kind::Aliases, Key});
  const bool Tells =
      T[Key].has(HasTurn | HasSweep) ||
      (!T[Value].is(SymbolKind::Unknown) && Aliases.size() < MostCells) ||
      M.S.Memory.get(Key) != NoTerm;
  for (const Term Other : Aliases)
    if (!isUnknown(T, M.read(Other)))
      M.write(Other, T.symbol());
  const Term Family = M.Memory.key(Slot::Content, Any);
  if (!Tells || !isUnknown(T, M.read(Family)))
    M.write(Family, T.make(TermKind::Member, {T.symbol(), Any}));
  return Tells;
}

/// The array that \p Address is in, if it is one of several places there and
/// some are unknown.
Term arrayOfCursor(const Terms &T, Term Address) {
  if (T.kind(Address) != TermKind::Choice)
    return NoTerm;
  const auto Places = leavesOf(T, Address);
  const Term Array = baseOf(T, Places.front());
  bool SomeUnknown = false;
  for (const Term Place : Places) {
    if (baseOf(T, Place) != Array)
      return NoTerm;
    SomeUnknown |= !T.number(offsetOf(T, Place));
  }
  return SomeUnknown ? Array : NoTerm;
}

/// Whether \p Address is reached from a global that no file of the run defines.
bool isForeign(Machine &M, Term Address) {
  const Object *Source = M.objectAt(sourceOf(M.T, Address));
  return Source && Source->Declared && Source->Declared->isGlobal() &&
         !Source->Declared->Defined;
}

void forEachPlace(Machine &M, Term Address,
                  llvm::function_ref<void(Term)> Body) {
  M.split(Address, [&](Term Place) {
    if (isUsable(M.T, Place) && M.T.kind(Place) != TermKind::DeviceAddress)
      Body(Place);
  });
}

} // namespace

Term load(Machine &M, Term Address) {
  const auto Held = [&](Term Place) {
    return isUsable(M.T, Place) ? M.read(Slot::Content, hostAddress(M.T, Place))
                                : Zero;
  };
  if (M.T.kind(Address) != TermKind::Choice)
    return Held(Address);
  return widen(M.T, mapLeaves(M.T, Address, Held));
}

void store(Machine &M, Term Address, Term Value, bool Pointer) {
  // Cells for each place that a cursor may be at would multiply with each
  // store.
  if (const Term Array = Pointer ? NoTerm : arrayOfCursor(M.T, Address)) {
    Address = offsetBy(M.T, Array, M.T.symbol());
    Value = M.T.symbol();
  }
  forEachPlace(M, Address, [&](Term Place) {
    const Term Key = M.Memory.key(Slot::Content, Place);
    if (Pointer)
      expose(M.T, Value);
    else if (M.T.number(Value) && isForeign(M, Place))
      M.add(M.Memory.key(Slot::Foreign), M.T.root(Place));
    if (Pointer || disturbSiblings(M, Key, Value))
      M.write(Key, Value);
  });
}

void copyContents(Machine &M, Term To, Term From, bool Elements) {
  Terms &T = M.T;
  forEachPlace(M, To, [&](Term Target) {
    M.split(From, [&](Term Source) {
      Source = hostAddress(T, Source);
      const bool Array = fillsArray(T, Target, Elements);
      if (Source == Target)
        return;
      if (!isUsable(T, Source) || (Elements && !fillsArray(T, Source, Array)))
        return fill(M, Target, T.symbol(), Array);
      llvm::SmallVector<std::pair<Term, Term>, 8> Copies;
      for (const Term Key : contentsOf(M, Source, Array))
        Copies.emplace_back(
            M.Memory.key(M.Memory.slotOf(Key),
                         rebase(T, M.Memory.addressOf(Key), Source, Target)),
            M.read(Key));
      // With an unknown subscript, the source may be any of several cells.
      if (!Array && offsetOf(T, Source) != Zero)
        Copies.emplace_back(M.Memory.key(Slot::Content, Target),
                            load(M, Source));
      M.split(fillOf(M, Source, Array),
              [&](Term Fill) { fill(M, Target, Fill, Array); });
      for (const auto &[Key, Value] : Copies)
        if (Value != True || M.Memory.slotOf(Key) == Slot::Content)
          M.write(Key, Value);
    });
  });
}

void zeroContents(Machine &M, Term Address, bool Elements) {
  forEachPlace(M, Address, [&](Term Place) {
    fill(M, Place, Zero, fillsArray(M.T, Place, Elements));
  });
}

void forgetContents(Machine &M, Term Address, bool Elements) {
  // To forget each of many targets is cheaper than to keep their conditions.
  if (M.T[Address].Tests > 2) {
    for (const Term Leaf : leavesOf(M.T, Address))
      forgetContents(M, Leaf, Elements);
    return;
  }
  forEachPlace(M, Address, [&](Term Place) {
    if (Elements && !fillsArray(M.T, Place, Elements))
      forgetNumbers(M, baseOf(M.T, Place));
    fill(M, Place, M.T.symbol(), fillsArray(M.T, Place, Elements));
  });
}

void eraseContents(Machine &M, Term Root) {
  for (const Term Key : contentsOf(M, Root, /*Elements=*/true))
    M.erase(Key);
}

void forgetNumbers(Machine &M, Term Address) {
  Terms &T = M.T;
  const auto IsPointer = [&](Term Leaf) {
    return isKnownAddress(T, Leaf) || isUnknown(T, Leaf) ||
           T.kind(Leaf) == TermKind::DeviceAddress ||
           T[Leaf].is(SymbolKind::Argument);
  };
  forEachPlace(M, Address, [&](Term Place) {
    const Term Base = baseOf(T, Place);
    if (llvm::is_contained(leavesOf(T, fillOf(M, Base, /*Array=*/true)), Zero))
      M.write(Slot::FillArray, Base, T.symbol());
    for (const Term Key : contentsOf(M, Base, /*Elements=*/true)) {
      const auto Leaves = leavesOf(T, M.read(Key));
      if (M.Memory.slotOf(Key) == Slot::Content
              ? llvm::none_of(Leaves, IsPointer)
              : llvm::is_contained(Leaves, Zero))
        M.write(Key, T[Key].has(HasIndex)
                         ? T.make(TermKind::Member,
                                  {T.symbol(), M.Memory.addressOf(Key)})
                         : T.symbol());
    }
  });
}

void forgetForeignNumbers(Machine &M) {
  const GuardedList All = M.members(Slot::Foreign);
  for (const Guarded &Root : All)
    forgetNumbers(M, Root.Value);
  if (!All.empty())
    M.write(Slot::Foreign, False);
}

llvm::SmallVector<Term, 8> reachableFrom(Machine &M,
                                         llvm::ArrayRef<Term> Addresses) {
  Terms &T = M.T;
  llvm::SmallSetVector<Term, 8> Found;
  const auto Add = [&](Term Value) {
    for (Term Leaf : leavesOf(T, Value)) {
      if (T.kind(Leaf) == TermKind::Callable)
        Leaf = T[Leaf][0];
      const TermKind Kind = T.kind(T.root(Leaf));
      if (Kind == TermKind::Object || isUnknown(T, T.root(Leaf)) ||
          Kind == TermKind::Symbol)
        Found.insert(T.root(Leaf));
    }
  };
  for (const Term Address : Addresses)
    Add(Address);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (size_t Index = 0; Index < Found.size() && Found.size() <= MostReached;
       ++Index)
    for (const Term Key : contentsOf(M, Found[Index], /*Elements=*/true))
      if (M.Memory.slotOf(Key) == Slot::Content)
        for (const Term Leaf : leavesOf(T, M.read(Key)))
          if (!T[Leaf].is(SymbolKind::Unknown))
            Add(Leaf);
  return Found.takeVector();
}

} // namespace accthreadlint::runtime
