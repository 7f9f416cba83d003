#include "checker/report/Coverage.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

#include <map>
#include <set>

namespace accthreadlint::report {
namespace {

/// One use of a macro may write several directives.
using DirectiveKey = std::pair<Position, Position>;

DirectiveKey keyOf(const DirectiveText &Directive) {
  return {Directive.Loc.At, Directive.Loc.origin()};
}

FileCoverage measureFile(const Unit &Model, const Outcome &Result) {
  FileCoverage File{Model.File, Model.Status, 0, Model.Reasons};
  File.Directives = llvm::count_if(Model.Directives, [](const auto &One) {
    return One.IsAcc && One.Missed.empty();
  });
  for (const Note &Limit : Result.Unfinished) {
    if (Limit.At.File != Model.File &&
        !llvm::is_contained(Model.Sources, Limit.At.File))
      continue;
    File.Status = std::max(File.Status, FileStatus::Partial);
    if (!llvm::is_contained(File.Reasons, Limit.Message))
      File.Reasons.push_back(Limit.Message);
  }
  return File;
}

void countDirectives(llvm::ArrayRef<const Unit *> Units, Coverage &Total) {
  std::set<DirectiveKey> Analysed;
  std::map<DirectiveKey, llvm::StringRef> Missed;
  for (const Unit *Model : Units)
    for (const DirectiveText &Directive : Model->Directives) {
      if (!Directive.IsAcc)
        continue;
      if (Directive.Missed.empty())
        Analysed.insert(keyOf(Directive));
      else
        Missed.try_emplace(keyOf(Directive), Directive.Missed);
    }
  Total.Analysed = Analysed.size();
  for (const auto &[Key, Reason] : Missed)
    if (!Analysed.contains(Key))
      Total.Missed.push_back({Key.first, Reason.str()});
}

} // namespace

size_t Coverage::count(FileStatus Status) const {
  return llvm::count_if(
      Files, [&](const FileCoverage &File) { return File.Status == Status; });
}

size_t Coverage::undecidedThreads() const {
  std::set<Position> Starts;
  for (const UndecidedThread &Thread : Undecided)
    Starts.insert(Thread.Start);
  return Starts.size();
}

Coverage measureCoverage(llvm::ArrayRef<const Unit *> Units,
                         const Outcome &Result) {
  Coverage Total;
  llvm::StringSet<> Sources;
  for (const Unit *Model : Units) {
    Total.Files.push_back(measureFile(*Model, Result));
    Sources.insert(Model->File.ref());
    for (const Name File : Model->Sources)
      Sources.insert(File.ref());
  }
  countDirectives(Units, Total);
  for (const UndecidedThread &Thread : Result.Undecided)
    if (Sources.contains(Thread.Start.File.ref()) ||
        Sources.contains(Thread.Call.File.ref()))
      Total.Undecided.push_back(Thread);
  return Total;
}

llvm::StringRef spelling(FileStatus Status) {
  if (Status == FileStatus::Complete)
    return "complete";
  return Status == FileStatus::Partial ? "partial" : "failed";
}

} // namespace accthreadlint::report
