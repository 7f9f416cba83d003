// Checks that a file parsed after a prelude means what it would without one. It
// must include the prelude's headers in their order and outside any
// declaration, and what comes before one must have nothing to do with it.
#pragma once

#include "checker/input/preamble/Preamble.h"
#include "checker/input/preamble/ProjectUses.h"

namespace accthreadlint::input {

class PreludeGuard : public MacroWatcher {
public:
  /// \p Shared may be null.
  PreludeGuard(const Preamble *Shared, clang::Preprocessor &PP)
      : Shared(Shared), PP(PP) {}

  /// False once the prelude may have changed the parse.
  bool holds() const { return Holds; }
  /// The prelude has been parsed, and the file begins.
  void beginFile();
  /// For each of the project's declarations at the top level.
  void checkDeclaration(const clang::Decl &Declared);
  void checkFault() { Holds &= !isEarly(); }
  /// The file has ended.
  void finish(clang::ASTContext &Context);

private:
  struct Header {
    clang::FileEntryRef File;
    /// The `#include` of the file's that leads to it.
    Location Reached;
  };

  void InclusionDirective(Location Hash, const Token &Word, llvm::StringRef,
                          bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef File, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind Kind, clang::FileID,
                        Location) override;
  void changed(const Token &Word) override;
  void used(const Token &Word, const Macro &Used) override;

  /// Whether the file has yet to include one of the headers.
  bool isEarly() const { return InFile && Next < Headers.size(); }
  /// The place in Headers of the one that brought in \p Place.
  std::optional<size_t> headerAt(Location Place) const;
  /// Whether the prelude may have looked for \p Declared or something in it.
  bool isWanted(const clang::Decl &Declared) const;

  const Preamble *Shared;
  clang::Preprocessor &PP;
  std::vector<Header> Headers;
  /// Each of the prelude's files, with its header's place in Headers.
  llvm::DenseMap<clang::FileID, size_t> ByInclusion;
  llvm::DenseMap<const clang::FileEntry *, size_t> ByFile;
  /// Every word in the project's files among them.
  llvm::StringSet<> Words;
  /// Those that the preprocessor has met anywhere.
  llvm::StringSet<> Known;
  std::vector<clang::FileID> OfProject;
  /// The declarations that begin before the last of the headers.
  std::vector<const clang::Decl *> Early;
  size_t Next = 0;
  bool InFile = false;
  bool Holds = true;
};

} // namespace accthreadlint::input
