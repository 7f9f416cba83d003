// Has Clang parse one file, and the frontend lower it.
#pragma once

#include "checker/model/Unit.h"
#include "checker/reading/Reading.h"

namespace accthreadlint::reading {

Unit parse(const Source &File, const std::vector<std::string> &Arguments);

} // namespace accthreadlint::reading
