// Turns findings into clang-tidy's diagnostics and fix-its.
#pragma once

#include "checker/report/Finding.h"

namespace clang {
class DiagnosticBuilder;
class FileID;
class SourceLocation;
class SourceManager;
namespace tidy {
class ClangTidyContext;
} // namespace tidy
} // namespace clang

namespace accthreadlint::plugin {

/// Whether the checks run in clangd, and not in clang-tidy.
bool isEditor(const clang::tidy::ClangTidyContext &Context);

class Diagnostics {
public:
  Diagnostics(clang::tidy::ClangTidyContext &Context, clang::SourceManager &SM,
              Name MainFile)
      : Context(Context), SM(SM), MainFile(MainFile) {}

  /// Always as a warning: clang-tidy takes an error for a failure to compile,
  /// and then applies no fixes.
  void report(const Finding &Found);
  /// Says as an error of \p Check why the file was not analysed.
  void fail(llvm::StringRef Check, llvm::StringRef Why);

private:
  clang::FileID fileId(Name File);
  clang::SourceLocation locate(const Position &At);
  void attach(const Fix &Mend, const clang::DiagnosticBuilder &To);

  clang::tidy::ClangTidyContext &Context;
  clang::SourceManager &SM;
  Name MainFile;
};

} // namespace accthreadlint::plugin
