// One executor's runs of one program: its start, and its other entry points.
#pragma once

#include "checker/engine/Executor.h"

namespace accthreadlint::engine {

class ProgramRun {
public:
  /// Runs the initialisers. \p Spreads is what earlier runs of the program have
  /// found; see ProgramLog.
  ProgramRun(Executor &Runner, const link::Linker &Link,
             const link::Program &Whole, bool Spreads);

  /// Runs \p Main, unless that is null.
  Stage start(const Procedure *Main);
  Stage runEntry(const Procedure &Code);
  ProgramNotes finish() &&;

private:
  Term enter(const Procedure &Code);
  void
  forEachGlobal(llvm::function_ref<void(const Variable &, const Unit &)> Visit);
  void initialise();
  void finalise();
  Cells forgetChanging();

  const link::Program &Whole;
  Executor &Runner;
  Machine &M;
  const link::Linker &Link;
  ProgramLog Log;
  Cells Initialised;
  /// What the entry points other than `main` start from.
  std::optional<Cells> Unknown;
  std::vector<const Procedure *> Entered;
};

} // namespace accthreadlint::engine
