#include "checker/engine/Engine.h"

#include "checker/engine/ProgramRun.h"
#include "checker/engine/legs/Agenda.h"
#include "checker/engine/legs/Archive.h"
#include "checker/engine/survey/Surveyor.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Unbound.h"
#include "checker/support/AddressSpace.h"

#include "llvm/Support/thread.h"

namespace accthreadlint::engine {
namespace {

class Run {
public:
  Run(const link::Linker &Link, const Options &How, Surveyor *Watch,
      uint64_t MostDepth)
      : Link(Link), How(How), Watch(Watch), MostDepth(MostDepth),
        Programs(link::programsOf(Link)) {
    if (How.Kept && !Watch && !How.DumpAt.valid())
      Kept.emplace(Link, Programs, How, MostDepth);
  }

  Observations all() && {
    const auto Wanted = [&](const link::Program &Whole, const Procedure &Code) {
      return matters(Whole, Code) &&
             (How.EntriesIn.empty() ||
              Code.Source->Loc.At.File == How.EntriesIn);
    };
    Agenda Left(Programs, Wanted);
    while (const std::optional<Task> First = Left.next()) {
      const bool Spreads = First->Entry && Notes.spreadsWork();
      const auto Fits = [&](const Leg &Stored) { return Left.skip(Stored); };
      std::optional<Leg> Done =
          Kept ? Kept->load(*First, Spreads, Fits) : std::nullopt;
      if (!Done) {
        Done = runLeg(Left, Spreads);
        if (Kept)
          Kept->store(*First, Spreads, *Done);
      }
      add(std::move(*Done));
    }
    finishProgram();
    Pointers.finish(Seen);
    return std::move(Seen);
  }

private:
  /// Host code may follow a device pointer that another entry point has stored.
  bool matters(const link::Program &Whole, const Procedure &Code) const {
    uint16_t Relevant = link::UsesRuntime;
    if ((Link.effects() & link::UsesRuntime) != 0)
      Relevant |= link::CallsIndirectly;
    if ((Whole.Does & link::TakesDeviceMemory) != 0)
      Relevant |= link::TouchesMemory | link::MovesPointers;
    return (Code.Does & Relevant) != 0 || How.DumpAt.valid() ||
           (Watch && Watch->wants(Code)) ||
           (Code.Source->isMain() && (Whole.Does & link::UsesRuntime) != 0);
  }

  Leg runLeg(Agenda &Left, bool Spreads) {
    Leg Own;
    Executor Runner(Link, How, Trees, Own, MostDepth);
    Runner.Watch = Watch;
    if (Watch)
      Watch->follow(Runner.M);
    std::optional<Task> Next = Left.next();
    const auto GoesOn = [&] { return Next && !beginsLeg(*Next, Own); };
    while (Next && (Own.Programs.empty() || GoesOn())) {
      const link::Program &Whole = *Next->Whole;
      const size_t Before = Runner.M.T.bytes();
      ProgramRun Program(Runner, Link, Whole, std::exchange(Spreads, false));
      Own.InitialBytes = Runner.M.T.bytes() - Before;
      const Procedure *Main =
          Whole.Main && matters(Whole, *Whole.Main) ? Whole.Main : nullptr;
      LegPart &Part = Own.Programs.emplace_back();
      while (Next && Next->Whole == &Whole &&
             (Part.Stages.empty() || GoesOn())) {
        Left.tick(Part.Stages.emplace_back(Next->Entry
                                               ? Program.runEntry(*Next->Entry)
                                               : Program.start(Main)));
        Own.Bytes = Runner.M.T.bytes();
        Next = Left.next();
      }
      Part.Notes = std::move(Program).finish();
    }
    return Own;
  }

  void add(Leg Done) {
    for (LegPart &Part : Done.Programs) {
      if (!Part.Stages.front().Entry) {
        finishProgram();
        ++Begun;
      }
      merge(Notes, std::move(Part.Notes));
    }
    merge(Seen, std::move(Done.Seen));
    merge(Pointers, std::move(Done.Pointers));
  }

  void finishProgram() {
    if (Begun == 0)
      return;
    finishChoices(Notes, Seen);
    finishBindings(Notes, Programs[Begun - 1].Main != nullptr, Seen);
    finishRanges(Notes, Seen);
    Notes = {};
  }

  const link::Linker &Link;
  const Options &How;
  Surveyor *Watch;
  const uint64_t MostDepth;
  const std::vector<link::Program> Programs;
  std::optional<Archive> Kept;
  Dispatchers Trees;
  /// How many programs have started, and the notes of the last.
  size_t Begun = 0;
  ProgramNotes Notes;
  Observations Seen;
  PointerLog Pointers;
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
    Seen = Run(Link, How, Watch ? &*Watch : nullptr,
               DeepestCalls.Most * Megabytes / StackMegabytes)
               .all();
  }).join();
  if (Watch)
    *How.Answered = std::move(*Watch).finish(Seen);
  return Seen;
}

} // namespace accthreadlint::engine
