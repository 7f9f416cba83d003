#include "checker/config/PathRules.h"

#include "checker/support/Paths.h"
#include "checker/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <fnmatch.h>

namespace accthreadlint::config {
namespace {

std::vector<std::string> namesOf(llvm::StringRef Path) {
  std::vector<std::string> Names;
  for (const llvm::StringRef Part : llvm::split(Path, '/'))
    if (!Part.empty())
      Names.push_back(Part.str());
  return Names;
}

bool matches(llvm::ArrayRef<std::string> Parts,
             llvm::ArrayRef<std::string> Names) {
  // Only the last `**` need ever take more names, so there is no recursion.
  std::optional<std::pair<size_t, size_t>> Retry;
  size_t Part = 0;
  for (size_t Name = 0; Name != Names.size();) {
    if (Part != Parts.size() && Parts[Part] == "**") {
      Retry = {++Part, Name};
    } else if (Part != Parts.size() &&
               ::fnmatch(Parts[Part].c_str(), Names[Name].c_str(), 0) == 0) {
      ++Part;
      ++Name;
    } else if (Retry) {
      Part = Retry->first;
      Name = ++Retry->second;
    } else {
      return false;
    }
  }
  return Part == Parts.size();
}

} // namespace

void PathRules::add(llvm::StringRef Lines) {
  Lines.consume_front(ByteOrderMark);
  for (const llvm::StringRef Line : llvm::split(Lines, '\n'))
    addPattern(Line.rtrim('\r'));
}

void PathRules::addPattern(llvm::StringRef Line) {
  while (Line.ends_with(" ") && !Line.ends_with("\\ "))
    Line = Line.drop_back();
  if (Line.starts_with("#"))
    return;
  Pattern New;
  New.Negated = Line.consume_front("!");
  New.FoldersOnly = Line.consume_back("/");
  New.Parts = namesOf(Line);
  if (New.Parts.empty())
    return;
  // `a/**` is all that is inside a, and not a itself.
  if (New.Parts.back() == "**")
    New.Parts.emplace_back("*");
  if (!Line.contains('/'))
    New.Parts.insert(New.Parts.begin(), "**");
  Patterns.push_back(std::move(New));
}

std::optional<bool> PathRules::verdict(llvm::StringRef Path,
                                       bool IsFolder) const {
  if (Patterns.empty() || !isWithin(Path, Folder))
    return std::nullopt;
  const auto Names = namesOf(Path.drop_front(Folder.size()));
  for (const Pattern &One : llvm::reverse(Patterns))
    if ((IsFolder || !One.FoldersOnly) && matches(One.Parts, Names))
      return !One.Negated;
  return std::nullopt;
}

bool PathRules::excludes(llvm::StringRef Path, bool IsFolder) const {
  for (; Path.size() > Folder.size();
       Path = llvm::sys::path::parent_path(Path), IsFolder = true)
    if (verdict(Path, IsFolder).value_or(false))
      return true;
  return false;
}

} // namespace accthreadlint::config
