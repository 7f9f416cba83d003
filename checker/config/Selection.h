// Which checks a list of globs turns on.
#pragma once

#include "checks/Registry.h"

#include "llvm/Support/Error.h"

#include <vector>

namespace accthreadlint::config {

/// In order of name.
using CheckList = std::vector<const Check *>;

CheckList everyCheck();

/// Fails with the likely spelling.
llvm::Expected<const Check *> findCheck(llvm::StringRef Id);

/// The last glob that matches a check decides. A list of only negative globs
/// takes checks away from \p Base; any other starts from none. A glob that
/// matches no check is an error.
llvm::Expected<CheckList> selectChecks(llvm::StringRef Globs,
                                       const CheckList &Base = everyCheck());

} // namespace accthreadlint::config
