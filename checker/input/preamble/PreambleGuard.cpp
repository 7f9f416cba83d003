#include "checker/input/preamble/PreambleGuard.h"

#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"

namespace accthreadlint::input {

using namespace clang;

bool PreambleGuard::mayUse(const Decl &Named, Location Use) const {
  bool Precompiled = false;
  for (const Decl *Each : Named.redecls()) {
    if (!Each->isFromASTFile())
      continue;
    // Built-in functions need no header, but the C library's do.
    if (Each->isImplicit() && isa<FunctionDecl>(Each)) {
      if (Each->getLocation().isInvalid())
        return true;
      continue;
    }
    if (visible(Each->getLocation(), Use))
      return true;
    Precompiled = true;
  }
  return !Precompiled;
}

void PreambleGuard::check(ASTContext &Context,
                          ArrayRef<const Decl *> Declarations) {
  forEachReference(Context, PP, Declarations,
                   [&](const Decl &Named, Location Use) {
                     return Holds &= mayUse(Named, Use);
                   });
}

void PreambleGuard::checkFault(SourceLocation Place) {
  const SourceManager &SM = PP.getSourceManager();
  Place = SM.getExpansionLoc(Place);
  const OptionalFileEntryRef File =
      SM.getFileEntryRefForID(SM.getFileID(Place));
  if (File && SM.isInSystemHeader(Place))
    Holds &= Reached.contains(File->getUniqueID());
}

void PreambleGuard::InclusionDirective(Location Hash, const Token &, StringRef,
                                       bool, CharSourceRange,
                                       OptionalFileEntryRef File, StringRef,
                                       StringRef, const Module *, bool,
                                       SrcMgr::CharacteristicKind) {
  if (!File || !Shared.Includes.contains(File->getUniqueID()))
    return;
  for (std::vector<Preamble::FileId> Waiting = {File->getUniqueID()};
       !Waiting.empty();) {
    const Preamble::FileId Next = Waiting.back();
    Waiting.pop_back();
    if (!Reached.try_emplace(Next, Hash).second)
      continue;
    Holds &= !Meddled;
    llvm::append_range(Waiting, Shared.Includes.at(Next));
  }
}

void PreambleGuard::changed(const Token &Word) {
  Meddled |= isInProject(PP.getSourceManager(), Word.getLocation()) &&
             Shared.Words.contains(Word.getIdentifierInfo()->getName());
}

void PreambleGuard::used(const Token &Word, const Macro &Used) {
  const MacroInfo *Info = Used.getMacroInfo();
  if (Info &&
      PP.getSourceManager().isLoadedSourceLocation(Info->getDefinitionLoc()) &&
      isInProject(PP.getSourceManager(), Word.getLocation()))
    Holds &= visible(Info->getDefinitionLoc(), Word.getLocation());
}

bool PreambleGuard::visible(Location Declared, Location Use) const {
  const SourceManager &SM = PP.getSourceManager();
  const OptionalFileEntryRef File =
      SM.getFileEntryRefForID(SM.getFileID(SM.getExpansionLoc(Declared)));
  // What is built in has no file.
  if (!File)
    return true;
  const auto Include = Reached.find(File->getUniqueID());
  return Include != Reached.end() &&
         SM.isBeforeInTranslationUnit(Include->second, SM.getExpansionLoc(Use));
}

} // namespace accthreadlint::input
