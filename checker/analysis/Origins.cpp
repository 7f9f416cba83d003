#include "checker/analysis/Origins.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {
namespace {

constexpr ptrdiff_t MostOfOneKind = 4;

void markMixed(OriginList &All) {
  if (llvm::any_of(All, [&](const Origin &Each) {
        return Each.Memory != All.front().Memory;
      }))
    for (Origin &Each : All)
      Each.Mixed = true;
}

} // namespace

Origin Origins::closed(Value Object) const {
  const Node &N = V[Object];
  if (N.Kind == ValueKind::DeviceAddress)
    return {.What = Object, .Memory = MemoryKind::Device, .IsMirror = true};
  return {Object, N.Kind == ValueKind::Variable ? MemoryKind::Host : N.Memory};
}

const Node &Origins::root(const Origin &Made) const {
  const Node *N = &V[Made.What];
  while (N->Kind == ValueKind::Fresh && N->A != NoValue)
    N = &V[N->A];
  return *N;
}

void Origins::add(OriginList &Into, const Origin &Next) const {
  const auto Alike = [&](const Origin &Each) {
    return Each.Memory == Next.Memory && Each.Doubtful == Next.Doubtful &&
           Each.Switched == Next.Switched;
  };
  if (llvm::count_if(Into, Alike) < MostOfOneKind &&
      llvm::none_of(Into, [&](const Origin &Each) {
        return Alike(Each) && &root(Each) == &root(Next) &&
               Each.Member == Next.Member;
      }))
    Into.push_back(Next);
}

Name Origins::memberOf(Value Address) const {
  Name Outermost;
  for (; Address != V[Address].Root; Address = V[Address].A)
    if (V.is(Address, ValueKind::Field) && V[Address].Label.ref() != RowField)
      Outermost = V[Address].Label;
  return Outermost;
}

/// The block of \p In that allocates \p Object, or has it allocated; else 0.
uint32_t Origins::madeIn(const Instance &In, Value Object) {
  if (Blocks.try_emplace({&In, nullptr}).second)
    for (const Step &Each : In.Steps)
      if (Each.is(EventKind::Allocate) || Each.called())
        Blocks[{&In, Each.Source}] = Each.Block;
  return Blocks.lookup({&In, V[Object].Site});
}

OriginList Origins::at(const Step &Use, Value Of) {
  OriginList Found;
  for (const Value Each : V.alternatives(Of)) {
    const Value Object = V[Each].Root;
    const Node &N = V[Object];
    // As after a helper that fills in its argument unless it fails.
    if (Each != Of && Whole.Mem.isUnset(Object))
      continue;
    OriginList Own;
    if (const Event *Death = Whole.Mem.death(Use.Before, Object))
      Own = {{Object, MemoryKind::Expired, Death}};
    else if (N.Kind == ValueKind::Pick)
      Own = at(Use, N.A);
    else if (N.FromCaller && N.Kind != ValueKind::DeviceAddress)
      Own = onEntry(*Use.In, Object);
    else
      Own = {closed(Object)};
    // A flag that decides on the allocation too does not come between them.
    const bool Switched = N.Kind != ValueKind::Pick && Use.isSwitched() &&
                          Use.isSwitched(madeIn(*Use.In, Object));
    for (Origin &Next : Own) {
      Next.Switched |= Switched;
      if (Next.Member.empty())
        Next.Member = memberOf(Each);
      add(Found, Next);
    }
  }
  // A null pointer is no kind of memory.
  if (llvm::any_of(Found, [](const Origin &Each) {
        return Each.Memory != MemoryKind::Unknown;
      }))
    llvm::erase_if(Found, [&](const Origin &Each) {
      return V.number(Each.What) == 0 && Each.Memory == MemoryKind::Unknown;
    });
  markMixed(Found);
  for (Origin &Each : Found) {
    if (!Each.Route || &Each.Route.outermost() != &Use)
      Each.Route = Whole.trace(Use, Each.Route);
    Each.Doubtful |= Each.Mixed && !Use.isCertain();
  }
  return Found;
}

