// Works out which macros reveal the directives that `#if` hides.
#pragma once

#include "checker/reading/Trace.h"

#include <map>

namespace accthreadlint::reading {

/// Macros to define, with their values.
using Guesses = std::map<std::string, int64_t, std::less<>>;

class Revealer {
public:
  /// No guess goes against \p Fixed.
  Revealer(const Survey &Files, std::vector<MacroFlag> Fixed)
      : Files(Files), Fixed(std::move(Fixed)) {}

  /// The guesses that show the most directives.
  Guesses reveal() const;

  /// Adds to \p Own the guesses made for \p Others that hide nothing here. A
  /// file must be read as the rest of its program is, or it might lack the
  /// code that goes with their directives.
  void adopt(const Guesses &Others, Guesses &Own) const;

  Trace trace(const Guesses &Assumed) const;

private:
  class Solver;
  bool isFree(llvm::StringRef Macro) const;

  const Survey &Files;
  std::vector<MacroFlag> Fixed;
};

std::vector<MacroFlag> asFlags(const Guesses &Assumed);

} // namespace accthreadlint::reading
