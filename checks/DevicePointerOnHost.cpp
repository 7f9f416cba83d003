// acc-device-pointer-on-host
#include "checks/Checks.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

namespace accthreadlint::checks {

using namespace runtime;

namespace {

using Kind = PointerMisuse::Kind;

std::string deed(const Step &Use) {
  if (const auto *Access = Use.Op->as<op::Access>())
    return Access->Writes ? "the host writes to " : "the host reads ";
  const auto *Free = Use.Op->as<op::Free>();
  return (Free && Free->ByOwner ? "a smart pointer" : action(Use)) +
         " is given ";
}

Finding describe(const PointerMisuse &Fault) {
  const bool Managed = Fault.Made.Memory == MemoryKind::Managed;
  return FindingBuilder(
             *Fault.Use.back(), severityOf(Fault),
             deed(*Fault.Use.back()) + subject(Fault.Subject, "memory") +
                 ", which is in " + (Managed ? "managed" : "device") +
                 " memory, so the program crashes")
      .addOrigin(Fault)
      .advise(Managed ? "release it with 'cudaFree'"
              : Fault.Type == Kind::HostFree
                  ? "release it with 'cudaFree' or 'acc_free', to match its "
                    "allocation"
                  : "do this in a compute construct with 'deviceptr', or copy "
                    "the data to the host first");
}

} // namespace

void devicePointerOnHost(CheckContext &C) {
  // One finding for each allocation in a function, at its first use.
  std::map<std::tuple<const Function *, const Step *, Kind>,
           const PointerMisuse *>
      First;
  for (const PointerMisuse &Fault : C.Seen.Misuses) {
    if (Fault.Type != Kind::HostAccess && Fault.Type != Kind::HostFree)
      continue;
    const Path Source = Fault.Made.Translation.empty() ? Fault.Made.Allocation
                                                       : Fault.Made.Translation;
    const PointerMisuse *&Known =
        First[{Fault.Use.back()->In->Source,
               Source.empty() ? nullptr : Source.back(), Fault.Type}];
    if (!Known ||
        Fault.Use.back()->Op->Loc.At.Line < Known->Use.back()->Op->Loc.At.Line)
      Known = &Fault;
  }
  llvm::DenseSet<const PointerMisuse *> Chosen;
  for (const auto &Entry : First)
    Chosen.insert(Entry.second);
  for (const PointerMisuse &Fault : C.Seen.Misuses)
    if (Chosen.contains(&Fault))
      C.report(describe(Fault));
}

} // namespace accthreadlint::checks
