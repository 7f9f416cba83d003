#include "checker/engine/ProgramRun.h"

#include "checker/engine/survey/Surveyor.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/threads/Binding.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Races.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::engine {

ProgramRun::ProgramRun(Executor &Runner, const link::Linker &Link,
                       const link::Program &Whole, bool Spreads)
    : Whole(Whole), Runner(Runner), M(Runner.M), Link(Link) {
  Log.Main = Whole.mainFile();
  Log.Spreads = Spreads;
  M.Log = &Log;
  M.In = {.FromMain = true, .Chooses = (Whole.Does & link::ChoosesDevice) != 0};
  Runner.beginProgram(Whole);
  initialise();
  Initialised = M.S.Memory;
}

Stage ProgramRun::start(const Procedure *Main) {
  if (Main) {
    judgeThread(M, enter(*Main), NoTerm);
    finalise();
  }
  return {nullptr, std::exchange(Entered, {}), Runner.takeCalled()};
}

Stage ProgramRun::runEntry(const Procedure &Code) {
  M.In.FromMain = false;
  if (!Unknown)
    Unknown = forgetChanging();
  M.S = {*Unknown};
  judgeEntry(M, enter(Code));
  return {&Code, std::exchange(Entered, {}), Runner.takeCalled()};
}

ProgramNotes ProgramRun::finish() && {
  M.In.FromMain = false;
  noteLateChoices(M);
  noteBindings(M);
  if (!Runner.Watch || !Runner.Watch->wantsOnlyViews())
    finishThreads(M);
  return std::move(Log.Notes);
}

Term ProgramRun::enter(const Procedure &Code) {
  Log.Entry = &Code;
  Log.Blinded = nullptr;
  Log.EntryIsNamed = !Code.Source->isMain() && Link.isReferenced(Code);
  Log.EntryMayRunAnywhere = Log.EntryIsNamed || Code.Source->MayRunOnDevice;
  Entered.push_back(&Code);
  return Runner.runEntry(Code);
}

/// The globals that the program's files define, each once.
void ProgramRun::forEachGlobal(
    llvm::function_ref<void(const Variable &, const Unit &)> Visit) {
  for (const link::LinkedFile *File : Whole.Files)
    for (const Variable *Global : File->Globals)
      Visit(*Global, *File->Source);
}

void ProgramRun::initialise() {
  M.S = {};
  beginFirstThread(M);
  M.write(Slot::Generation, M.T.symbol());
  forEachGlobal([&](const Variable &Global, const Unit &) {
    if (Global.Defined)
      zeroContents(M, Runner.global(Global), /*Elements=*/true);
  });
  for (const Procedure *Code : Whole.Initialisers) {
    const State Before = M.S;
    judgeEntry(M, enter(*Code));
    if (!M.S.isLive())
      M.S = Before;
  }
  // Code that we cannot see, or could not read, may set what it can name.
  const bool Open = !Whole.Main || (Whole.Does & link::CallsUnseen) != 0;
  llvm::DenseMap<uintptr_t, Position> Definitions;
  forEachGlobal([&](const Variable &Global, const Unit &File) {
    const bool Twice = Global.Defined && !Global.Key.empty() &&
                       Definitions.try_emplace(Global.Key.key(), Global.Loc.At)
                               .first->second != Global.Loc.At;
    if (Twice)
      M.write(Slot::Resized, Runner.global(Global), True);
    if ((Open && !Global.Key.empty()) || Twice ||
        File.Status != FileStatus::Complete)
      forgetNumbers(M, Runner.global(Global));
  });
}

/// The destructors of globals can go wrong only by coming after a shutdown.
void ProgramRun::finalise() {
  const llvm::SaveAndRestore Ending(Log.Ending, true);
  for (const Procedure *Code : llvm::reverse(Whole.Finalisers))
    if (M.S.isLive() && M.read(Slot::ShutDown) != False)
      enter(*Code);
}

/// What any entry point may find: only the globals that nothing changes have
/// their first values, and nothing is known of the device.
Cells ProgramRun::forgetChanging() {
  M.S = {Initialised};
  forEachGlobal([&](const Variable &Global, const Unit &) {
    if (Link.mayChange(Global))
      eraseContents(M, Runner.global(Global));
  });
  M.write(Slot::Startup, False);
  return M.S.Memory;
}

} // namespace accthreadlint::engine
