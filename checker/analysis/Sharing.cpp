#include "checker/analysis/Sharing.h"

#include "checker/analysis/Flow.h"

namespace accthreadlint::analysis {
namespace {

struct State {
  /// NoValue until the thread chooses.
  Value Device = NoValue;
  int Locks = 0;

  bool operator==(const State &) const = default;
};

/// A mapping or a shutdown that every thread which runs the code performs.
struct Act {
  Value Address = NoValue;
  Value Device = NoValue;
  Trace How;

  bool isShutdown() const { return How.innermost().is(EventKind::Shutdown); }
  bool operator==(const Act &) const = default;
};

struct Summary {
  std::vector<Act> Acts;
  State Exit;

  bool operator==(const Summary &) const = default;
};

constexpr size_t MostActs = 64;
constexpr int MostLocks = 8;

class Sharing final : Flow<State, Summary> {
public:
  Sharing(Program &Whole, const Threads &Contexts, const MappingFacts &Mapped)
      : Flow(Whole), Contexts(Contexts), Mapped(Mapped) {}

  SharingFaults find() {
    using enum EventKind;
    if (Whole.steps(TeamBegin).empty() && Whole.steps(ThreadStart).empty())
      return {};
    run({Map, Unmap, Shutdown, ChooseDevice, Lock, Unlock, Opaque});
    for (const Step *Start : Whole.steps(TeamBegin))
      team(*Start);
    for (const Step *Start : Whole.steps(ThreadStart))
      if (Start->Callee)
        thread(*Start);
    return std::move(Faults);
  }

private:
  void team(const Step &Start) {
    const uint32_t Span = Start.Source->Region;
    if (V.number(Start.Operand) == 1)
      return;
    const auto Same = [&](Value Of) {
      return !Whole.variesIn(Of, *Start.In, Span);
    };
    for (const Act &Each : through(*Start.In, Span).Acts)
      if (Each.isShutdown() && Same(Each.Address))
        Faults.Shutdowns.push_back(Whole.trace(Start, Each.How));
      else if (!Each.isShutdown() && Same(Each.Address))
        race(Start, Each, Each.Address, Same(Each.Device));
  }

  void thread(const Step &Start) {
    const uint32_t Loop = Start.around(Region::Kind::Loop);
    const bool Many =
        Loop != 0 &&
        llvm::none_of(Start.In->steps(Start.In->source().Regions[Loop]),
                      [&](const Step &At) {
                        return At.does(EventKind::ThreadJoin) || At.Unseen;
                      });
    const Step *Twin = Many ? nullptr : twinOf(Start);
    for (const Act &Each : summary(*Start.Callee).Acts) {
      const auto Same = [&](Value Of) {
        return isCommon(Of, [&](Value Leaf) {
          // Each thread may draw a number of its own from a counter.
          if (llvm::any_of(Start.Callee->Written, [&](const Cell &Write) {
                return Write.Type == Cell::Kind::Exact &&
                       V.contains(Leaf, [&](const Node &Part) {
                         return Part.Kind == ValueKind::Content &&
                                Part.A == Write.Address;
                       });
              }))
            return false;
          const Value Given = Whole.lift(Start, Leaf);
          return Many ? !Whole.variesIn(Given, *Start.In, Loop)
                      : Twin && !V[Given].Vague &&
                            Given == Whole.lift(*Twin, Leaf);
        });
      };
      if (Each.isShutdown()) {
        if (Each.Address == NoValue ? Many || othersWork(Start)
                                    : (Many || Twin) && Same(Each.Address))
          Faults.Shutdowns.push_back(Whole.trace(Start, Each.How));
      } else if ((Many || Twin) && Same(Each.Address)) {
        race(Start, Each, Whole.lift(Start, Each.Address), Same(Each.Device));
      }
    }
  }

  /// Whether \p Of, in a thread's body, is the same in all the threads.
  bool isCommon(Value Of, llvm::function_ref<bool(Value)> SameInStarter) const {
    const Node &N = V[Of];
    switch (N.Kind) {
    case ValueKind::None:
    case ValueKind::Constant:
    case ValueKind::DeviceCount:
      return true;
    case ValueKind::Variable:
      return N.Declared->Kind == Variable::Storage::Static;
    case ValueKind::Content:
      if (N.FromCaller && !V.contains(Of, ValueKind::Counter) &&
          !V.contains(Of, [](const Node &Part) {
            return Part.Declared &&
                   Part.Declared->Kind == Variable::Storage::ThreadLocal;
          }))
        return SameInStarter(Of);
      [[fallthrough]];
    case ValueKind::Counter:
    case ValueKind::Operator:
    case ValueKind::Field:
    case ValueKind::Element:
      return (N.Number & SharedOutLoop) == 0 && isCommon(N.A, SameInStarter) &&
             isCommon(N.B, SameInStarter);
    default:
      return false;
    }
  }

  /// The next start of the same body, while the first thread is still running.
  static const Step *twinOf(const Step &Start) {
    for (const Step &At : Start.In->steps(Start.Block)) {
      if (&At <= &Start)
        continue;
      if (At.does(EventKind::ThreadJoin) || At.Unseen)
        return nullptr;
      if (At.is(EventKind::ThreadStart) && At.Callee == Start.Callee)
        return &At;
    }
    return nullptr;
  }

