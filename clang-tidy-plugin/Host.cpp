#include "clang-tidy-plugin/Host.h"

#include "checker/frontend/Sources.h"
#include "checker/reading/Compilers.h"
#include "checker/reading/Reading.h"
#include "checker/support/Text.h"
#include "clang-tidy-plugin/BuildMacro.h"

#include "clang/Basic/LangStandard.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace accthreadlint::plugin {
namespace {

using clang::LangStandard;
using llvm::StringRef;

/// The flag that adds a folder to \p Group, or "".
StringRef folderFlag(clang::frontend::IncludeDirGroup Group) {
  switch (Group) {
  case clang::frontend::Quoted:
    return "-iquote";
  case clang::frontend::Angled:
    return "-I";
  case clang::frontend::System:
    return "-isystem";
  case clang::frontend::After:
    return "-idirafter";
  default:
    return "";
  }
}

} // namespace

Host::Host(clang::Preprocessor &PP, bool InEditor)
    : PP(PP), Front(PP),
      File(frontend::Sources(PP.getSourceManager(), PP.getLangOpts())
               .path(PP.getSourceManager().getMainFileID())),
      InEditor(InEditor) {}

StringRef Host::text() const {
  const clang::SourceManager &SM = PP.getSourceManager();
  return SM.getBufferData(SM.getMainFileID());
}

std::optional<Build> Host::translatedBuild() const {
  for (const auto &[Definition, Undefines] : PP.getPreprocessorOpts().Macros)
    if (const std::optional<Build> Found = readBuildMacro(Definition))
      return Found;
  return std::nullopt;
}

bool Host::mentionsUndefined(StringRef Macro) const {
  if (PP.isMacroDefined(Macro))
    return false;
  const clang::SourceManager &SM = PP.getSourceManager();
  for (unsigned Index = 1; Index < SM.local_sloc_entry_size(); ++Index) {
    const clang::SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
    if (!Entry.isFile() ||
        clang::SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    const auto &Content = Entry.getFile().getContentCache();
    if (Content.OrigEntry &&
        Content.getBufferDataIfLoaded().value_or("").contains(Macro))
      return true;
  }
  return false;
}

bool Host::needsRereading(const Compiler &With,
                          llvm::ArrayRef<std::string> Unapplied) const {
  if (InEditor)
    return false;
  if (!Unapplied.empty() || PP.getDiagnostics().hasUncompilableErrorOccurred())
    return true;
  std::vector<reading::MacroFlag> Expected = reading::vendorMacros(With);
  llvm::append_range(Expected, reading::baseFlags().Macros);
  return llvm::any_of(Expected, [&](const reading::MacroFlag &Macro) {
    return mentionsUndefined(Macro.name());
  });
}

std::vector<std::string> Host::flags() const {
  const clang::LangOptions &Language = PP.getLangOpts();
  std::vector<std::string> Words = {"-x", Language.CPlusPlus ? "c++" : "c"};
  // Where the standard is the default, the reader may try others.
  if (Language.LangStd != LangStandard::lang_gnucxx17)
    Words.push_back(
        std::string("-std=") +
        LangStandard::getLangStandardForKind(Language.LangStd).getName());
  for (const auto &Entry :
       PP.getHeaderSearchInfo().getHeaderSearchOpts().UserEntries) {
    llvm::SmallString<256> Folder(Entry.Path);
    PP.getFileManager().makeAbsolutePath(Folder);
    if (const StringRef Flag = folderFlag(Entry.Group); !Flag.empty())
      Words.insert(Words.end(), {Flag.str(), std::string(Folder)});
  }
  for (const auto &[Macro, Undefines] : PP.getPreprocessorOpts().Macros)
    Words.push_back((Undefines ? "-U" : "-D") + Macro);
  for (const std::string &Header : PP.getPreprocessorOpts().Includes)
    if (!StringRef(Header).starts_with("__clang_"))
      Words.insert(Words.end(), {"-include", Header});
  return Words;
}

llvm::Expected<Unit> Host::reread(const Compiler &With,
                                  llvm::ArrayRef<std::string> Unapplied) const {
  reading::Source Again{.Path = File.str(),
                        .Flags = flags(),
                        .Contents = text().str(),
                        .With = With};
  llvm::append_range(Again.Flags, Unapplied);
  auto Read = reading::read({Again}, {.Jobs = 1});
  if (!Read)
    return Read.takeError();
  Unit &Model = Read->Units.front();
  if (Model.Status == FileStatus::Failed)
    return failure(Model.Reasons.front());
  return std::move(Model);
}

} // namespace accthreadlint::plugin
