#include "checker/report/Causes.h"

#include "checker/report/Cures.h"
#include "checker/support/Reasons.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

namespace accthreadlint::report {
namespace {

using llvm::StringRef;

enum class Kind : uint8_t {
  Headers,
  Templates,
  Macros,
  Error,
  Directives,
  Other
};

/// One reason, taken apart.
struct Reason {
  Kind Is = Kind::Other;
  /// The same for all reasons of one kind that have one cause.
  std::string Key;
  /// The header, the macro, or the definition that hides directives.
  StringRef Subject;
};

/// \p Text without a closing " (a.c:1)".
StringRef withoutPlace(StringRef Text) {
  return Text.ends_with(")") ? Text.rsplit(" (").first : Text;
}

Reason classify(StringRef Text) {
  if (const StringRef Header = reasons::MissingHeader.subjectOf(Text);
      !Header.empty())
    return {Kind::Headers, cureForHeader(Header), Header};
  if (const StringRef Header = reasons::NotGenerated.subjectOf(Text);
      !Header.empty())
    return {Kind::Templates, "", Header};
  if (const StringRef Macro = reasons::Undefined.subjectOf(Text);
      !Macro.empty())
    return {
        Kind::Macros,
        withoutPlace(Text).drop_front(reasons::Undefined(Macro).size()).str(),
        Macro};
  if (Text.starts_with(reasons::CompileError))
    return {Kind::Error, Text.str()};
  auto [Counted, Definition] =
      Text.ltrim("0123456789").split(reasons::SourceDefines);
  if (Counted.consume_front(" directives ") ||
      Counted.consume_front(" directive "))
    return {Kind::Directives, withoutPlace(Counted).str(), Definition};
  if (Text.consume_front(reasons::MissedDirective))
    return {Kind::Directives, Text.str()};
  return {Counted.starts_with(" more compile error") ? Kind::Error
                                                     : Kind::Other,
          Text.str()};
}

struct Group {
  std::set<StringRef> Subjects;
  std::vector<Name> Files;
  std::set<const Note *> Missed;
};

/// "'a'", "'a' and 'b'", or "'a', 'b' and 3 more".
std::string listed(const std::set<StringRef> &Words) {
  constexpr size_t Most = 3;
  std::vector<std::string> Parts;
  for (const StringRef Word : Words)
    if (Parts.size() + (Words.size() > Most ? 1 : 0) < Most)
      Parts.push_back(("'" + Word + "'").str());
  if (Words.size() > Most)
    Parts.push_back(std::to_string(Words.size() - Parts.size()) + " more");
  const std::string Last = Parts.back();
  Parts.pop_back();
  return Parts.empty() ? Last : llvm::join(Parts, ", ") + " and " + Last;
}

/// Whether \p Why goes on from "directives", and is no sentence of its own.
bool isPredicate(StringRef Why) {
  return Why.starts_with("skipped ") || Why.starts_with("not ");
}

Cause describe(Kind Is, StringRef Key, const Group &Found) {
  Cause Result{Key.str(), "", Found.Files, Found.Missed.size()};
  const bool One = Found.Subjects.size() == 1;
  const char *Headers = One ? "header " : "headers ";
  switch (Is) {
  case Kind::Headers:
    Result.Text = Headers + listed(Found.Subjects) + " not found";
    Result.Cure = Key;
    break;
  case Kind::Templates:
    Result.Text = Headers + listed(Found.Subjects) +
                  " not generated, and read from " +
                  (One ? "its template" : "their templates");
    Result.Cure = CureForTemplate;
    break;
  case Kind::Macros:
    Result.Text = listed(Found.Subjects) + (One ? " is" : " are") +
                  " not defined" +
                  (One || Key.empty() ? Key.str()
                                      : Key.rsplit(' ').first.str() + " them");
    Result.Cure = cureForMacros({Found.Subjects.begin(), Found.Subjects.end()});
    break;
  case Kind::Directives:
    Result.Text =
        (isPredicate(Key) ? "directives " : "in a directive, ") + Key.str();
    Result.Cure = cureForHiddenDirective(Key, *Found.Subjects.rbegin());
    break;
  case Kind::Error:
  case Kind::Other:
    break;
  }
  return Result;
}

/// The preprocessor hides a directive whatever became of the code around it.
bool isHidden(StringRef Why) {
  return Why.starts_with("skipped by") || Why.starts_with("not written by");
}

} // namespace

std::vector<Cause> findCauses(const Coverage &Covered) {
  std::map<std::pair<Kind, std::string>, Group> Groups;
  for (const FileCoverage &File : Covered.Files) {
    if (File.Status != FileStatus::Partial)
      continue;
    bool Damaged = false;
    // Causes come before their effects.
    for (const std::string &Text : File.Reasons) {
      const Reason Part = classify(Text);
      if (Damaged && (Part.Is == Kind::Error ||
                      (Part.Is == Kind::Directives && !isHidden(Part.Key))))
        continue;
      const bool Damages = reasons::damagesCode(Text);
      Damaged |= Damages;
      Group &Same = Groups[{Part.Is, Part.Key}];
      Same.Subjects.insert(Part.Subject);
      if (Same.Files.empty() || Same.Files.back() != File.File)
        Same.Files.push_back(File.File);
      for (const size_t Index : File.Missed)
        if (const Note &Directive = Covered.Missed[Index];
            Damages ? !isHidden(Directive.Message)
                    : Directive.Message == Part.Key)
          Same.Missed.insert(&Directive);
    }
  }
  std::vector<Cause> Causes;
  Causes.reserve(Groups.size());
  for (const auto &[Key, Found] : Groups)
    Causes.push_back(describe(Key.first, Key.second, Found));
  llvm::sort(Causes, [](const Cause &A, const Cause &B) {
    return std::tuple(B.Missed, B.Files.size(), StringRef(A.Text)) <
           std::tuple(A.Missed, A.Files.size(), StringRef(B.Text));
  });
  return Causes;
}

} // namespace accthreadlint::report
