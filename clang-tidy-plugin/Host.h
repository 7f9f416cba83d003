// The parse that clang-tidy or clangd makes of a file, as a source of its
// model.
#pragma once

#include "checker/frontend/Frontend.h"

#include "llvm/Support/Error.h"

#include <optional>

namespace accthreadlint::plugin {

class Host {
public:
  /// Must be made before the first token of the file is read.
  Host(clang::Preprocessor &PP, bool InEditor);

  Name file() const { return File; }
  /// The file as it was parsed, saved or not.
  llvm::StringRef text() const;
  /// What translateCommand learnt; none if the command did not go through it.
  std::optional<Build> translatedBuild() const;

  Unit lower(clang::ASTContext &Context) { return Front.lower(Context); }

  /// Whether to read the file again, because the parse may have missed code
  /// that the compiler \p With sees, such as a binding under `#ifdef _OPENACC`.
  /// \p Unapplied are flags that it should have had. An editor cannot wait for
  /// that.
  bool needsRereading(const Compiler &With,
                      llvm::ArrayRef<std::string> Unapplied) const;
  /// The model that the command line makes, given the host's flags and then
  /// \p Unapplied. The host's own parse stays as its other checks expect it.
  llvm::Expected<Unit> reread(const Compiler &With,
                              llvm::ArrayRef<std::string> Unapplied) const;

private:
  bool mentionsUndefined(llvm::StringRef Macro) const;
  std::vector<std::string> flags() const;

  clang::Preprocessor &PP;
  frontend::Frontend Front;
  Name File;
  bool InEditor;
};

} // namespace accthreadlint::plugin
