// Findings as workflow commands, which GitHub Actions shows as annotations.

#include "checker/report/Formats.h"
#include "checker/report/Notes.h"
#include "checker/support/Paths.h"
#include "checker/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace accthreadlint::report {
namespace {

std::string escape(llvm::StringRef Text, llvm::StringRef Special) {
  std::string Result;
  for (const char Byte : Text) {
    if (Special.contains(Byte))
      Result += "%" + llvm::toHex(llvm::StringRef(&Byte, 1));
    else
      Result += Byte;
  }
  return printable(Result);
}

std::string body(llvm::StringRef Text) { return escape(Text, "%\r\n"); }
std::string property(llvm::StringRef Text) { return escape(Text, "%\r\n:,"); }

} // namespace

void writeGithub(const Report &Run, SourceFiles &Files,
                 llvm::raw_ostream &Out) {
  const std::string Root = checkoutRoot();
  for (const Finding &Found : Run.Findings) {
    const Position &At = Found.Loc.At;
    std::string Message = Found.Message;
    for (const Note &Step : shownNotes(Found))
      Message += "\n" + pathFrom(Step.At.File.ref(), Root) + ":" +
                 std::to_string(Step.At.Line) + ": note: " + Step.Message;
    Out << "::" << spelling(Found.Level)
        << " file=" << property(pathFrom(At.File.ref(), Root))
        << ",line=" << At.Line
        << ",col=" << Files.text(At.File).characterColumn(At.Line, At.Column)
        << ",title=" << property(Found.Check) << "::" << body(Message) << '\n';
  }
}

} // namespace accthreadlint::report
