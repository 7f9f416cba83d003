// Tells from its text, without parsing it, which functions a source defines,
// and what they name.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace accthreadlint::input {

struct DefinedName {
  /// Its namespaces and class, as far as the file names them.
  std::string Scope;
  llvm::StringRef Name;
};

/// Those that other files can call, under any `#if`. The names point into \p
/// Text.
std::vector<DefinedName> definedNames(llvm::StringRef Text);

/// Which words stand where in a source. They point into its text.
struct Outline {
  using Words = llvm::DenseSet<llvm::StringRef>;

  /// The functions that are in no class, by name.
  llvm::DenseMap<llvm::StringRef, Words> Functions;
  Words Elsewhere;
  /// Those that seem to be declared as variables outside any function.
  Words Variables;
};

Outline outlineOf(llvm::StringRef Text);

} // namespace accthreadlint::input
