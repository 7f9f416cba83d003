#include "checker/analysis/Startup.h"

#include "checker/analysis/Flow.h"

namespace accthreadlint::analysis {
namespace {

/// What has happened up to the first choice, and whether others followed.
struct History {
  Trace Early;
  Trace Choice;
  Value Device = NoValue;
  /// Before the choice: a kernel ran, the runtime stopped, or unseen code may
  /// have chosen. None of that looks like an oversight.
  bool Excused = false;
  bool UnseenFirst = false;
  bool Switches = false;

  bool operator==(const History &) const = default;
};

class Startup final : Flow<History, History> {
public:
  explicit Startup(Program &Whole) : Flow(Whole) {}

  std::vector<LateChoice> find() {
    using enum EventKind;
    if (Whole.steps(ChooseDevice).empty())
      return {};
    run({DeviceWork, ChooseDevice, Initialize, Shutdown, Opaque});
    // With no `main`, we do not know which entry point comes first.
    const auto Choosing =
        llvm::count_if(Whole.instances(), [](const Instance *Each) {
          return Each->Reached != Instance::Entry::Called &&
                 Each->does(ChooseDevice);
        });
    std::vector<LateChoice> Found;
    for (const Instance *Each : Whole.instances()) {
      History All = summary(*Each);
      if (Each->Reached == Instance::Entry::Main)
        precede(All);
      const bool First =
          Each->Reached == Instance::Entry::Main ||
          (Each->Reached == Instance::Entry::Unused && Choosing == 1);
      if (First && All.Early && All.Choice && !All.Excused &&
          !All.UnseenFirst && !All.Switches && V.number(All.Device) != 0)
        Found.push_back({All.Early, All.Choice});
    }
    return Found;
  }

private:
  /// Puts the constructors of globals before the history of `main`.
  void precede(History &Main) const {
    for (const Instance *Each : Whole.instances()) {
      if (!Each->source().Spelling.empty())
        continue;
      const History &Globals = summary(*Each);
      Main.Excused |= Globals.Excused || Globals.Choice;
      if (Globals.Early && !Globals.UnseenFirst) {
        Main.Early = Globals.Early;
        Main.UnseenFirst = false;
      }
    }
  }

  History summarise(const Instance &Next) override {
    Latest = {};
    // `main` may end in a call to `exit`.
    return walk(Next).value_or(Latest);
  }

  void append(History &S, const Step &At, const History &Next) {
    if (S.Choice) {
      S.Switches |= Next.Switches || (Next.Choice && Next.Device != S.Device);
      return;
    }
    S.Excused |= Next.Excused;
    if (!S.Early) {
      S.UnseenFirst |= Next.UnseenFirst;
      if (Next.Early)
        S.Early = At.called() ? Whole.trace(At, Next.Early) : Next.Early;
    }
    if (Next.Choice) {
      S.Choice = At.called() ? Whole.trace(At, Next.Choice) : Next.Choice;
      S.Device = Next.Device;
      S.Switches =
          Next.Switches || At.around(Region::Kind::Loop) != 0 || At.team();
    }
  }

  bool step(History &S, const Step &At) override {
    History Next;
    if (const Instance *Callee = At.called()) {
      Next = summary(*Callee);
      Next.Device = Whole.lift(At, Next.Device);
    } else if (At.is(EventKind::ChooseDevice)) {
      Next = {.Choice = Whole.trace(At), .Device = At.Operand};
    } else if (At.is(EventKind::Shutdown) || At.has(Launches)) {
      Next.Excused = true;
    } else if (At.is(EventKind::Initialize) ||
               (At.is(EventKind::Allocate) &&
                At.Source->Memory == MemoryKind::Device) ||
               (At.is(EventKind::Map) && makesPresent(At.Source->Clause))) {
      Next.Early = Whole.trace(At);
    } else {
      Next.UnseenFirst = At.Unseen;
      // Threads that choose for themselves may use the default device too.
      Next.Excused = At.Callee && At.Callee->does(EventKind::ChooseDevice);
    }
    append(S, At, Next);
    if (Settled)
      Latest = S;
    return true;
  }

  bool join(History &S, const History &Other) override {
    const History Before = S;
    if (!S.Choice && (Other.Choice || (!S.Early && Other.Early)))
      S = Other;
    else if (S.Choice && Other.Choice)
      S.Switches |= Other.Switches;
    if (static_cast<bool>(Before.Choice) == static_cast<bool>(Other.Choice)) {
      S.Excused = Before.Excused || Other.Excused;
      S.UnseenFirst = Before.UnseenFirst || Other.UnseenFirst;
    }
    return S != Before;
  }

  bool repeat(History &, uint32_t) override { return false; }

  History Latest;
};

} // namespace

std::vector<LateChoice> findLateChoices(Program &Whole) {
  return Startup(Whole).find();
}

} // namespace accthreadlint::analysis
