#include "checker/input/preamble/PreludeGuard.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Lex/Preprocessor.h"

namespace accthreadlint::input {

using namespace clang;

void PreludeGuard::InclusionDirective(Location Hash, const Token &Word,
                                      StringRef, bool, CharSourceRange,
                                      OptionalFileEntryRef File, StringRef,
                                      StringRef, const Module *, bool,
                                      SrcMgr::CharacteristicKind) {
  const SourceManager &SM = PP.getSourceManager();
  if (!File)
    return;
  if (!InFile) {
    if (SM.getFileID(Hash) == PP.getPredefinesFileID() &&
        ByFile.try_emplace(*File, Headers.size()).second)
      Headers.push_back({*File});
    // Where its search goes on depends on how the header was found.
    Holds &= SM.isInSystemHeader(Hash) ||
             !Word.getIdentifierInfo()->isStr("include_next");
    return;
  }
  const auto Found = ByFile.find(*File);
  if (Found == ByFile.end() || Found->second < Next)
    return;
  Header &Wanted = Headers[Next];
  // By way of a link, it would look for its own headers in another folder.
  Holds &= *File == Wanted.File && File->getDir() == Wanted.File.getDir();
  Wanted.Reached = Hash;
  ++Next;
}

void PreludeGuard::LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                                    SrcMgr::CharacteristicKind Kind, FileID,
                                    Location) {
  const OptionalFileEntryRef Entry =
      PP.getSourceManager().getFileEntryRefForID(File);
  if (Reason != LexedFileChangeReason::EnterFile || !Entry || Headers.empty())
    return;
  if (InFile) {
    Holds &= llvm::none_of(
        Headers, [&](const Header &Own) { return Own.File == *Entry; });
    return;
  }
  ByInclusion[File] = Headers.size() - 1;
  if (SrcMgr::isSystem(Kind))
    return;
  ByFile.try_emplace(*Entry, Headers.size() - 1);
  OfProject.push_back(File);
}

void PreludeGuard::beginFile() {
  const SourceManager &SM = PP.getSourceManager();
  for (const FileID File : OfProject) {
    Lexer Raw(File, SM.getBufferOrFake(File), SM, PP.getLangOpts());
    for (Token Word; Raw.LexFromRawLexer(Word), Word.isNot(tok::eof);)
      if (Word.is(tok::raw_identifier))
        Words.insert(Word.getRawIdentifier());
  }
  if (!Headers.empty())
    for (const auto &Word : PP.getIdentifierTable())
      Known.insert(Word.getKey());
  InFile = true;
}

std::optional<size_t> PreludeGuard::headerAt(Location Place) const {
  const SourceManager &SM = PP.getSourceManager();
  if (Place.isInvalid())
    return std::nullopt;
  const auto Found = ByInclusion.find(SM.getFileID(SM.getExpansionLoc(Place)));
  return Found == ByInclusion.end() ? std::nullopt
                                    : std::optional(Found->second);
}

void PreludeGuard::changed(const Token &Word) {
  if (!isEarly() || !isInProject(PP.getSourceManager(), Word.getLocation()))
    return;
  const StringRef Macro = Word.getIdentifierInfo()->getName();
  Holds &= !Known.contains(Macro) && !(Shared && Shared->Words.contains(Macro));
}

void PreludeGuard::used(const Token &Word, const Macro &) {
  if (!isEarly() || !isInProject(PP.getSourceManager(), Word.getLocation()))
    return;
  if (const MacroDirective *Latest =
          PP.getLocalMacroDirectiveHistory(Word.getIdentifierInfo()))
    if (const std::optional<size_t> From = headerAt(Latest->getLocation()))
      Holds &= *From < Next;
}

bool PreludeGuard::isWanted(const Decl &Declared) const {
  if (const auto *Using = dyn_cast<UsingDirectiveDecl>(&Declared))
    return isInProject(PP.getSourceManager(),
                       Using->getNominatedNamespace()->getLocation());
  if (const auto *Space = dyn_cast<NamespaceDecl>(&Declared);
      Space && !Space->isInline() && !Space->isAnonymousNamespace() &&
      !Words.contains(Space->getName()))
    return false;
  if (isa<NamespaceDecl, LinkageSpecDecl, EnumDecl>(Declared) &&
      llvm::any_of(cast<DeclContext>(Declared).decls(),
                   [&](const Decl *Member) { return isWanted(*Member); }))
    return true;
  const auto *Named = dyn_cast<NamedDecl>(&Declared);
  if (!Named || isa<NamespaceDecl, UsingDecl, UsingShadowDecl>(Named) ||
      Named->getDeclName().isEmpty() || !Named->isFirstDecl())
    return false;
  return Words.contains(Named->getIdentifier() ? Named->getName() : "operator");
}

void PreludeGuard::checkDeclaration(const Decl &Declared) {
  const SourceManager &SM = PP.getSourceManager();
  const Location Begin = SM.getExpansionLoc(Declared.getBeginLoc());
  if (!InFile || Begin.isInvalid() || Headers.empty() || headerAt(Begin) ||
      (!isEarly() &&
       SM.isBeforeInTranslationUnit(Headers.back().Reached, Begin)))
    return;
  const Location End = SM.getExpansionLoc(Declared.getEndLoc());
  for (const Header &Own : llvm::ArrayRef(Headers).take_front(Next))
    Holds &= End.isValid() && !SM.isPointWithin(Own.Reached, Begin, End);
  Holds &= !isWanted(Declared);
  Early.push_back(&Declared);
}

void PreludeGuard::finish(ASTContext &Context) {
  const SourceManager &SM = PP.getSourceManager();
  Holds &= !isEarly();
  if (!Holds)
    return;
  forEachReference(Context, PP, Early, [&](const Decl &Named, Location Use) {
    const auto IsVisible = [&](const Decl *Each) {
      const std::optional<size_t> From = headerAt(Each->getLocation());
      return !From || SM.isBeforeInTranslationUnit(Headers[*From].Reached,
                                                   SM.getExpansionLoc(Use));
    };
    return Holds = llvm::any_of(Named.redecls(), IsVisible);
  });
}

} // namespace accthreadlint::input