  /// Whether another thread works on a device after \p Start.
  bool othersWork(const Step &Start) const {
    llvm::DenseSet<const Step *> Seen;
    for (std::vector<const Step *> Work = {&Start}; !Work.empty();) {
      const Step *From = Work.back();
      Work.pop_back();
      for (const Step &At : From->In->Steps) {
        const bool Starts = At.is(EventKind::ThreadStart) && At.Callee &&
                            At.Callee->does(EventKind::DeviceWork);
        if (&At > From && At.does(EventKind::DeviceWork))
          return true;
        if (&At != From && Starts &&
            std::none_of(std::min(&At, From), std::max(&At, From),
                         [](const Step &Between) {
                           return Between.does(EventKind::ThreadJoin);
                         }))
          return true;
      }
      for (const Step *Caller : From->In->Callers)
        if (Seen.insert(Caller).second)
          Work.push_back(Caller);
    }
    return false;
  }

  void race(const Step &Start, const Act &Each, Value Address,
            bool SameDevice) {
    const Step &Item = Each.How.innermost();
    // Threads that never choose share a device, unless the pool chose earlier.
    const bool OneDevice =
        Item.In->file().BuiltBy.Devices == 1 ||
        (Each.Device == NoValue ? Item.has(Dynamic) && !Contexts.spread()
                                : SameDevice);
    llvm::DenseSet<std::pair<const Step *, Value>> Seen;
    if (OneDevice && !V.isLost(Address) && !mappedBefore(Start, Address, Seen))
      Faults.MappingRaces.push_back(Whole.trace(Start, Each.How));
  }

  bool mappedBefore(const Step &At, Value Address,
                    llvm::DenseSet<std::pair<const Step *, Value>> &Seen) {
    if (!Seen.insert({&At, Address}).second)
      return false;
    if (llvm::any_of(Mapped.BeforeThreads.lookup(&At),
                     [&](Value Each) { return V.related(Each, Address); }))
      return true;
    return At.In->Reached == Instance::Entry::Unfollowed ||
           llvm::any_of(At.In->Callers, [&](const Step *Caller) {
             return mappedBefore(*Caller, Whole.lift(*Caller, Address), Seen);
           });
  }

  Summary summarise(const Instance &Next) override { return through(Next, 0); }

  Summary through(const Instance &Next, uint32_t Span) {
    Since = Next.source().Regions[Span].First;
    Acts.clear();
    const State Exit = walk(Next, Span).value_or(State());
    return {Acts, Exit};
  }

  void act(const State &S, const Step &At, Act Next) {
    Next.How = Whole.trace(At, Next.How);
    Next.Device = Next.Device == NoValue ? S.Device : Next.Device;
    if (Settled && At.isCertain(Since) && (S.Locks <= 0 || Next.isShutdown()) &&
        Acts.size() < MostActs && llvm::none_of(Acts, [&](const Act &Each) {
          return Each.Address == Next.Address &&
                 Each.isShutdown() == Next.isShutdown();
        }))
      Acts.push_back(Next);
  }

  /// A construct that only copies in leaves nothing for threads to spoil.
  static bool changesTable(const Step &At) {
    const ClauseKind Clause = At.Source->Clause;
    if (At.has(Dynamic))
      return Clause != ClauseKind::Attach;
    return At.is(EventKind::Map) && copiesOut(Clause);
  }

  bool step(State &S, const Step &At) override {
    if (At.is(EventKind::ChooseDevice) || At.Unseen) {
      S.Device = At.Unseen ? UnknownValue : At.Operand;
    } else if (At.is(EventKind::Lock) || At.is(EventKind::Unlock)) {
      S.Locks += At.is(EventKind::Lock) ? 1 : -1;
    } else if (At.is(EventKind::Shutdown)) {
      act(S, At, {At.Operand});
    } else if (At.called()) {
      const Summary &Inner = summary(*At.Callee);
      for (const Act &Each : Inner.Acts)
        act(S, At,
            {Whole.lift(At, Each.Address), Whole.lift(At, Each.Device),
             Each.How});
      S.Locks = std::clamp(S.Locks + Inner.Exit.Locks, -MostLocks, MostLocks);
      if (Inner.Exit.Device != NoValue)
        S.Device = Whole.lift(At, Inner.Exit.Device);
    } else if (changesTable(At)) {
      act(S, At, {At.Target});
    }
    return true;
  }

  bool join(State &S, const State &Other) override {
    const State Before = S;
    S.Locks = std::max(S.Locks, Other.Locks);
    if (S.Device != Other.Device)
      S.Device = UnknownValue;
    return S != Before;
  }

  bool repeat(State &, uint32_t) override { return false; }

  const Threads &Contexts;
  const MappingFacts &Mapped;
  SharingFaults Faults;
  std::vector<Act> Acts;
  uint32_t Since = 0;
};

} // namespace

SharingFaults findSharingFaults(Program &Whole, const Threads &Contexts,
                                const MappingFacts &Mapped) {
  return Sharing(Whole, Contexts, Mapped).find();
}

} // namespace accthreadlint::analysis
