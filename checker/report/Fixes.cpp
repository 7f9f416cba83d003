#include "checker/report/Fixes.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::report {
namespace {

/// Two edits that start at one place clash too, since their order is a guess.
bool clash(const Edit &A, const Edit &B) {
  return A != B && (A.Begin == B.Begin || (A.Begin < B.End && B.Begin < A.End));
}

llvm::StringRef lineEndNear(llvm::StringRef Bytes, size_t Offset) {
  size_t End = Bytes.find('\n', Offset);
  if (End == llvm::StringRef::npos)
    End = Bytes.rfind('\n');
  if (End == llvm::StringRef::npos)
    return Bytes.contains('\r') ? "\r" : "\n";
  return Bytes.take_front(End).ends_with("\r") ? "\r\n" : "\n";
}

std::string withLineEnds(llvm::StringRef Text, llvm::StringRef LineEnd) {
  std::string Result;
  while (!Text.empty()) {
    if (Text.consume_front("\r\n") || Text.consume_front("\n")) {
      Result += LineEnd;
    } else {
      Result += Text.front();
      Text = Text.drop_front();
    }
  }
  return Result;
}

} // namespace

bool FixPlan::add(const Fix &Mend) {
  for (const Edit &New : Mend.Edits)
    if (New.Begin > New.End || New.End > Files.text(New.File).bytes().size() ||
        llvm::any_of(Taken[New.File.ref()],
                     [&](const Edit &Old) { return clash(New, Old); }))
      return false;
  for (const Edit &New : Mend.Edits) {
    std::vector<Edit> &Edits = Taken[New.File.ref()];
    if (llvm::is_contained(Edits, New))
      continue;
    // A fix's own insertions at one place keep their order.
    const auto Range = [](const Edit &One) {
      return std::pair(One.Begin, One.End);
    };
    Edits.insert(std::ranges::upper_bound(Edits, Range(New), {}, Range), New);
  }
  return true;
}

std::map<std::string, std::string> FixPlan::apply() const {
  std::map<std::string, std::string> Result;
  for (const auto &[Path, Edits] : Taken) {
    const llvm::StringRef Old = Files.text(Name(Path)).bytes();
    std::string New;
    size_t Done = 0;
    for (const Edit &Change : Edits) {
      New += Old.slice(Done, Change.Begin);
      New += withLineEnds(Change.Text, lineEndNear(Old, Change.Begin));
      Done = Change.End;
    }
    New += Old.substr(Done);
    if (New != Old)
      Result.emplace(Path, std::move(New));
  }
  return Result;
}

} // namespace accthreadlint::report
