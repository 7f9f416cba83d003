#include "checks/Registry.h"

namespace accthreadlint {

llvm::ArrayRef<Check> allChecks() { return {}; }

Outcome runChecks(llvm::ArrayRef<const Unit *> /*Units*/,
                  llvm::ArrayRef<const Check *> /*Enabled*/,
                  const std::vector<Routine> & /*Routines*/) {
  return {};
}

} // namespace accthreadlint
