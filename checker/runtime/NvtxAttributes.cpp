#include "checker/runtime/NvtxAttributes.h"

#include "checker/runtime/memory/Contents.h"

namespace accthreadlint::runtime {

/// "Event Attributes" in nvToolsExt.h: the record is cleared, and then given
/// its version and size.
void checkAttributes(Machine &M, Operand Attributes) {
  Terms &T = M.T;
  const Term Address = Attributes.Address;
  const Object *Known =
      T.kind(Address) == TermKind::Choice ? nullptr : M.objectAt(Address);
  // Code that we cannot see may fill in what it can reach.
  if (!Known ||
      (Known->Declared && Known->Declared->isGlobal() && !M.In.FromMain))
    return;
  const bool Fresh = !(Known->Declared && Known->Declared->isGlobal());
  UnsetAttributes Fault;
  for (const char *Field : {"version", "size", "category", "colorType",
                            "payloadType", "messageType"}) {
    const Term Cell = fieldOf(T, Address, Name(Field));
    const Term Value = load(M, Cell);
    const bool Needed =
        llvm::is_contained({"version", "size"}, llvm::StringRef(Field));
    if ((Fresh && Value == T.make(TermKind::Initial, Cell)) ||
        (Needed && Value == Zero))
      Fault.Fields.emplace_back(Field);
  }
  // A summary does not tell what was never written from any other unknown.
  if (!Fault.Fields.empty() ||
      T.kind(load(M, fieldOf(T, Address, Name("category")))) !=
          TermKind::Constant)
    M.restrictReplay();
  if (Fault.Fields.empty())
    return;
  Fault.Use = M.pathOf(M.here());
  Fault.Made = originOf(M, Address);
  Fault.Subject = subjectOf(*M.At, Attributes.Written);
  M.Seen.Unset.push_back(std::move(Fault));
}

} // namespace accthreadlint::runtime
