// Writes a file's model as JSON and reads it back.
#pragma once

#include "checker/ir/Unit.h"

#include "llvm/Support/Error.h"

namespace accthreadlint {

/// Changes whenever the stored form or its meaning does.
constexpr unsigned ModelVersion = 6;

std::string writeModel(const Unit &Model);

/// Fails, rather than crash later, on text that is damaged in any way.
llvm::Expected<Unit> readModel(llvm::StringRef Text);

} // namespace accthreadlint
