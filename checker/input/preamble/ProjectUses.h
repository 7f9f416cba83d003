// Tells the guards of shared parses which macros and declarations the project's
// code uses.
#pragma once

#include "clang/Lex/PPCallbacks.h"

namespace clang {
class ASTContext;
class Decl;
class Preprocessor;
} // namespace clang

namespace accthreadlint::input {

class MacroWatcher : public clang::PPCallbacks {
protected:
  using Token = clang::Token;
  using Location = clang::SourceLocation;
  using Macro = clang::MacroDefinition;

  /// \p Word is defined or undefined.
  virtual void changed(const Token &Word) = 0;
  /// It is expanded or tested.
  virtual void used(const Token &Word, const Macro &Used) = 0;

private:
  void MacroDefined(const Token &Word, const clang::MacroDirective *) override {
    changed(Word);
  }
  void MacroUndefined(const Token &Word, const Macro &,
                      const clang::MacroDirective *) override {
    changed(Word);
  }
  void MacroExpands(const Token &Word, const Macro &Used, clang::SourceRange,
                    const clang::MacroArgs *) override {
    used(Word, Used);
  }
  void Defined(const Token &Word, const Macro &Used,
               clang::SourceRange) override {
    used(Word, Used);
  }
  void Ifdef(Location, const Token &Word, const Macro &Used) override {
    used(Word, Used);
  }
  void Ifndef(Location, const Token &Word, const Macro &Used) override {
    used(Word, Used);
  }
  void Elifdef(Location, const Token &Word, const Macro &Used) override {
    used(Word, Used);
  }
  void Elifndef(Location, const Token &Word, const Macro &Used) override {
    used(Word, Used);
  }
  using PPCallbacks::Elifdef;
  using PPCallbacks::Elifndef;
};

bool isInProject(const clang::SourceManager &SM, clang::SourceLocation Place);

/// Visits each declaration that \p Declarations name, at its first use, until
/// \p Visit returns false. Namespaces are left out.
void forEachReference(
    clang::ASTContext &Context, clang::Preprocessor &PP,
    llvm::ArrayRef<const clang::Decl *> Declarations,
    llvm::function_ref<bool(const clang::Decl &, clang::SourceLocation)> Visit);

} // namespace accthreadlint::input
