#include "checker/frontend/Sources.h"

#include "checker/support/Text.h"

#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace accthreadlint::frontend {

using namespace clang;

Name Sources::path(FileID File) {
  const auto [Entry, IsNew] = Paths.try_emplace(File);
  if (!IsNew)
    return Entry->second;
  const OptionalFileEntryRef Found = SM.getFileEntryRefForID(File);
  if (!Found)
    return {};
  llvm::SmallString<256> Path(Found->getName());
  SM.getFileManager().makeAbsolutePath(Path);
  llvm::SmallString<256> Real;
  // An editor's buffer may have no file yet.
  if (llvm::sys::fs::real_path(Path, Real)) {
    llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    Real = Path;
  }
  return Entry->second = Name(Real);
}

Position Sources::position(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(Loc);
  const Name Path = path(File);
  if (Path.empty())
    return {};
  Position Result{Path, SM.getLineNumber(File, Offset),
                  SM.getColumnNumber(File, Offset)};
  if (Result.Line == 1 && Result.Column > ByteOrderMark.size() &&
      SM.getBufferData(File).starts_with(ByteOrderMark))
    Result.Column -= ByteOrderMark.size();
  return Result;
}

Location Sources::locate(SourceLocation Loc) {
  // What is passed to a macro is written where the macro is used.
  while (Loc.isMacroID() && SM.isMacroArgExpansion(Loc))
    Loc = SM.getImmediateSpellingLoc(Loc);
  Location Result{position(Loc), {}, {}};
  for (; Loc.isMacroID(); Loc = SM.getImmediateExpansionRange(Loc).getBegin()) {
    const SourceLocation Spelled = SM.getSpellingLoc(Loc);
    if (SM.isInSystemHeader(Spelled) || !position(Spelled).valid())
      continue;
    Result.Macro = Name(Lexer::getImmediateMacroName(Loc, SM, Language));
    Result.Spelled = position(Spelled);
    break;
  }
  return Result;
}

std::optional<Edit> Sources::insertion(SourceLocation Loc, std::string Text) {
  if (!Loc.isFileID())
    return std::nullopt;
  const auto [File, Offset] = SM.getDecomposedLoc(Loc);
  return Edit{path(File), Offset, Offset, std::move(Text)};
}

llvm::StringRef Sources::indent(SourceLocation Loc) const {
  if (Loc.isInvalid())
    return {};
  // From the table of lines, since a search backwards is slow in a long one.
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(Loc);
  const SourceLocation Start =
      SM.translateLineCol(File, SM.getLineNumber(File, Offset), 1);
  return SM.getBufferData(File)
      .slice(SM.getFileOffset(Start), Offset)
      .take_while([](char Own) { return Own == ' ' || Own == '\t'; });
}

llvm::StringRef Sources::lineEnd(SourceLocation Loc) const {
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(Loc);
  const llvm::StringRef Line =
      SM.getBufferData(File).substr(Offset).split('\n').first;
  return Line.ends_with("\r") ? "\r\n" : "\n";
}

} // namespace accthreadlint::frontend
