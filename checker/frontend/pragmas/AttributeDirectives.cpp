#include "checker/frontend/pragmas/AttributeDirectives.h"

#include "checker/directives/Expression.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::frontend {

using namespace clang;

namespace {

/// OpenMP 5.2, 3.1. \p Text is one attribute list, which is at \p Start.
void readList(PragmaLog &Log, llvm::StringRef Text, SourceLocation Start) {
  const std::vector<directives::Token> All = directives::tokenize(Text);
  if (!llvm::is_contained(
          llvm::map_range(All, std::mem_fn(&directives::Token::Text)), "omp"))
    return;
  for (size_t At = 0; At + 1 < All.size(); ++At) {
    if (All[At].Text != "directive" || All[At + 1].Text != "(")
      continue;
    const size_t Close = directives::closingBracket(All, At + 1);
    std::vector<directives::Token> Words = {
        {directives::Token::Kind::Word, "omp", {}}};
    llvm::append_range(Words,
                       llvm::ArrayRef(All).slice(At + 2, Close - At - 2));
    Log.Directives.push_back(
        {Start.getLocWithOffset(static_cast<int>(All[At].Where.Begin)),
         directives::parse(Words)});
  }
}

void readFile(PragmaLog &Log, FileID File, const SourceManager &SM) {
  const llvm::StringRef Text = SM.getBufferData(File);
  if (std::string_view(Text).find("[[") == std::string_view::npos ||
      !Text.contains("omp"))
    return;
  const LangOptions Language;
  Lexer Raw(File, SM.getBufferOrFake(File), SM, Language);
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    const SourceLocation Start = Next.getLocation();
    const llvm::StringRef Rest = Text.substr(SM.getFileOffset(Start));
    if (Next.is(tok::l_square) && Rest.starts_with("[[") &&
        llvm::none_of(Log.Skipped, [&](SourceRange Range) {
          return Range.fullyContains(Start);
        }))
      readList(Log, Rest.split("]]").first, Start);
  }
}

} // namespace

void readAttributeDirectives(PragmaLog &Log, const SourceManager &SM) {
  const size_t Before = Log.Directives.size();
  for (unsigned Index = 1; Log.OpenMp && Index < SM.local_sloc_entry_size();
       ++Index)
    if (const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
        Entry.isFile() &&
        !SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      readFile(
          Log,
          SM.getFileID(SourceLocation::getFromRawEncoding(Entry.getOffset())),
          SM);
  if (Log.Directives.size() != Before)
    llvm::sort(Log.Directives, [&](const Pragma &A, const Pragma &B) {
      return SM.isBeforeInTranslationUnit(A.Loc, B.Loc);
    });
}

} // namespace accthreadlint::frontend
