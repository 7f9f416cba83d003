// Divides the files of a run into programs, so that no fact leaks between two.
#pragma once

#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

/// Builds each program in turn. Every function is in at least one.
void forEachProgram(Linker &Link, llvm::function_ref<void(Program &)> Visit);

} // namespace accthreadlint::analysis
