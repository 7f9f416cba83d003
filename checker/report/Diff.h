// The difference between two texts, as a patch.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace accthreadlint::report {

/// A unified diff that `patch -p1` and `git apply` take. It holds the files'
/// own bytes, unless \p Out has colours enabled and so is read by a person.
void writeDiff(llvm::StringRef Path, llvm::StringRef Old, llvm::StringRef New,
               llvm::raw_ostream &Out);

} // namespace accthreadlint::report
