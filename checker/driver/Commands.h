// Does what the command line asks.
#pragma once

#include "checker/driver/Options.h"

namespace accthreadlint::driver {

enum class ExitStatus : uint8_t { Passed = 0, Findings = 1, Trouble = 2 };

llvm::Expected<ExitStatus> perform(const Options &Given);

} // namespace accthreadlint::driver
