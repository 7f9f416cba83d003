// Has Clang parse one file, and the frontend lower it. For worker processes.
#pragma once

#include "checker/input/preamble/Preamble.h"
#include "checker/input/preamble/Prelude.h"

namespace accthreadlint::input {

struct Parsed {
  Unit Model;
  /// What the parse took from the disk, apart from the preamble's inputs.
  std::string Inputs;
  bool UsedPreamble = false;
  bool UsedPrelude = false;
};

/// \p Shared may be null.
Parsed parse(const Job &File, Planner &Plan, const Preamble *Shared);

/// Parses the headers of \p Common, and then calls \p Fork, which gives a job
/// in each new process and null in this one. Each of those gets its job's
/// result. If the headers cannot be shared, there is no call.
std::optional<Parsed> parseAfter(const Prelude &Common, Planner &Plan,
                                 const Preamble *Shared,
                                 llvm::function_ref<const Job *()> Fork);

} // namespace accthreadlint::input
