// The words of OpenACC 3.x and its forerunners, and the OpenMP ones we need.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace accthreadlint::directives {

/// One way to write a directive or clause, and what it means today.
struct Spelling {
  llvm::StringRef Written;
  llvm::StringRef Meaning;
  /// From the PGI Accelerator model, which OpenACC never adopted.
  bool Old = false;
};

/// Longer names come first, so the first match is the longest.
llvm::ArrayRef<Spelling> accDirectives();
llvm::ArrayRef<Spelling> accClauses();

/// Whether \p Word can be part of the name of an OpenMP directive.
bool isOmpDirectiveWord(llvm::StringRef Word);

} // namespace accthreadlint::directives
