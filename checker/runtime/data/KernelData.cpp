#include "checker/runtime/data/KernelData.h"

#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/runtime/data/Bounds.h"
#include "checker/runtime/data/Reads.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Contents.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::runtime {
namespace {

bool varies(const Terms &T, const Kernel &Code, Term Test) {
  return T[Test].has(HasSweep) || T[Test].Newest >= Code.FirstMade;
}

/// The part of \p Read that no other turn can have written first: a later write
/// in the code may come earlier in time.
std::optional<Contact> unwrittenPart(Machine &M, const Kernel &Code,
                                     const KernelAccess &Access, Contact Read) {
  Terms &T = M.T;
  const Term Member = shapeOf(T, Read.Address);
  const Term Address = Read.Address;
  for (const KernelAccess &Later :
       llvm::drop_begin(Code.Accesses, &Access - Code.Accesses.data())) {
    if (!Later.Writes && !Later.Unseen)
      continue;
    for (const Term Leaf : leavesOf(T, Later.Address)) {
      const Term Host = flattened(T, hostAddress(T, Leaf));
      if (shapeOf(T, Host) != Member)
        continue;
      if (Read.Somewhere && Later.Guard != Access.Guard)
        return std::nullopt;
      if (Host == Address)
        continue;
      if (Read.Somewhere)
        return std::nullopt;
      Read.Address = atFirstTurn(T, Address);
    }
  }
  return Read;
}

bool read(Machine &M, const Kernel &Code, const KernelAccess &Access,
          const Contact &Made) {
  // The construct's own clause attaches the pointer.
  if (Made.OfPointer &&
      llvm::is_contained(Code.Attached, shapeOf(M.T, Made.Address)))
    return true;
  const std::optional<Contact> Part = unwrittenPart(M, Code, Access, Made);
  if (Part && Part->Address == Made.Address)
    return checkRead(M, Made);
  if (!isSuspect(M, Made))
    return checkRead(M, Made);
  return Part && checkRead(M, *Part);
}

/// Whether how far \p Address goes in its array depends on an outer loop.
bool isJagged(Terms &T, Term Address) {
  return llvm::any_of(
      Polynomial(T, offsetOf(T, Address)).Monomials, [&](const auto &Part) {
        return T[boundOf(T, Part.first, Side::Highest)].has(HasSweep);
      });
}

/// Whether the kernel uses the host's value of a scalar, whatever is mapped.
bool isByValue(Machine &M, const op::Access &Op, const Presence &Table) {
  return Op.Unnamed && llvm::none_of(Table.Entries, [&](Guarded Member) {
           return Mapping::of(M.T, Member.Value).Device == NoTerm;
         });
}

} // namespace

Term uniformGuard(Machine &M, const Kernel &Code, const KernelAccess &Access) {
  return forSome(M.T, Access.Guard,
                 [&](Term Test) { return varies(M.T, Code, Test); });
}

bool touchCopy(Machine &M, const Kernel &Code, const KernelAccess &Access,
               Term Host, const Presence &Table) {
  Terms &T = M.T;
  const op::Access &Op = *Access.At->Op->as<op::Access>();
  const Term Root = T.root(Host);
  if (Access.Writes && Table.Entries.empty() && isLost(M, Host))
    loseSight(M);
  if (!hasCopies(M, Root))
    return true;
  const Term Uniform = uniformGuard(M, Code, Access);
  Contact Made{.Address = Host,
               .Bytes = Access.Bytes,
               .Side = Copy::Device,
               .Stored = Access.Stored,
               .Somewhere = Op.Perhaps || Uniform != Access.Guard ||
                            isSelected(T, Host, M.Guard),
               .Wanders = Access.Wanders,
               .OfPointer = Op.Pointer,
               .Source = Access.At,
               .Written = Op.Address};
  if (isByValue(M, Op, Table)) {
    if (Access.Writes)
      noteWriteOfBoth(M, Made);
    return true;
  }
  bool Known = true;
  const bool OfOneRow = T[M.Guard].has(HasSweep);
  // A row that only one turn is at stands for those of the others.
  const llvm::SaveAndRestore Any(M.Guard, forSome(T, M.Guard, [&](Term Test) {
                                   return varies(T, Code, Test);
                                 }));
  const Term Held =
      presumptionOf(M, Host) == Presumption::Mapped ? True : Table.Found;
  M.under(both(T, Uniform, Held), [&] {
    if (!(OfOneRow && isJagged(T, Host)) && checkReach(M, Made, Table))
      return;
    if (Access.Writes)
      noteWrite(M, Made);
    else
      Known = read(M, Code, Access, Made);
  });
  // What is not mapped is copied in and out.
  Made.Side = Copy::Host;
  M.under(both(T, Uniform, negate(T, Held)), [&] {
    if (Access.Writes)
      noteWriteOfBoth(M, Made);
    else if (isInSight(M, Host) &&
             presumptionOf(M, Host) != Presumption::Faulted)
      read(M, Code, Access, Made);
  });

  return Known;
}

} // namespace accthreadlint::runtime
