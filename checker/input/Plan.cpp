#include "checker/input/Plan.h"

#include "checker/input/SourceText.h"
#include "checker/input/Words.h"
#include "checker/input/cache/Packing.h"
#include "checker/input/flags/Compilers.h"
#include "checker/input/workers/Invocation.h"

namespace accthreadlint::input {
namespace {

using llvm::StringRef;

std::vector<StringRef> pathsOf(const std::vector<Source> &Sources) {
  std::vector<StringRef> Paths;
  Paths.reserve(Sources.size());
  for (const Source &File : Sources)
    Paths.emplace_back(File.Path);
  return Paths;
}

/// The macros that conditions can see, as far as we know them beforehand.
std::vector<MacroFlag> knownMacros(const Job &Next) {
  std::vector<MacroFlag> Macros = {{"__clang__", "1"},
                                   {"__GNUC__", "4"},
                                   {"__linux__", "1"},
                                   {"__unix__", "1"},
                                   {"__STDC__", "1"}};
  Macros.push_back(Next.Written == Language::C
                       ? MacroFlag{"__STDC_VERSION__", "201710"}
                       : MacroFlag{"__cplusplus", "201703"});
  // A compiler that we know is not taken for another.
  if (Next.Given.BuiltBy.With.Vendor != Compiler::Family::Unknown)
    for (const auto Vendor : {Compiler::Family::Nvhpc, Compiler::Family::Cray})
      for (const MacroFlag &Flag : vendorMacros({Vendor}))
        Macros.push_back({Flag.Macro, std::nullopt});
  llvm::append_range(Macros, Next.ProjectMacros);
  llvm::append_range(Macros, Next.Given.Macros);
  return Macros;
}

bool needsCxx20(const IncludeGraph &Files) {
  return Files.any(&DirectiveScan::UsesCxx20) ||
         llvm::any_of(Files.Included, [](const auto &Include) {
           return !Include.second &&
                  isOneOf(lineAt(Include.first).Text,
                          "barrier bit compare concepts coroutine format latch "
                          "numbers ranges semaphore source_location span "
                          "stop_token syncstream");
         });
}

/// The macros that the compiler itself would have defined.
std::vector<MacroFlag> compilerMacros(const Job &Next) {
  std::vector<MacroFlag> Macros = vendorMacros(Next.Given.BuiltBy.With);
  if (Next.Written == Language::Cuda)
    Macros.insert(Macros.end(), {{"__CUDACC__", "1"},
                                 {"__NVCC__", "1"},
                                 {"__CUDACC_VER_MAJOR__", "12"},
                                 {"__CUDACC_VER_MINOR__", "0"},
                                 {"__CUDACC_VER_BUILD__", "0"}});
  if (Next.Written != Language::C &&
      Next.Files.any(&DirectiveScan::UsesRestrict))
    Macros.push_back({"restrict", "__restrict"});
  llvm::erase_if(Macros, [&](const MacroFlag &Macro) {
    return llvm::any_of(Next.Given.Macros, [&](const MacroFlag &Given) {
      return Given.name() == Macro.name();
    });
  });
  return Macros;
}

/// "a, b and 3 more", with paths in \p Here shortened.
std::string listed(const std::set<std::string> &Paths,
                   const std::string &Here) {
  constexpr size_t Most = 4;
  std::vector<StringRef> Shown;
  for (StringRef Path : Paths) {
    Path.consume_front(Here + "/");
    if (Shown.size() < Most)
      Shown.push_back(Path == Here ? "." : Path);
  }
  return llvm::join(Shown, ", ") +
         (Paths.size() > Most
              ? " and " + std::to_string(Paths.size() - Most) + " more"
              : "");
}

} // namespace

std::string Job::key() const {
  std::vector<std::string> Parts = {File->Path,
                                    Fault,
                                    pack(File->Idle),
                                    pack(clangArguments(Given, Written)),
                                    pack(StandardFolders),
                                    pack(Files.QuoteFolders),
                                    pack(Files.LastFolders),
                                    Given.CxxStandard,
                                    Given.BuiltBy.With.str()};
  for (const bool Trait :
       {Given.BuiltBy.Managed, Given.BuiltBy.Unified, Given.BuiltBy.Pinned,
        Given.BuiltBy.HostOnly, Given.Forced.has_value()})
    Parts.emplace_back(Trait ? "y" : "n");
  for (const MacroFlag &Flag : ProjectMacros)
    Parts.push_back(Flag.Macro + "=" + Flag.Value.value_or(""));
  // Missed directives come from files that Clang may never open.
  for (const DirectiveScan *Each : Files.Files)
    Parts.push_back(Each->Path.str() + Each->Digest);
  return pack(Parts);
}

Planner::Planner(const std::vector<Source> &Sources, const Options &Settings,
                 Installation Installed)
    : Installed(std::move(Installed)), Buffers(Settings.Buffers),
      Here(realPath(".")), Project(pathsOf(Sources), Here),
      Commands(Settings.Database), SearchesDatabase(Settings.Database.empty()) {
  for (const Source &File : Sources)
    if (File.Contents)
      Buffers[File.Path] = *File.Contents;
}

llvm::Expected<bool> Planner::findFlags(Job &Next) {
  auto Found = Commands.commandFor(Next.File->Path);
  if (!Found)
    return Found.takeError();
  const std::optional<CompileCommand> &Command = *Found;
  Next.Given = baseFlags();
  Next.Given.BuiltBy.With = Next.File->With;
  if (Command) {
    if (Next.File->With.Vendor == Compiler::Family::Unknown)
      Next.Given.BuiltBy.With = Commands.compilerOf(*Command);
    Next.Fault =
        llvm::toString(Next.Given.add(Command->Words, Command->Folder));
    if (Command->Borrowed) {
      Next.Given.Forced.reset();
      Next.Given.CxxDriver = false;
    }
    if (SearchesDatabase)
      FoundDatabases.insert(Command->Database.str());
  }
  if (llvm::Error Fault = Next.Given.add(Next.File->Flags, Here))
    return Fault;
  Installed.addTo(Next.Given);
  Next.Written =
      languageOf(Next.File->Path, Next.Given).value_or(Language::Cxx);
  return Command && !Command->Borrowed;
}

void Planner::survey(Job &Next, bool FlagsAreKnown) {
  const bool IsC = Next.Written == Language::C;
  const auto [Standard, IsNew] = StandardFolders.try_emplace(
      (IsC ? "c" : "") + pack(Next.Given.Toolchain));
  if (IsNew)
    Standard->second = standardFolders(Next.Given.Toolchain,
                                       IsC ? Language::C : Language::Cxx);
  Next.StandardFolders = Standard->second;
  Next.Files = IncludeGraph(*Next.Text, Next.Given,
                            {Scanned, Project, Next.StandardFolders,
                             Installed.FallbackFolder, FlagsAreKnown});
  // nvc++ -cuda takes kernels in any file.
  if (!IsC && Next.Files.any(&DirectiveScan::HasKernels))
    Next.Written = Language::Cuda;
  if (!IsC && Next.Given.CxxStandard.empty() && needsCxx20(Next.Files))
    Next.Given.CxxStandard = "gnu++20";
  Next.ProjectMacros = compilerMacros(Next);
  FoundFolders.insert(Next.Files.QuoteFolders.begin(),
                      Next.Files.QuoteFolders.end());
  FoundFolders.insert(Next.Files.LastFolders.begin(),
                      Next.Files.LastFolders.end());
}

/// A project may offload with OpenMP where it can, and with OpenACC only in a
/// build without it.
Guesses Planner::guess(Job &Next) {
  const MacroInference With(Next.Files, knownMacros(Next));
  Guesses Usual = With.reveal();
  // One is our own.
  if (!Next.Files.Tested.contains(OpenMpMacro) ||
      llvm::count_if(Next.Given.Macros, [](const MacroFlag &Flag) {
        return Flag.name() == OpenMpMacro;
      }) > 1)
    return Usual;
  Next.Given.Macros.push_back({OpenMpMacro, std::nullopt});
  const MacroInference Without(Next.Files, knownMacros(Next));
  Guesses Serial = Without.reveal();
  const PreprocessorSimulation Before = With.trace(Usual);
  const PreprocessorSimulation After = Without.trace(Serial);
  if (After.Score > Before.Score && After.KeyCalls >= Before.KeyCalls) {
    GuessedMacros.insert(std::string("-U") + OpenMpMacro);
    return Serial;
  }
  Next.Given.Macros.pop_back();
  return Usual;
}

Guesses Planner::findRequired(const Job &Next, const Guesses &Assumed) {
  // All files of a program must make the same choice.
  const auto Rank = [&](StringRef Macro) -> size_t {
    constexpr size_t OnlyNamed = SIZE_MAX / 2;
    if (RequiredMacros.contains(Macro))
      return 0;
    const BuildHints::Hint *Found = Hints.find(Macro, Next.File->Path);
    return Found ? (Found->Defines ? 1 : OnlyNamed) + Found->Order : SIZE_MAX;
  };
  std::vector<std::string> Folders = Next.Given.SystemFolders;
  llvm::append_range(Folders, Next.StandardFolders);
  llvm::append_range(Folders, Next.Given.LastFolders);
  const auto SystemDefines = [&](StringRef Macro) {
    return System.define(Macro, Next.Files, Folders);
  };
  Guesses Required = MacroInference(Next.Files, knownMacros(Next))
                         .required(Assumed, {Rank, SystemDefines});
  for (const std::string &Macro : llvm::make_first_range(Required))
    RequiredMacros.insert(Macro);
  return Required;
}

void Planner::assume(Job &Next, const Guesses &Assumed,
                     const Guesses &Required) {
  const MacroInference Rules(Next.Files, knownMacros(Next));
  Guesses All = Assumed;
  All.insert(Required.begin(), Required.end());
  for (const MacroFlag &Flag : asFlags(Assumed)) {
    Next.ProjectMacros.push_back(Flag);
    GuessedMacros.insert("-D" + Flag.Macro + "=" + Flag.Value.value_or(""));
  }
  for (const MacroFlag &Flag : asFlags(Required)) {
    Next.ProjectMacros.push_back(Rules.unknownInCode(Flag.Macro, All));
    Next.Required.push_back(
        "-D" + Flag.Macro + "=" +
        (Next.ProjectMacros.back().Value == Flag.Value ? *Flag.Value : "?"));
  }
  const PreprocessorSimulation Expected = Rules.trace(All);
  Next.SystemHeaders = Expected.SystemHeaders;
  Next.Entered = Expected.Entered;
  for (const DirectiveScan *File : Next.Files.Files)
    if (File != Next.Text && Expected.takes({File, NoLine}))
      Next.ProjectHeaders.push_back(File);
}

llvm::Expected<std::vector<Job>>
Planner::plan(llvm::ArrayRef<const Source *> Sources) {
  std::vector<Job> Jobs(Sources.size());
  std::vector<std::optional<Guesses>> Assumed(Sources.size());
  Guesses All;
  for (auto [File, Next, Own] : llvm::zip_equal(Sources, Jobs, Assumed)) {
    Next.File = File;
    Next.Text = &Scanned.of(File->Path);
    llvm::Expected<bool> FlagsAreKnown = findFlags(Next);
    if (!FlagsAreKnown)
      return FlagsAreKnown.takeError();
    survey(Next, *FlagsAreKnown);
    if (*FlagsAreKnown)
      continue;
    Own = guess(Next);
    All.insert(Own->begin(), Own->end());
  }
  for (auto [Next, Own] : llvm::zip_equal(Jobs, Assumed)) {
    if (!Own) {
      assume(Next, {}, {});
      continue;
    }
    MacroInference(Next.Files, knownMacros(Next)).adopt(All, *Own);
    assume(Next, *Own, findRequired(Next, *Own));
  }
  return Jobs;
}

std::string Planner::definerOf(StringRef Macro, StringRef Source) {
  const BuildHints::Hint *Found = Hints.find(Macro, Source);
  return Found && Found->Defines ? listed({Found->File}, Here) : "";
}

std::vector<std::string>
Planner::assumptions(llvm::ArrayRef<const Job *> Done) const {
  std::vector<std::string> Lines;
  if (!FoundDatabases.empty())
    Lines.push_back("using the flags in " + listed(FoundDatabases, Here));
  if (!FoundFolders.empty())
    Lines.push_back("using the headers found in " + listed(FoundFolders, Here));
  if (!GuessedMacros.empty())
    Lines.push_back("assuming " + llvm::join(GuessedMacros, " ") +
                    " to reveal OpenACC code");
  std::set<std::string> Required;
  for (const Job *File : Done)
    Required.insert(File->Required.begin(), File->Required.end());
  if (!Required.empty())
    Lines.push_back("assuming " + llvm::join(Required, " ") +
                    " to get past '#error'");
  return Lines;
}

} // namespace accthreadlint::input
