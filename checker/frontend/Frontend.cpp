#include "checker/frontend/Frontend.h"

#include "checker/frontend/Sources.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"

namespace accthreadlint::frontend {

Frontend::Frontend(clang::Preprocessor &PP) : PP(PP) {}

Unit Frontend::lower(clang::ASTContext &Context) {
  Sources Files(PP.getSourceManager(), Context.getLangOpts());
  Unit Model;
  Model.File = Files.path(PP.getSourceManager().getMainFileID());
  Model.Sources = {Model.File};
  return Model;
}

bool Frontend::needsBody(const clang::Decl &Function) {
  return !Function.getASTContext().getSourceManager().isInSystemHeader(
      Function.getLocation());
}

} // namespace accthreadlint::frontend
