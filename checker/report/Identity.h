// What makes a finding the same one in a later run: no line number, no wording
// and nothing about where the checkout is.
#pragma once

#include "checker/report/Finding.h"
#include "checker/report/SourceFiles.h"

#include "llvm/ADT/ArrayRef.h"

namespace accthreadlint::report {

struct Identity {
  std::string File;
  std::string Function;
  std::string Check;
  /// The finding's continued line, without comments and with only the spaces
  /// that part two words.
  std::string Code;

  auto operator<=>(const Identity &) const = default;
};

/// With its file relative to the folder \p Root.
Identity identify(const Finding &Found, SourceFiles &Files,
                  llvm::StringRef Root);

/// A hash of each finding's identity. Equal ones are told apart by their order.
std::vector<std::string> fingerprints(llvm::ArrayRef<Finding> Findings,
                                      SourceFiles &Files, llvm::StringRef Root);

} // namespace accthreadlint::report
