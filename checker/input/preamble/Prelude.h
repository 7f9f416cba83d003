// Decides which files share one parse of some of the project's own headers. A
// process parses those, and then forks for each file.
#pragma once

#include "checker/input/Plan.h"

namespace accthreadlint::input {

struct Prelude {
  /// In the order in which each of the files includes them.
  std::vector<const DirectiveScan *> Headers;
  std::vector<const Job *> Jobs;
};

/// Moves the jobs that gain by a prelude out of \p All, and keeps their order.
std::vector<Prelude> takePreludes(std::vector<const Job *> &All);

} // namespace accthreadlint::input
