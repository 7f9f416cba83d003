#include "checker/report/Summary.h"

#include "checker/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace accthreadlint::report {
namespace {

using Parts = std::vector<std::string>;

void addIfAny(Parts &Into, size_t Count, llvm::StringRef Words) {
  if (Count != 0)
    Into.push_back(std::to_string(Count) + " " + Words.str());
}

std::string inBrackets(const Parts &Details) {
  return Details.empty() ? "" : " (" + llvm::join(Details, ", ") + ")";
}

void writeReasons(const FileCoverage &File, const SourceFiles &Files,
                  bool Verbose, llvm::raw_ostream &Out) {
  const bool All = Verbose || File.Status == FileStatus::Failed;
  const llvm::ArrayRef<std::string> Reasons = File.Reasons;
  for (const std::string &Reason : All ? Reasons : Reasons.take_front()) {
    Out << Speaker << printable(Files.shown(File.File)) << ": "
        << spelling(File.Status) << ": " << printable(Reason);
    if (!All && Reasons.size() > 1)
      Out << " (--verbose shows " << Reasons.size() - 1 << " more)";
    Out << '\n';
  }
}

void writeDetails(const Coverage &Covered, const SourceFiles &Files,
                  llvm::raw_ostream &Out) {
  for (const Note &Directive : Covered.Missed)
    Out << Speaker << Files.shown(Directive.At)
        << ": directive missed: " << printable(Directive.Message) << '\n';
  for (const UndecidedThread &Thread : Covered.Undecided)
    Out << Speaker << Files.shown(Thread.Start)
        << ": thread undecided: the call to '" << printable(Thread.Callee)
        << "' at " << Files.shown(Thread.Call) << " might choose its device\n";
}

std::string describeFindings(const Report &Run) {
  const Coverage &Covered = Run.Covered;
  const size_t Errors = llvm::count_if(Run.Findings, [](const Finding &Found) {
    return Found.Level == Severity::Error;
  });
  Parts Found;
  if (Errors != 0)
    Found.push_back(counted(Errors, "error"));
  if (Errors != Run.Findings.size())
    Found.push_back(counted(Run.Findings.size() - Errors, "warning"));
  if (Covered.count(FileStatus::Failed) == Covered.Files.size())
    Found.emplace_back("nothing was analysed");
  else if (Covered.count(FileStatus::Complete) != Covered.Files.size())
    Found.emplace_back(
        Found.empty() ? "analysis incomplete, nothing found in the part read"
                      : "analysis incomplete");
  else if (Found.empty())
    Found.emplace_back("no findings");

  Parts Hidden;
  addIfAny(Hidden, Run.Suppressed, "suppressed");
  addIfAny(Hidden, Run.Baselined, "in the baseline");
  return llvm::join(Found, ", ") + inBrackets(Hidden);
}

} // namespace

void writeSummary(const Report &Run, const SourceFiles &Files, bool Verbose,
                  llvm::raw_ostream &Out) {
  const Coverage &Covered = Run.Covered;
  for (const FileCoverage &File : Covered.Files)
    if (File.Status != FileStatus::Complete)
      writeReasons(File, Files, Verbose, Out);
  if (Verbose)
    writeDetails(Covered, Files, Out);

  Parts Short;
  addIfAny(Short, Covered.count(FileStatus::Partial), "partial");
  addIfAny(Short, Covered.count(FileStatus::Failed), "failed");
  Out << Speaker << describeFindings(Run) << "; "
      << counted(Covered.Files.size(), "file") << inBrackets(Short) << ", "
      << counted(Covered.Analysed, "directive") << " analysed, "
      << Covered.Missed.size() << " missed, "
      << counted(Covered.undecidedThreads(), "thread") << " undecided\n";
}

} // namespace accthreadlint::report
