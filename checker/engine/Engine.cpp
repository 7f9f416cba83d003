#include "checker/engine/Engine.h"

#include "checker/engine/Executor.h"
#include "checker/engine/survey/Surveyor.h"
#include "checker/runtime/data/Absence.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Binding.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Races.h"
#include "checker/runtime/threads/Threads.h"
#include "checker/support/AddressSpace.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/thread.h"

namespace accthreadlint::engine {
namespace {

/// Between programs, more symbolic values than this are thrown away, and with
/// them the calls that could be replayed.
constexpr size_t KeptBytes = size_t{96} << 20;
/// The same between the entry points of a library.
constexpr size_t RestartMegabytes = 128;

/// Which procedures have been run. A function in a header is covered by its
/// copy in any file, and a template by any instantiation that something calls.
class Coverage {
public:
  void ran(const Procedure &Code, bool AsEntry) {
    if (AsEntry)
      Entered.insert({placeOf(Code), Code.Source->Key.key()});
    else
      Called.insert(placeOf(Code));
  }
  bool covers(const Procedure &Code) const {
    return Called.contains(placeOf(Code)) ||
           Entered.contains({placeOf(Code), Code.Source->Key.key()});
  }

private:
  using Place = std::tuple<uintptr_t, uint32_t, uint32_t, uintptr_t>;

  static Place placeOf(const Procedure &Code) {
    const Function &Body = *Code.Source;
    return {Body.Loc.At.File.key(), Body.Loc.At.Line, Body.Loc.At.Column,
            Body.Spelling.key()};
  }

  llvm::DenseSet<Place> Called;
  llvm::DenseSet<std::pair<Place, uintptr_t>> Entered;
};

class ProgramRun {
public:
  ProgramRun(Executor &Runner, const link::Linker &Link,
             const link::Program &Whole, Coverage &Covered, bool Resumes)
      : Runner(Runner), M(Runner.M), Link(Link), Whole(Whole), Covered(Covered),
        Resumes(Resumes) {}

  /// Returns false if memory runs short, so that the other entry points need a
  /// new executor.
  bool run(Name EntriesIn, LastingLog &Kept) {
    static_cast<LastingLog &>(Log) = std::move(Kept);
    Log.Main = Whole.mainFile();
    M.Log = &Log;
    M.In = {.FromMain = true,
            .Chooses = (Whole.Does & link::ChoosesDevice) != 0};
    Runner.beginProgram(Whole);
    initialise();
    const Cells Initialised = M.S.Memory;
    if (Whole.Main && matters(*Whole.Main) && !Resumes) {
      judgeThread(M, enter(*Whole.Main), NoTerm);
      finalise();
    }
    M.In.FromMain = false;
    std::optional<Cells> Unknown;
    bool Finished = true;
    for (const Procedure *Code : Whole.Members) {
      if (Code->Source->Initialiser || Code->Source->Finaliser ||
          Code == Whole.Main || !matters(*Code) || Covered.covers(*Code) ||
          (!EntriesIn.empty() && Code->Source->Loc.At.File != EntriesIn))
        continue;
      if ((M.T.bytes() >> 20) > RestartMegabytes && (Unknown || !Resumes)) {
        Finished = false;
        break;
      }
      if (!Unknown)
        Unknown = forgetChanging(Initialised);
      M.S = {*Unknown};
      judgeEntry(M, enter(*Code));
    }

    finishChoices(M);
    finishBindings(M);
    if (!Runner.Watch || !Runner.Watch->wantsOnlyViews())
      finishThreads(M);
    if (Finished)
      finishRanges(M);
    Kept = std::move(static_cast<LastingLog &>(Log));
    return Finished;
  }

private:
  /// Host code may follow a device pointer that another entry point has stored.
  bool matters(const Procedure &Code) const {
    uint16_t Relevant = link::UsesRuntime;
    if ((Link.effects() & link::UsesRuntime) != 0)
      Relevant |= link::CallsIndirectly;
    if ((Whole.Does & link::TakesDeviceMemory) != 0)
      Relevant |= link::TouchesMemory | link::MovesPointers;
    return (Code.Does & Relevant) != 0 || Runner.isDumping() ||
           (Runner.Watch && Runner.Watch->wants(Code)) ||
           (Code.Source->isMain() && (Whole.Does & link::UsesRuntime) != 0);
  }

  Term enter(const Procedure &Code) {
    Log.Entry = &Code;
    Log.Blinded = nullptr;
    Log.EntryIsNamed = !Code.Source->isMain() && Link.isReferenced(Code);
    Log.EntryMayRunAnywhere = Log.EntryIsNamed || Code.Source->MayRunOnDevice;
    const Term Ranges = Runner.runEntry(Code);
    for (const Procedure *Callee : Runner.takeCalled())
      Covered.ran(*Callee, /*AsEntry=*/false);
    Covered.ran(Code, /*AsEntry=*/true);
    return Ranges;
  }

  /// The globals that the program's files define, each once.
  void forEachGlobal(
      llvm::function_ref<void(const Variable &, const Unit &)> Visit) {
    for (const link::LinkedFile *File : Whole.Files)
      for (const Variable *Global : File->Globals)
        Visit(*Global, *File->Source);
  }

  void initialise() {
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
      const bool Twice =
          Global.Defined && !Global.Key.empty() &&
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
  void finalise() {
    const llvm::SaveAndRestore Ending(Log.Ending, true);
    for (const Procedure *Code : llvm::reverse(Whole.Finalisers))
      if (M.S.isLive() && M.read(Slot::ShutDown) != False)
        enter(*Code);
  }

  /// What any entry point may find: only the globals that nothing changes have
  /// their first values, and nothing is known of the device.
  Cells forgetChanging(const Cells &Initialised) {
    M.S = {Initialised};
    forEachGlobal([&](const Variable &Global, const Unit &) {
      if (Link.mayChange(Global))
        eraseContents(M, Runner.global(Global));
    });
    M.write(Slot::Startup, False);
    return M.S.Memory;
  }

  Executor &Runner;
  Machine &M;
  const link::Linker &Link;
  const link::Program &Whole;
  Coverage &Covered;
  /// An earlier executor has run `main`.
  const bool Resumes;
  ProgramLog Log;
};

} // namespace

Observations execute(const link::Linker &Link, const Options &How) {
  Observations Seen;
  std::optional<Surveyor> Watch;
  if (How.Asked)
    Watch.emplace(Link, *How.Asked);
  // The executor recurses along call chains. Only the pages in use take memory.
  const unsigned Megabytes = affordableStackMegabytes(StackMegabytes);
  llvm::thread(std::optional(Megabytes << 20), [&] {
    PointerLog Pointers;
    Coverage Covered;
    std::optional<Executor> Runner;
    for (const link::Program &Whole : link::programsOf(Link)) {
      LastingLog Kept;
      for (bool Resumes = false;; Resumes = true) {
        if (!Runner || Resumes || Runner->M.T.bytes() > KeptBytes)
          Runner.emplace(Link, How, Seen, Pointers,
                         DeepestCalls.Most * Megabytes / StackMegabytes);
        if (Watch && !std::exchange(Runner->Watch, &*Watch))
          Watch->follow(Runner->M);
        if (ProgramRun(*Runner, Link, Whole, Covered, Resumes)
                .run(How.EntriesIn, Kept))
          break;
      }
    }
    Pointers.finish(Seen);
  }).join();
  if (Watch)
    *How.Answered = std::move(*Watch).finish(Seen);
  return Seen;
}

} // namespace accthreadlint::engine
