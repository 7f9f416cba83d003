#include "checker/runtime/memory/Pointers.h"

#include "checker/link/Linker.h"
#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/data/PresentTable.h"
#include "checker/runtime/memory/Contents.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using Kind = PointerMisuse::Kind;

bool hasDeviceMemory(const Machine &M) {
  return (M.Effects & link::TakesDeviceMemory) != 0;
}

Term causeOf(Machine &M, Term Address) {
  if (M.T.kind(Address) == TermKind::DeviceAddress)
    return M.T[Address][1];
  const Object *Known = M.objectAt(Address);
  return Known ? Known->Made : NoTerm;
}

PointerMisuse misuse(Machine &M, Operand Used, Kind Use) {
  return {.Type = Use,
          .Use = M.pathOf(M.here()),
          .Subject = Used.Item ? subjectOf(*M.At, *Used.Item)
                               : subjectOf(*M.At, Used.Written),
          .Item = Used.Item};
}

/// For a pointer that a member or a global held when the entry point began.
void logUnknownUse(Machine &M, Operand Used, Kind Use) {
  const Terms &T = M.T;
  const Term Root = T.root(Used.Address);
  if (M.In.FromMain || T.kind(Root) != TermKind::Initial ||
      T.kind(Used.Address) == TermKind::DeviceAddress ||
      T[sourceOf(T, Root)].is(SymbolKind::Unknown) ||
      (Use != Kind::Present && M.Log->EntryMayRunAnywhere))
    return;
  const uintptr_t Holder = holderOf(M, T[Root][0]);
  const void *Site = Used.Item ? static_cast<const void *>(Used.Item) : M.At;
  if (Holder != 0)
    M.bindToSite();
  if (Holder != 0 && !M.Pointers.Logged.contains({Site, Holder, false}) &&
      !isSwitched(M, NoTerm)) {
    M.Pointers.Logged.insert({Site, Holder, false});
    M.Pointers.Uses.push_back(
        {runtime::Holder{Holder}, M.Log->Main, misuse(M, Used, Use)});
  }
}

} // namespace

Origin originOf(Machine &M, Term Address) {
  Origin Made{kindOf(M, Address)};
  if (M.T.kind(Address) == TermKind::DeviceAddress) {
    Made.Translation = M.pathOf(M.T[Address][1]);
  } else if (const Object *Known = M.objectAt(Address)) {
    Made.Declared = Known->Declared;
    Made.Allocation = M.pathOf(Known->Made);
    Made.Death = M.pathOf(Known->Died);
  }
  return Made;
}

PointerMisuse *checkPointer(Machine &M, Operand Used, Kind Use,
                            llvm::function_ref<Term(Term)> Faulty) {
  Terms &T = M.T;
  Term Witness = NoTerm;
  Suspicion Wrong{.What = "a pointer's kind of memory", .OfPointer = true};
  Wrong.Fault = mapLeaves(T, Used.Address, [&](Term Address) {
    return isUsable(T, Address) ? Faulty(Address) : False;
  });
  if (Wrong.Fault == False)
    return nullptr;
  for (const auto &[Address, Guard] : alternatives(T, Used.Address))
    if (Witness == NoTerm && M.possible(both(T, Guard, Wrong.Fault)))
      Witness = Address;
  if (Witness == NoTerm)
    return nullptr;
  Wrong.Cause = causeOf(M, Witness);
  Wrong.Cured =
      both(T, negate(T, Wrong.Fault), where(T, Used.Address, [&](Term Address) {
             // What an uninitialised local holds is no other pointer.
             return isUsable(T, Address) &&
                    (T.kind(Address) != TermKind::Initial ||
                     !M.objectAt(T[Address][0]) || !M.In.FromMain);
           }));
  const Verdict Judged = judge(M, Wrong);
  if (Judged == Verdict::Silent)
    return nullptr;
  PointerMisuse &Fault = M.Seen.Misuses.emplace_back(misuse(M, Used, Use));
  Fault.Made = originOf(M, Witness);
  Fault.Certain = Judged == Verdict::Certain;
  return &Fault;
}

MemoryKind kindOf(Machine &M, Term Address) {
  if (M.T.kind(Address) == TermKind::DeviceAddress)
    return MemoryKind::Device;
  const Object *Known = M.objectAt(Address);
  return Known ? Known->Memory : MemoryKind::Unknown;
}

DeviceReach reachOf(Machine &M, Term Address) {
  return static_cast<DeviceReach>(
      M.T[M.read(Slot::Reach, M.T.root(Address))].Number);
}

void setReach(Machine &M, Term Address, DeviceReach Reach) {
  for (const Term Leaf : leavesOf(M.T, Address))
    if (isUsable(M.T, Leaf) && M.T.kind(Leaf) != TermKind::DeviceAddress &&
        (Reach == DeviceReach::Registered ||
         kindOf(M, Leaf) == MemoryKind::Unknown))
      M.write(Slot::Reach, M.T.root(Leaf),
              M.T.constant(static_cast<int64_t>(Reach)));
}

bool runsOnHost(Machine &M) {
  return M.build().HostOnly || M.read(Slot::OnHost) == True;
}

/// NVHPC's user guide: `-gpu=managed` shares the heap, and `unified` all
/// memory.
bool isShared(Machine &M, Term Address) {
  const Build &How = M.build();
  const Object *Known = M.objectAt(Address);
  if (Known && Known->Memory == MemoryKind::Managed && !isBuiltByGcc(M.build()))
    return true;
  return How.Unified || (How.Managed && !(Known && Known->Declared)) ||
         runsOnHost(M);
}

