// Checks that a file parsed after a preamble means what it would without one:
// it uses no macro or declaration before including a header that has it, and
// defines no macro that a header it includes later would have seen.
#pragma once

#include "checker/input/preamble/Preamble.h"
#include "checker/input/preamble/ProjectUses.h"

namespace accthreadlint::input {

class PreambleGuard : public MacroWatcher {
public:
  PreambleGuard(const Preamble &Shared, clang::Preprocessor &PP)
      : Shared(Shared), PP(PP) {}

  /// False once the preamble may have changed the parse.
  bool holds() const { return Holds; }

  /// Checks what the project's \p Declarations refer to.
  void check(clang::ASTContext &Context,
             llvm::ArrayRef<const clang::Decl *> Declarations);

  /// Checks that an error, or its note, at \p Place is not the preamble's
  /// doing.
  void checkFault(clang::SourceLocation Place);

private:
  void InclusionDirective(Location Hash, const Token &, llvm::StringRef, bool,
                          clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void changed(const Token &Word) override;
  void used(const Token &Word, const Macro &Used) override;

  /// Whether \p Named is not the preamble's, or is visible at \p Use.
  bool mayUse(const clang::Decl &Named, Location Use) const;
  /// Whether the file had included the header of \p Declared before \p Use.
  bool visible(Location Declared, Location Use) const;

  const Preamble &Shared;
  clang::Preprocessor &PP;
  /// The `#include` that first led to each of the preamble's files.
  llvm::DenseMap<Preamble::FileId, Location> Reached;
  /// The project has changed a macro that the preamble mentions.
  bool Meddled = false;
  bool Holds = true;
};

} // namespace accthreadlint::input
