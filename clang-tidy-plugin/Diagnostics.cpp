#include "clang-tidy-plugin/Diagnostics.h"

#include "checker/report/Notes.h"
#include "checker/support/Text.h"

#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

namespace accthreadlint::plugin {

using namespace clang;

bool isEditor(const tidy::ClangTidyContext &Context) {
  // Only clangd asks for self-contained diagnostics.
  return Context.areDiagsSelfContained();
}

FileID Diagnostics::fileId(Name File) {
  if (File == MainFile)
    return SM.getMainFileID();
  // A file that was read again may include more than the host's parse did.
  const OptionalFileEntryRef Entry =
      SM.getFileManager().getOptionalFileRef(File.ref());
  return Entry ? SM.getOrCreateFileID(*Entry, SrcMgr::C_User) : FileID();
}

SourceLocation Diagnostics::locate(const Position &At) {
  const FileID File = fileId(At.File);
  if (File.isInvalid() || !At.valid())
    return SM.getLocForStartOfFile(SM.getMainFileID());
  const bool AfterMark =
      At.Line == 1 && SM.getBufferData(File).starts_with(ByteOrderMark);
  return SM.translateLineCol(
      File, At.Line, At.Column + (AfterMark ? ByteOrderMark.size() : 0));
}

void Diagnostics::attach(const Fix &Mend, const DiagnosticBuilder &To) {
  if (llvm::any_of(Mend.Edits, [&](const Edit &Change) {
        return fileId(Change.File).isInvalid();
      }))
    return;
  for (const Edit &Change : Mend.Edits) {
    const FileID File = fileId(Change.File);
    To << FixItHint::CreateReplacement(
        CharSourceRange::getCharRange(SM.getComposedLoc(File, Change.Begin),
                                      SM.getComposedLoc(File, Change.End)),
        Change.Text);
  }
}

void Diagnostics::report(const Finding &Found) {
  {
    const SourceLocation At = locate(Found.Loc.At);
    const DiagnosticBuilder Warning = Context.diag(Found.Check, At, "%0");
    Warning << Found.Message;
    // An editor would underline only the `#` of a directive.
    const auto [File, Offset] = SM.getDecomposedLoc(At);
    const StringRef Rest = SM.getBufferData(File).substr(Offset);
    if (Rest.starts_with("#"))
      Warning << CharSourceRange::getCharRange(
          At, At.getLocWithOffset(static_cast<int>(
                  std::min(Rest.find_first_of("\r\n"), Rest.size()))));
    if (Found.Mend && Found.Mend->Safe)
      attach(*Found.Mend, Warning);
  }
  const Fix *Unsafe = Found.Mend && !Found.Mend->Safe ? &*Found.Mend : nullptr;
  std::vector<Note> Notes = report::shownNotes(Found);
  // clangd shows a note that has a fix only as that fix's title.
  if (Unsafe && isEditor(Context))
    Notes.push_back({Found.Loc.At, Unsafe->Title});
  for (const Note &Step : Notes) {
    const DiagnosticBuilder Shown =
        Context.diag(Found.Check, locate(Step.At), "%0", DiagnosticIDs::Note);
    Shown << Step.Message;
    // A fix on a note is applied only by --fix-notes.
    if (Unsafe && &Step == &Notes.back())
      attach(*Unsafe, Shown);
  }
}

void Diagnostics::fail(StringRef Check, StringRef Why) {
  Context.diag(Check, locate({MainFile, 1, 1}),
               "accthreadlint did not check this file: %0",
               DiagnosticIDs::Error)
      << Why;
}

} // namespace accthreadlint::plugin