void checkHostUse(Machine &M, Operand Used, Kind Use) {
  if (!hasDeviceMemory(M))
    return;
  logUnknownUse(M, Used, Use);
  checkPointer(M, Used, Use, [&](Term Address) {
    const MemoryKind Memory = kindOf(M, Address);
    return Memory == MemoryKind::Device ||
                   (Memory == MemoryKind::Managed && Use == Kind::HostFree)
               ? True
               : False;
  });
}

/// OpenACC 3.3, 2.7.5: `present` looks up a host address.
void checkPresent(Machine &M, Operand Used) {
  // GCC passes a pointer that no clause names by value.
  const DataItem &Item = *Used.Item;
  if (!hasDeviceMemory(M) || (Item.Implicit && isBuiltByGcc(M.build()) &&
                              Item.Shape == DataItem::Form::Pointer))
    return;
  const bool OfHolder = Used.Written == Item.Holder;
  if (!OfHolder)
    logUnknownUse(M, Used, Kind::Present);
  bool Always = true;
  checkPointer(M, Used, Kind::Present, [&](Term Address) {
    const MemoryKind Memory = kindOf(M, Address);
    Term Absent = False;
    if (Memory == MemoryKind::Device ||
        (Memory == MemoryKind::Managed && isBuiltByGcc(M.build())))
      Absent =
          findMapping(M, {hostAddress(M.T, Address), One, One}) == NoTerm ||
                  M.T.kind(Address) == TermKind::DeviceAddress
              ? True
              : False;
    Always &= Absent == True;
    return Absent;
  });
  if (!Always && !Item.Implicit && !OfHolder)
    M.Seen.PresentOnHost.try_emplace(&Item, M.At);
}

void checkDeviceOperand(Machine &M, Operand Used, bool Launches) {
  Term Mapped = NoTerm;
  PointerMisuse *Fault =
      checkPointer(M, Used, Kind::DeviceOperand, [&](Term Address) {
        const MemoryKind Memory = kindOf(M, Address);
        if ((Memory != MemoryKind::Host && Memory != MemoryKind::Unknown) ||
            isShared(M, Address) ||
            reachOf(M, Address) == DeviceReach::Registered)
          return False;
        // Some machines let a kernel read any memory, and CUDA code counts on
        // that.
        if (Memory == MemoryKind::Host && !Launches)
          return True;
        // What a data clause maps is host memory, wherever it came from.
        const Term Found = findMapping(M, {Address, One, One});
        if (Found == NoTerm || !Mapping::of(M.T, Found).isOfHostData())
          return False;
        Mapped = Mapping::of(M.T, Found).Trace;
        return True;
      });
  if (Fault)
    Fault->Mapping = M.pathOf(Mapped);
}

void checkAlive(Machine &M, Operand Used, Kind Use) {
  Term Death = NoTerm;
  PointerMisuse *Fault = checkPointer(M, Used, Use, [&](Term Address) {
    const Object *Known = M.objectAt(Address);
    if (!Known || Known->Expired)
      return Known ? True : False;
    return where(M.T, M.read(Slot::Life, M.T.root(Address)), [&](Term Life) {
      Death = Life == True ? Death : Life;
      return Life != True;
    });
  });
  if (Fault && Death != NoTerm)
    Fault->Made.Death = M.pathOf(Death);
}

uintptr_t holderOf(Machine &M, Term Cell) {
  const Node &Base = M.T[baseOf(M.T, Cell)];
  if (Base.Kind == TermKind::Field)
    return Base.Number;
  const Object *Known = M.objectAt(Cell);
  return Known && Known->Declared && Known->Declared->isGlobal()
             ? link::identity(*Known->Declared)
             : 0;
}

void logPointerStore(Machine &M, Term Cell, Term Value) {
  if (!hasDeviceMemory(M))
    return;
  const Terms &T = M.T;
  for (const Term Place : leavesOf(T, Cell)) {
    const uintptr_t Holder = holderOf(M, hostAddress(T, Place));
    for (const Term Stored : leavesOf(T, Value)) {
      const Term Root = T.root(Stored);
      if (Holder == 0 || !isUsable(T, Stored) ||
          (T.kind(Root) == TermKind::Initial &&
           holderOf(M, T[Root][0]) == Holder))
        continue;
      const bool OnDevice = kindOf(M, Stored) == MemoryKind::Device &&
                            T.kind(Stored) != TermKind::DeviceAddress;
      if (M.Pointers.Logged.insert({M.At, Holder + OnDevice, true}).second)
        M.Pointers.Stores.push_back(
            {runtime::Holder{Holder}, M.At->In->File,
             OnDevice ? std::optional(originOf(M, Stored)) : std::nullopt});
    }
  }
}

void PointerLog::finish(Observations &Seen) {
  llvm::DenseMap<Holder, std::vector<Store>> ByHolder;
  for (Store &Stored : Stores)
    ByHolder[Stored.In].push_back(std::move(Stored));
  for (Use &Used : Uses) {
    const Origin *Made = nullptr;
    const bool OnlyDevice =
        llvm::all_of(ByHolder[Used.Of], [&](const Store &Stored) {
          if (!link::Linker::isVisible(*Stored.By, Used.Main))
            return true;
          Made = Made || !Stored.Made ? Made : &*Stored.Made;
          return Stored.Made.has_value();
        });
    if (!OnlyDevice || !Made)
      continue;
    Used.Fault.Made = *Made;
    Seen.Misuses.push_back(std::move(Used.Fault));
  }
}

} // namespace accthreadlint::runtime
