#include "checker/domain/Store.h"

#include "checker/domain/Addresses.h"
#include "checker/domain/Families.h"
#include "checker/domain/Values.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::domain {
namespace {

/// The condition under which two addresses of one shape are the same.
Term sameAddress(Terms &T, Term A, Term B) {
  Term Same = True;
  for (; A != B; A = parentOf(T, A), B = parentOf(T, B)) {
    if (parentOf(T, A) == NoTerm && baseOf(T, A) != baseOf(T, B))
      return False;
    Same = both(T, Same, isEqual(T, offsetOf(T, A), offsetOf(T, B)));
  }
  return Same;
}

/// Work that hangs on forgotten conditions can decide little, so only the
/// latest of it is kept.
Term withFewDoubts(Terms &T, Term Set) {
  constexpr size_t MostKept = 32;
  if (T[Set].Count <= 2 * MostKept)
    return Set;
  GuardedList Members = membersOf(T, Set);
  const auto IsLost = [&](Guarded Member) {
    return T[Member.Guard].has(HasLost);
  };
  auto Lost = static_cast<size_t>(llvm::count_if(Members, IsLost));
  llvm::erase_if(Members, [&](Guarded Member) {
    return IsLost(Member) && Lost-- > MostKept;
  });
  return setOf(T, std::move(Members));
}

/// Each arm of a dispatcher may queue the same work from a place of its own.
/// Those with the shortest conditions are kept, and one under a forgotten
/// condition stands for the others.
Term withFewOrigins(Terms &T, Term Set) {
  constexpr size_t MostExact = 16;
  constexpr size_t MostOrigins = 2;
  if (T[Set].Count <= 2 * MostExact)
    return Set;
  GuardedList Members = membersOf(T, Set);
  llvm::sort(Members, [&](Guarded A, Guarded B) {
    return std::tuple(T[A.Guard].has(HasLost), T[A.Guard].Tests, A.Value) <
           std::tuple(T[B.Guard].has(HasLost), T[B.Guard].Tests, B.Value);
  });
  struct Alike {
    size_t Count = 0;
    Guarded *Rest = nullptr;
  };
  llvm::DenseMap<std::pair<int64_t, llvm::ArrayRef<Term>>, Alike> ByWork;
  for (Guarded &Member : Members) {
    Alike &Same = ByWork[withoutOrigin(T, Member.Value)];
    if (++Same.Count <= MostOrigins + 1) {
      Same.Rest = &Member;
      continue;
    }
    Member.Guard = False;
    if (Same.Count == MostOrigins + 2)
      Same.Rest->Guard = freeCondition(T, SymbolKind::Lost);
  }
  return setOf(T, std::move(Members));
}

/// What \p Key holds if \p Family holds \p Value; \p Family if it is no member.
Term ofMember(Terms &T, Term Family, Term Key, Term Value) {
  if (const Term Known = T.cached(Family, Key, Value))
    return Known;
  Subscripts Found;
  const Term Own = matches(T, T[Family][0], T[Key][0], Found)
                       ? instantiate(T, Value, Found)
                       : Family;
  return T.cached(Family, Key, Value) = Own;
}

bool hasConstantSubscripts(const Terms &T, Term Address) {
  for (; Address != NoTerm; Address = parentOf(T, Address))
    if (!T.number(offsetOf(T, Address)))
      return false;
  return true;
}

} // namespace

Store::Store(Terms &T) : T(T) {
  for (unsigned Kind = 0; Kind <= static_cast<unsigned>(LastSlot); ++Kind)
    Singletons[Kind] = T.make(TermKind::Key, {}, 0, Kind);
}

void Store::enlist(Term Key) {
  const auto IsNew = [&](Term Id) {
    if (Listed.size() <= Id)
      Listed.resize(2 * size_t{Id});
    const bool Was = Listed[Id];
    Listed[Id] = true;
    return !Was;
  };
  if (addressOf(Key) == NoTerm || !IsNew(Key))
    return;
  Term Shape = shapeOf(T, addressOf(Key));
  Bucket &Own = Buckets[Shape];
  if (T[Key].has(HasIndex)) {
    Own.Families.push_back(Key);
    T[Shape].Marks |= HasFamily;
  } else {
    Own.Keys.push_back(Key);
  }
  for (; T.kind(Shape) == TermKind::Field && IsNew(Shape); Shape = T[Shape][0])
    Buckets[T[Shape][0]].Members.push_back(Shape);
}

