// Decides how each source is to be parsed: its language, flags, include
// folders and guessed macros.
#pragma once

#include "checker/input/Reading.h"
#include "checker/input/flags/Database.h"
#include "checker/input/flags/Installation.h"
#include "checker/input/macros/BuildHints.h"
#include "checker/input/macros/MacroInference.h"
#include "checker/input/macros/SystemMacros.h"

#include <set>

namespace accthreadlint::input {

struct Job {
  const Source *File = nullptr;
  const DirectiveScan *Text = nullptr;
  Flags Given;
  Language Written = Language::Cxx;
  /// Macros that system headers must not see.
  std::vector<MacroFlag> ProjectMacros;
  /// Those of them that an `#error` asks for, as flags to show.
  std::vector<std::string> Required;
  /// The folders that Clang searches unasked.
  llvm::ArrayRef<std::string> StandardFolders;
  IncludeGraph Files;
  /// What it is expected to include.
  std::vector<const DirectiveScan *> ProjectHeaders;
  std::vector<llvm::StringRef> SystemHeaders;
  std::vector<EnteredFile> Entered;
  /// Why the flags are incomplete; empty if they are not.
  std::string Fault;

  /// Differs between jobs whose models may, given the same disk.
  std::string key() const;
};

class Planner {
public:
  Planner(const std::vector<Source> &Sources, const Options &Settings,
          Installation Installed);

  /// One job for each of \p Sources, which must be among the run's and not
  /// refused.
  llvm::Expected<std::vector<Job>> plan(llvm::ArrayRef<const Source *> Sources);

  /// What the plan guessed, one line each. \p Done are the jobs that were run.
  std::vector<std::string> assumptions(llvm::ArrayRef<const Job *> Done) const;

  /// The build file that defines \p Macro for \p Source, as a user would name
  /// it; "" if none does.
  std::string definerOf(llvm::StringRef Macro, llvm::StringRef Source);

  /// The paths that flags were looked for in.
  llvm::ArrayRef<std::string> consulted() const { return Commands.consulted(); }

  const Installation Installed;
  /// Unsaved text by path.
  llvm::StringMap<std::string> Buffers;
  DirectiveScans Scanned{Buffers};

private:
  /// Says whether the project's own build gave the flags.
  llvm::Expected<bool> findFlags(Job &Next);
  void survey(Job &Next, bool FlagsAreKnown);
  Guesses guess(Job &Next);
  void assume(Job &Next, const Guesses &Assumed, const Guesses &Required);
  Guesses findRequired(const Job &Next, const Guesses &Assumed);

  std::string Here;
  Tree Project;
  BuildHints Hints{Project};
  SystemMacros System{Scanned};
  Databases Commands;
  llvm::StringMap<std::vector<std::string>> StandardFolders;
  bool SearchesDatabase;
  std::set<std::string> FoundDatabases;
  std::set<std::string> FoundFolders;
  std::set<std::string> GuessedMacros;
  llvm::StringSet<> RequiredMacros;
};

} // namespace accthreadlint::input
