// acc-nvtx-uninitialized-attributes
#include "checks/Checks.h"

#include "llvm/ADT/StringExtras.h"

namespace accthreadlint::checks {

using namespace runtime;

void nvtxUninitializedAttributes(CheckContext &C) {
  for (const UnsetAttributes &Fault : C.Seen.Unset) {
    const Step &Use = *Fault.Use.back();
    C.report(
        FindingBuilder(Use, Severity::Warning,
                       action(Use) + " reads " +
                           subject(Fault.Subject, "attributes") +
                           ", in which nothing has set '" +
                           llvm::join(Fault.Fields, "', '") +
                           "', so a tool may drop or garble the event")
            .addOrigin(Fault.Made, Fault.Use)
            .advise(
                "clear the attributes, then set 'version' to 'NVTX_VERSION' "
                "and 'size' to 'NVTX_EVENT_ATTRIB_STRUCT_SIZE'"));
  }
}

} // namespace accthreadlint::checks
