// Predicts which branches of a survey the preprocessor takes under given
// macros. It does not see the macros of system headers, so it only guides
// guesses: what Clang then does is what counts.
#pragma once

#include "checker/input/headers/IncludeGraph.h"

#include "llvm/ADT/DenseSet.h"

#include <deque>

namespace accthreadlint::input {

/// The first time that the preprocessor enters a file.
struct EnteredFile {
  const DirectiveScan *File = nullptr;
  /// The place in the list after those that it brings in.
  size_t End = 0;
  /// The places of those that it includes, and that have been entered before.
  std::vector<size_t> Repeats;
};

class PreprocessorSimulation {
public:
  PreprocessorSimulation(const IncludeGraph &Files,
                         llvm::ArrayRef<MacroFlag> Macros);
  PreprocessorSimulation(PreprocessorSimulation &&) = default;
  PreprocessorSimulation &operator=(PreprocessorSimulation &&) = default;

  /// With NoLine for a branch, whether the file is entered.
  bool takes(LineRef Branch) const { return Taken.contains(Branch); }
  /// The definition in force at the end, or null.
  const HashLine *definition(llvm::StringRef Macro) const {
    return Defined.lookup(Macro);
  }
  bool yields(const Site &Place) const {
    return yieldsDirective(Place, PragmaMacros.lookup(Place.Macro.ref()));
  }

  /// Grows with the directives and key calls that are seen.
  int64_t Score = 0;
  size_t KeyCalls = 0;
  /// The `#error` lines that are reached.
  std::vector<LineRef> Errors;
  /// What the taken branches include from the system, in order.
  std::vector<llvm::StringRef> SystemHeaders;
  std::vector<EnteredFile> Entered;
  llvm::StringMap<Writes> PragmaMacros;

private:
  void walk(const IncludeGraph &Files, const DirectiveScan &File,
            unsigned Depth);
  void enter(const IncludeGraph &Files, const DirectiveScan &File,
             unsigned Depth);
  void include(const IncludeGraph &Files, LineRef Line, unsigned Depth);

  std::deque<HashLine> Predefined;
  llvm::StringMap<const HashLine *> Defined;
  llvm::DenseSet<LineRef> Taken;
  llvm::DenseSet<const DirectiveScan *> Once;
  llvm::DenseMap<const DirectiveScan *, unsigned> Visits;
  /// In Entered.
  llvm::DenseMap<const DirectiveScan *, size_t> Places;
};

} // namespace accthreadlint::input
