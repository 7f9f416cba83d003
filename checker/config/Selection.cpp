#include "checker/config/Selection.h"

#include "checker/report/Globs.h"
#include "checker/support/Text.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::config {
namespace {

/// The name or glob that the user most likely meant by \p Word, or "".
std::string likelyCheck(llvm::StringRef Word) {
  const bool Open = Word.consume_back("*");
  const std::string Full = (Word.starts_with("acc") ? "" : "acc-") + Word.str();
  std::vector<llvm::StringRef> Candidates;
  for (const Check &Known : allChecks()) {
    if (!Open)
      Candidates.push_back(Known.Id);
    // A glob is compared with each leading part of a name.
    for (size_t Size = 1; Open && Size <= Known.Id.size(); ++Size)
      if (Size == Known.Id.size() || Known.Id[Size - 1] == '-')
        Candidates.push_back(Known.Id.take_front(Size));
  }
  if (const llvm::StringRef Near = likelySpelling(Full, Candidates);
      !Near.empty())
    return Near.str() + (Open ? "*" : "");
  for (const Check &Known : allChecks())
    if (!Word.empty() && Known.Id.contains_insensitive(Word))
      return Known.Id.str();
  return "";
}

llvm::Error unknownCheck(llvm::StringRef Word) {
  const std::string Likely = likelyCheck(Word);
  return failure(
      (Word.contains('*') ? "no check matches '" : "unknown check '") + Word +
      (Likely.empty() ? "'; --list-checks names the checks"
                      : "'; did you mean '" + Likely + "'?"));
}

} // namespace

CheckList everyCheck() {
  CheckList All;
  for (const Check &Known : allChecks())
    All.push_back(&Known);
  return All;
}

llvm::Expected<const Check *> findCheck(llvm::StringRef Id) {
  for (const Check &Known : allChecks())
    if (Known.Id == Id)
      return &Known;
  return unknownCheck(Id);
}

llvm::Expected<CheckList> selectChecks(llvm::StringRef Globs,
                                       const CheckList &Base) {
  const std::vector<Glob> Parsed = parseGlobs(Globs);
  for (const Glob &One : Parsed)
    if (llvm::none_of(allChecks(), [&](const Check &Known) {
          return One.matches(Known.Id);
        }))
      return unknownCheck(One.Pattern);

  const bool OnlyNegative =
      llvm::none_of(Parsed, [](const Glob &One) { return One.Positive; });
  CheckList Selected;
  for (const Check &Known : allChecks()) {
    bool On = OnlyNegative && llvm::is_contained(Base, &Known);
    for (const Glob &One : Parsed)
      if (One.matches(Known.Id))
        On = One.Positive;
    if (On)
      Selected.push_back(&Known);
  }
  return Selected;
}

} // namespace accthreadlint::config