OriginList Origins::onEntry(const Instance &In, Value Object) {
  // An entry that is still empty ends the recursion.
  if (const auto [Entry, IsNew] = Known.try_emplace({&In, Object}); !IsNew)
    return Entry->second;
  OriginList Found;
  // A number computed from an argument keeps its form, whatever that is.
  if (In.Reached != Instance::Entry::Called)
    Found = V.is(Object, ValueKind::Operator) ? OriginList{closed(Object)}
                                              : stored(Object);
  for (const Step *Caller : In.Callers)
    for (const Origin &Each : at(*Caller, Whole.lift(*Caller, Object)))
      add(Found, Each);
  return Known[{&In, Object}] = Found;
}

uintptr_t Origins::holder(Value Address) {
  const Node &N = V[V.flatten(Address)];
  if (N.Kind == ValueKind::Field)
    return N.Label.ref().starts_with("lambda::") ? 0 : N.Label.key();
  return N.Declared && N.Declared->isGlobal() ? identity(*N.Declared) : 0;
}

OriginList Origins::stored(Value Object) {
  if (!Writes) {
    Writes.emplace();
    for (const EventKind Kind : {EventKind::Assign, EventKind::Allocate})
      for (const Step *Write : Whole.steps(Kind))
        (*Writes)[holder(Write->Target)].emplace_back(Write, Write->Operand);
    // A helper that fills in its argument does not know whose field that is.
    for (const Step *Call : Whole.steps(EventKind::Call)) {
      if (Call->Unseen)
        for (const Value Given : Call->Arguments)
          (*Writes)[holder(Given)].emplace_back(Call, UnknownValue);
      for (const Cell &Each : Call->Callee
                                  ? llvm::ArrayRef(Call->Callee->Written)
                                  : llvm::ArrayRef<Cell>())
        if (Each.Type == Cell::Kind::Exact &&
            V.is(Each.Address, ValueKind::Content))
          if (const uintptr_t Key = holder(Whole.lift(*Call, Each.Address)))
            (*Writes)[Key].emplace_back(Call, Whole.lift(*Call, Each.Held));
    }
  }
  const uintptr_t Key =
      V.is(Object, ValueKind::Content) ? holder(V[Object].A) : 0;
  const auto Written = Writes->find(Key);
  if (Key == 0 || Written == Writes->end())
    return {Origin()};
  if (const auto [Entry, IsNew] = Held.try_emplace(Key); !IsNew)
    return Entry->second;
  OriginList Found;
  for (const auto &[Write, Given] : Written->second)
    for (Origin Each : at(*Write, Given)) {
      Each.Route = {};
      Each.Switched = Each.Doubtful;
      Each.Presumed = true;
      add(Found, Each);
    }
  const Origin *Some = llvm::find_if(
      Found, [&](const Origin &Each) { return !V.number(Each.What); });
  if (Found.empty() || llvm::any_of(Found, [&](const Origin &Each) {
        return !V.number(Each.What) && Each.Memory != Some->Memory;
      }))
    Found = {Origin()};
  return Held[Key] = Found;
}

bool Origins::hasDeviceMemory() const {
  return llvm::any_of(
      llvm::concat<const Step *const>(Whole.steps(EventKind::Allocate),
                                      Whole.steps(EventKind::Assign)),
      [&](const Step *At) {
        const MemoryKind Memory = closed(V[At->Operand].Root).Memory;
        return Memory == MemoryKind::Device || Memory == MemoryKind::Managed;
      });
}

bool Origins::isShared(const Origin &Made) {
  if (!Shared) {
    Shared.emplace();
    for (const EventKind Kind : {EventKind::Map, EventKind::Pin})
      for (const Step *Each : Whole.steps(Kind))
        if (Kind == EventKind::Pin || makesPresent(Each->Source->Clause))
          for (const Origin &Mapped : at(*Each, Each->Target))
            if ((Kind == EventKind::Pin) == (Mapped.Memory == MemoryKind::Host))
              (*Shared)[&root(Mapped)].insert(Mapped.Member.key());
  }
  const auto Members = Shared->find(&root(Made));
  return Members != Shared->end() &&
         (Made.Member.empty() || Members->second.contains(Name().key()) ||
          Members->second.contains(Made.Member.key()));
}

} // namespace accthreadlint::analysis
