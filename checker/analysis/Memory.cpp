#include "checker/analysis/Memory.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {

using enum Cell::Kind;

namespace {

// A key is the object, the address in it, and the kind of cell.
constexpr unsigned ObjectShift = 32;
constexpr unsigned KindBits = 3;

Cell cellAt(uint64_t Key, Value Held) {
  return {static_cast<Cell::Kind>(Key & ((1U << KindBits) - 1)),
          static_cast<uint32_t>(Key) >> KindBits, Held};
}

} // namespace

uint64_t Memory::key(Cell::Kind Type, Value Address) const {
  return (uint64_t{V[Address].Root} << ObjectShift) | (Address << KindBits) |
         static_cast<uint8_t>(Type);
}

Value Memory::find(Store S, Cell::Kind Type, Value Address) const {
  return S.find(key(Type, Address));
}

void Memory::put(Store &S, Cell::Kind Type, Value Address, Value Held) {
  if (Address > UnknownValue && !V.is(Address, ValueKind::Constant))
    S.set(Nodes, key(Type, Address), Held);
}

void Memory::add(Store &S, Cell::Kind Type, Value Address, Value Held) {
  put(S, Type, Address, V.either(find(S, Type, Address), Held));
}

void Memory::erase(Store &S, const Cell &Gone) {
  put(S, Gone.Type, Gone.Address, NoValue);
}

std::vector<Cell> Memory::cells(Store S) {
  std::vector<Cell> All;
  S.visit([&](uint64_t Key, Value Held) { All.push_back(cellAt(Key, Held)); });
  return All;
}

llvm::SmallVector<Cell, 8> Memory::cells(Store S, Value Address) const {
  llvm::SmallVector<Cell, 8> All;
  S.visit(V[Address].Root,
          [&](uint64_t Key, Value Held) { All.push_back(cellAt(Key, Held)); });
  return All;
}

bool Memory::hasVariableSubscript(Value Address) const {
  for (; Address != V[Address].Root; Address = V[Address].A)
    if (V.is(Address, ValueKind::Element) && !V.number(V[Address].B))
      return true;
  return false;
}

/// Whether the object began its life in this function, and so began empty.
bool Memory::isOwn(Value Address) const {
  const Node &Whole = V[V[Address].Root];
  return Whole.Kind == ValueKind::Fresh ||
         (Whole.Kind == ValueKind::Variable && !Whole.Declared->isGlobal() &&
          Whole.Declared->Kind != Variable::Storage::Parameter);
}

bool Memory::isUnset(Value Held) const {
  if (!V.is(Held, ValueKind::Content) || !isOwn(V[Held].A))
    return false;
  // A library's result is left in a temporary with no write that we see.
  const Variable *Holder = V[V[V[Held].A].Root].Declared;
  return !Holder || Holder->Kind == Variable::Storage::Local;
}

/// The address whose first content \p Address has; or zero, or unknown.
Value Memory::backing(Store S, Value Address) {
  for (Value Whole = Address;; Whole = V[Whole].A) {
    if (const Value From = find(S, Rest, Whole))
      return V.number(From) ? From : V.rebase(Address, Whole, From);
    if (Whole == V[Whole].Root)
      return Address;
  }
}

Value Memory::load(Store S, Value Address) {
  const Node &N = V[Address];
  if (Address <= UnknownValue || N.Kind == ValueKind::Constant)
    return UnknownValue;
  if (N.Kind == ValueKind::Either)
    return V.number(N.A) ? load(S, N.B) : V.either(load(S, N.A), load(S, N.B));
  if (const Value Held = find(S, Exact, Address))
    return Held;
  const Value Flat = V.flatten(Address);
  const Value Among = hasVariableSubscript(Address)
                          ? V.either(find(S, Some, Flat), find(S, Exact, Flat))
                          : find(S, Any, Flat);
  // One constant among other numbers says nothing of the rest.
  if (Among != NoValue && !V.number(Among))
    return V.make(ValueKind::Pick, Among, Address);
  const Value From = backing(S, Address);
  if (V.number(From))
    return Among == NoValue ? From : UnknownValue;
  if (const Node &Whole = V[N.Root];
      From == Address && Whole.Kind == ValueKind::Pick)
    return V.make(ValueKind::Pick, load(S, V.rebase(Address, N.Root, Whole.A)),
                  Address);
  return V.make(ValueKind::Content, From);
}

void Memory::store(Store &S, Value Address, Value Held) {
  if (V.is(Address, ValueKind::Either)) {
    for (const Value Each : V.alternatives(Address))
      store(S, Each,
            V.number(V[Address].A) ? Held : V.either(load(S, Each), Held));
    return;
  }
  const Value Flat = V.flatten(Address);
  if (Flat != Address)
    add(S, Some, Flat, Held);
  if (hasVariableSubscript(Address)) {
    add(S, Any, Flat, Held);
    for (const Cell &Other : cells(S, Address))
      if (Other.Type == Exact && V.flatten(Other.Address) == Flat)
        erase(S, Other);
  }
  if (!V[Address].Vague)
    put(S, Exact, Address, Held);
}