Term Store::fromFamily(const Cells &In, Term Key) {
  // Claims are kept by shape, so no family has any.
  const Term Address = slotOf(Key) == Slot::Freshness ? NoTerm : addressOf(Key);
  if (Address == NoTerm || (T[shapeOf(T, Address)].Marks & HasFamily) == 0)
    return NoTerm;
  // An object that a replay has made may have the mark and no cell.
  const auto Known = Buckets.find(shapeOf(T, Address));
  if (Known == Buckets.end())
    return NoTerm;
  for (const Term Family : llvm::reverse(Known->second.Families))
    if (const Term Value =
            slotOf(Family) == slotOf(Key) ? In.get(Family) : NoTerm)
      if (const Term Own = ofMember(T, Family, Key, Value); Own != Family)
        return Own;
  return NoTerm;
}

Term Store::written(const Cells &In, Term Key) {
  const Term Value = held(In, Key);
  return Value != NoTerm ? Value : fromFamily(In, Key);
}

Term Store::unwrittenContent(const Cells &In, Term Address) {
  for (Term Part = Address; Part != NoTerm; Part = parentOf(T, Part)) {
    if (!Buckets.contains(shapeOf(T, Part)))
      continue;
    for (const Slot Kind : {Slot::Fill, Slot::FillArray}) {
      const Term From = Kind == Slot::Fill ? Part : baseOf(T, Part);
      const Term Source = written(In, key(Kind, From));
      if (Source == NoTerm || Source == True)
        continue;
      return mapLeaves(T, Source, [&](Term Leaf) {
        // True stands for no fill on this path.
        if (Leaf == Zero)
          return Zero;
        return T.make(TermKind::Initial,
                      Leaf == True ? Address : rebase(T, Address, From, Leaf));
      });
    }
  }
  return T.make(TermKind::Initial, Address);
}

/// An unknown subscript may name any element that a constant one has set.
Term Store::aliasing(const Cells &In, Term Key, Term Otherwise) {
  const Term Address = addressOf(Key);
  if (T[Key].has(HasIndex) || hasConstantSubscripts(T, Address))
    return Otherwise;
  const auto Known = Buckets.find(shapeOf(T, Address));
  if (Known == Buckets.end())
    return Otherwise;
  for (const Term Other : Known->second.Keys)
    if (slotOf(Other) == Slot::Content && In.get(Other) != NoTerm &&
        hasConstantSubscripts(T, addressOf(Other)))
      Otherwise = domain::join(T, sameAddress(T, Address, addressOf(Other)),
                               In.get(Other), Otherwise);
  return Otherwise;
}

Term Store::unwritten(const Cells &In, Term Key) {
  const Term Address = addressOf(Key);
  switch (slotOf(Key)) {
  case Slot::Content:
    return unwrittenContent(In, Address);
  case Slot::Fill:
  case Slot::FillArray:
  case Slot::Life:
    return True;
  case Slot::Freshness:
    if (const Term Parent = parentOf(T, Address))
      return get(In, key(Slot::Freshness, Parent));
    return False;
  default:
    return False;
  }
}

/// What a cell of an address holds that \p In does not have.
Term Store::inherited(const Cells &In, Term Key) {
  Term Value = fromFamily(In, Key);
  if (Value == NoTerm)
    Value = unwritten(In, Key);
  return slotOf(Key) == Slot::Content ? aliasing(In, Key, Value) : Value;
}

void Store::set(Cells &In, Term Key, Term Value) {
  if (Value != NoTerm) {
    T[Key].Marks |= HasValue;
    enlist(Key);
  }
  In.set(Key, Value);
}

void Store::forEachBucket(Term Shape,
                          llvm::function_ref<void(Bucket &)> Visit) {
  const auto Found = Buckets.find(Shape);
  if (Found == Buckets.end())
    return;
  Visit(Found->second);
  for (const Term Member : Found->second.Members)
    forEachBucket(Member, Visit);
}

llvm::SmallVector<Term, 8> Store::keysWithin(const Cells &In, Term Address,
                                             bool Elements) {
  llvm::SmallVector<Term, 8> Keys;
  const unsigned Depth = depthOf(T, Address);
  const Term Wanted = Elements ? baseOf(T, Address) : Address;
  const auto PartOf = [&](Term Key) {
    const Term Element = ancestorOf(T, addressOf(Key), Depth);
    return Elements ? baseOf(T, Element) : Element;
  };
  forEachBucket(shapeOf(T, Address), [&](const Bucket &Known) {
    for (const Term Key : Known.Keys)
      if (isOfElement(slotOf(Key)) && In.get(Key) != NoTerm &&
          PartOf(Key) == Wanted)
        Keys.push_back(Key);
    for (const Term Family : Known.Families)
      if (Subscripts Found; isOfElement(slotOf(Family)) &&
                            In.get(Family) != NoTerm &&
                            matches(T, PartOf(Family), Wanted, Found))
        if (const Term Key = instantiate(T, Family, Found);
            Key == Family || In.get(Key) == NoTerm)
          Keys.push_back(Key);
  });
  return Keys;
}

