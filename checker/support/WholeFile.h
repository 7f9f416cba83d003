// Reads and writes files in one piece, with errors that name file and cause.
#pragma once

#include "llvm/Support/Error.h"

#include <string>

namespace accthreadlint {

llvm::Expected<std::string> readFile(llvm::StringRef Path);

/// Readers see the old text or the new, never a part. A file that exists keeps
/// its mode and owner, and a symbolic link is written through.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Bytes);

} // namespace accthreadlint