void Memory::copy(Store &S, Value To, Store Source, Value From) {
  if (V.is(To, ValueKind::Either) || V.is(From, ValueKind::Either))
    From = UnknownValue;
  const bool Known = From > UnknownValue && !V.number(From);
  for (const Value Each : V.alternatives(To)) {
    for (const Cell &Old : cells(S, Each))
      if (Old.Type != Dead && V.isUnder(Old.Address, Each))
        erase(S, Old);
    if (!V[Each].Vague)
      put(S, Rest, Each, Known ? backing(Source, From) : From);
  }
  if (!Known)
    return;
  const Value Flat = V.flatten(From);
  for (const Cell &Part : cells(Source, From)) {
    if (Part.Type != Dead && V.isUnder(Part.Address, From)) {
      const Value Moved = V.rebase(Part.Address, From, To);
      if (Part.Type == Exact)
        store(S, Moved, Part.Held);
      else if (Part.Type != Rest || Part.Address != From)
        put(S, Part.Type, Part.Type == Rest ? Moved : V.flatten(Moved),
            Part.Held);
    } else if (Part.Type == Any && V.isUnder(Part.Address, Flat)) {
      store(S, V.rebase(Part.Address, Flat, To),
            load(Source, V.rebase(Part.Address, Flat, From)));
    }
  }
}

void Memory::clobber(Store &S, Value Address, const Event &By) {
  for (const Value Each : V.alternatives(Address))
    copy(S, V.is(Each, ValueKind::Element) ? V[Each].A : Each, Store(),
         V.opaque(By, Each));
}

void Memory::blur(Store &S, Value Address, const Event &By) {
  for (const Value Each : V.alternatives(Address)) {
    const Value Flat = V.flatten(Each);
    for (const Cell &Old : cells(S, Each)) {
      const bool Inside = V.isUnder(V.flatten(Old.Address), Flat);
      if (!V.number(V.alternatives(Old.Held).front()))
        continue;
      if (Inside)
        put(S, Old.Type, Old.Address, V.opaque(By, Old.Address));
      else if (Old.Type == Rest && V.isUnder(Flat, Old.Address) &&
               find(S, Rest, Flat) == NoValue)
        put(S, Rest, Flat, V.opaque(By, Flat));
    }
  }
}

void Memory::revive(Store &S, Value Address) {
  for (const Cell &Old : cells(S, Address))
    erase(S, Old);
}

void Memory::kill(Store &S, Value Address, const Event &By) {
  const Value Whole = V.object(Address);
  if (V[Whole].Vague || V.is(Whole, ValueKind::Either))
    return;
  // What was freed stays readable, so that one fault does not hide the next.
  if (V.is(Whole, ValueKind::Variable))
    revive(S, Whole);
  put(S, Dead, Whole, V.opaque(By));
}

const Event *Memory::death(Store S, Value Address) {
  Value At = find(S, Dead, V.object(Address));
  while (V[At].A != NoValue)
    At = V[At].A;
  return V[At].Site;
}

void Memory::repeat(Store &S, Store Before, const Cell &Written) {
  if (Written.Type == Exact)
    store(S, Written.Address, Written.Held);
  else if (Written.Type == Rest)
    copy(S, Written.Address, Before, Written.Held);
  else if (Written.Type != Dead)
    add(S, Written.Type, V.flatten(Written.Address), Written.Held);
  else if (!V[Written.Address].Vague)
    put(S, Dead, V.object(Written.Address), Written.Held);
}

bool Memory::join(Store &S, Store Other) {
  const Store Own = S;
  return S.merge(Nodes, Other, [&](uint64_t Key, Value Left, Value Right) {
    const Cell At = cellAt(Key, NoValue);
    const bool Both = Left != NoValue && Right != NoValue;
    const Value Either = Left != NoValue ? Left : Right;
    if (At.Type == Dead)
      return Both || V.is(At.Address, ValueKind::Variable) ? Either : NoValue;
    if (At.Type == Rest)
      return !Both && isOwn(At.Address) ? Either : UnknownValue;
    if (Both || At.Type != Exact)
      return V.either(Left, Right);
    const Value Default = load(Left == NoValue ? Own : Other, At.Address);
    const bool Unset =
        isOwn(At.Address) && Default == V.make(ValueKind::Content, At.Address);
    if (Unset)
      return Either;
    return Left == NoValue ? V.either(Default, Right) : V.either(Left, Default);
  });
}

} // namespace accthreadlint::analysis