llvm::SmallVector<Term, 8> Store::claimsWithin(const Cells &In, Term Shape) {
  llvm::SmallVector<Term, 8> Keys;
  if (const auto Found = Buckets.find(Shape); Found != Buckets.end())
    for (const Term Member : Found->second.Members) {
      if (const Term Key = key(Slot::Freshness, Member); In.get(Key) != NoTerm)
        Keys.push_back(Key);
      Keys.append(claimsWithin(In, Member));
    }
  return Keys;
}

llvm::SmallVector<Term, 4> Store::aliasesOf(const Cells &In, Term Key) {
  llvm::SmallVector<Term, 4> Aliases;
  const auto Known = Buckets.find(shapeOf(T, addressOf(Key)));
  if (Known == Buckets.end())
    return Aliases;
  const bool IsFamily = T[Key].has(HasIndex);
  for (const Term Other :
       llvm::concat<const Term>(Known->second.Keys, Known->second.Families)) {
    if (Other == Key || slotOf(Other) != slotOf(Key) || In.get(Other) == NoTerm)
      continue;
    Subscripts Found;
    if (IsFamily
            ? matches(T, addressOf(Key), addressOf(Other), Found)
            : !T[Other].has(HasIndex) &&
                  sameAddress(T, addressOf(Key), addressOf(Other)) != False)
      Aliases.push_back(Other);
  }
  return Aliases;
}

void Store::retireObject(Cells &In, Term Object) {
  forEachBucket(Object, [&](const Bucket &Known) {
    for (const Term Key : llvm::concat<const Term>(Known.Keys, Known.Families))
      In.set(Key, NoTerm);
  });
}

void Store::retireKey(Cells &In, Term Key) {
  In.set(Key, NoTerm);
  if (Key >= Listed.size() || !Listed[Key])
    return;
  Listed[Key] = false;
  Bucket &Own = Buckets[shapeOf(T, addressOf(Key))];
  llvm::erase(Own.Keys, Key);
  llvm::erase(Own.Families, Key);
}

Term Store::join(Slot Kind, Term Condition, Term Then, Term Else) {
  if (Then == Else || Condition == True)
    return Then;
  switch (ruleOf(Kind)) {
  case JoinRule::Choice:
    // Where it is forgotten when an object dies, one more path on which it
    // lives tells nothing.
    if (const Term Other = Then == True ? Else : Then;
        Kind == Slot::Life && (Then == True || Else == True) &&
        T[Other].Tests == 1 && T[T[Other][0]].has(HasLost) &&
        llvm::is_contained(T[Other].operands(), True))
      return Other;
    return domain::join(T, Condition, Then, Else);
  case JoinRule::Set:
    if (Kind == Slot::Mappings)
      return joinSets(T, Condition, withFlagsOf(T, Then, Else),
                      withFlagsOf(T, Else, Then));
    if (Kind == Slot::Work)
      return withFewDoubts(
          T, withFewOrigins(T, joinSets(T, Condition, Then, Else)));
    if (Kind == Slot::Batches)
      return withFewDoubts(T, joinSets(T, Condition, Then, Else));
    return joinSets(T, Condition, Then, Else);
  case JoinRule::Claims:
    return joinClaims(T, Condition, withFlagsOf(T, Then, Else),
                      withFlagsOf(T, Else, Then));
  case JoinRule::Latest:
    return std::max(Then, Else);
  case JoinRule::Highest:
    return std::pair(T[Then].Number, Else) > std::pair(T[Else].Number, Then)
               ? Then
               : Else;
  case JoinRule::Renew:
    break;
  }
  return T.symbol();
}

/// Whether the object of \p Key was not allocated on the paths to \p In.
bool Store::isAbsent(const Cells &In, Term Key) {
  const Term Address = addressOf(Key);
  const Term Object = Address == NoTerm ? NoTerm : objectOf(T, Address);
  return Object != NoTerm && T[Object].Tag == AllocatedTag &&
         In.get(key(Slot::Life, Object)) == NoTerm;
}

Cells Store::join(Term Condition, const Cells &Then, const Cells &Else) {
  Cells Result = Then;
  Then.forEachDifference(Else, [&](uint32_t Id, Term First, Term Second) {
    const auto Key = static_cast<Term>(Id);
    if (Second == NoTerm && isAbsent(Else, Key))
      return;
    if (First == NoTerm && isAbsent(Then, Key))
      return Result.set(Key, Second);
    Result.set(Key, join(slotOf(Key), Condition, First ? First : get(Then, Key),
                         Second ? Second : get(Else, Key)));
  });
  return Result;
}

Term Store::given(Slot Kind, Term Value, Term Known) {
  if (Known == True || !isConditional(T, Value))
    return Value;
  if (!holdsSet(Kind))
    return domain::given(T, Value, Known);
  return mapGuards(T, Value,
                   [&](Term Guard) { return domain::given(T, Guard, Known); });
}

} // namespace accthreadlint::domain
