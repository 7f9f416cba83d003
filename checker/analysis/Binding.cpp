#include "checker/analysis/Binding.h"

#include "checker/analysis/Flow.h"

#include <bit>

namespace accthreadlint::analysis {
namespace {

/// How sure we are that a thread has chosen. A choice on any path counts.
struct Choice {
  bool Made = false;
  const Step *Unseen = nullptr;

  int rank() const { return Made ? 2 : int{Unseen != nullptr}; }
  bool raise(const Choice &Other) {
    const bool Higher = Other.rank() > rank();
    if (Higher)
      *this = Other;
    return Higher;
  }
  bool operator==(const Choice &) const = default;
};

struct State {
  Choice Own;
  /// That of the OpenMP threads which this one would start.
  Choice Pool;
  /// The one OpenMP thread that is on this path, if it is just one.
  std::optional<int64_t> Only;
  /// A bit for each thread that chose while it was the only one.
  uint64_t Alone = 0;

  bool operator==(const State &) const = default;
};

struct Summary {
  /// The first work that needs the caller to have chosen.
  UnboundThread First;
  State Exit;
  /// A call through a pointer before any choice, as a pool makes of its tasks.
  const Step *Task = nullptr;

  bool operator==(const Summary &Other) const {
    return First.Work == Other.First.Work && Exit == Other.Exit;
  }
};

constexpr unsigned NumberedThreads = 32;

uint64_t threadBit(int64_t Number) {
  return uint64_t{1} << ((Number >= FirstAnonymousThread ? NumberedThreads
                                                         : 0) +
                         (static_cast<uint64_t>(Number) % NumberedThreads));
}

class Binding final : Flow<State, Summary> {
public:
  Binding(Program &Whole, const Threads &Contexts)
      : Flow(Whole), Chooses(!Whole.steps(EventKind::ChooseDevice).empty()),
        AnyThreadChooses(llvm::any_of(
            Whole.steps(EventKind::ChooseDevice),
            [&](const Step *At) { return Contexts.inTeam(*At); })) {}

  std::vector<UnboundThread> find() {
    using enum EventKind;
    if (Whole.steps(TeamBegin).empty() && Whole.steps(ThreadStart).empty())
      return {};
    run({DeviceWork, ChooseDevice, Opaque, TeamBegin});
    std::vector<UnboundThread> Found;
    const bool HasLooseWork =
        llvm::any_of(Whole.instances(), [](const Instance *Each) {
          return Each->Reached > Instance::Entry::Main &&
                 Each->does(DeviceWork);
        });
    for (const Step *Start : Whole.steps(ThreadStart))
      if (!Start->Callee)
        Found.push_back({Whole.trace(*Start), Start});
      else if (const Summary &Body = summary(*Start->Callee); Body.First.Work)
        add(*Start, Body.First, {}, Found);
      else if (Body.Task && HasLooseWork)
        Found.push_back({Whole.trace(*Start), Body.Task});
    const std::vector<Choice> Pools = poolsOnEntry();
    for (const Step *Start : Whole.steps(TeamBegin)) {
      if (isNested(*Start))
        continue;
      Choice Pool = PoolBefore.lookup(Start);
      Pool.raise(Pools[Start->In->Id]);
      // Where other regions choose for themselves, nobody counts on the pool.
      if (!Pool.Made && choosesInTeam(*Start->In))
        Pool = {};
      add(*Start, Teams[Start].First, Pool, Found);
    }
    return Found;
  }

private:
  void add(const Step &Start, const UnboundThread &First, const Choice &Earlier,
           std::vector<UnboundThread> &Found) {
    if (First.Work && !Earlier.Made)
      Found.push_back({Whole.trace(Start, First.Work),
                       First.Unseen ? First.Unseen : Earlier.Unseen});
  }

  /// A nested region runs, by default, on the thread that meets it.
  static bool isNested(const Step &Start) {
    const Function &Graph = Start.In->source();
    return Graph.enclosing(Graph.Regions[Start.Source->Region].Parent,
                           Region::Kind::Team) != 0;
  }

  bool choosesInTeam(const Instance &Of) {
    return llvm::any_of(Of.Steps, [&](const Step &At) {
      return At.is(EventKind::TeamBegin) && Teams[&At].Exit.Own.Made;
    });
  }

  /// A region that only chooses is there for the sake of later ones, which we
  /// may not see being called after it.
  const Step *poolInitialiser() {
    for (const Step *Start : Whole.steps(EventKind::TeamBegin))
      if (Teams[Start].Exit.Own.Made &&
          llvm::none_of(
              Start->In->steps(
                  Start->In->source().Regions[Start->Source->Region]),
              [](const Step &At) { return At.does(EventKind::DeviceWork); }))
        return Start;
    return nullptr;
  }

  /// For each instance, the least that a caller has done for the pool.
  std::vector<Choice> poolsOnEntry() {
    std::vector<Choice> Pools(Whole.instances().size(), {.Made = true});
    std::vector<const Instance *> Work;
    const auto Lower = [&](const Instance &Of, const Choice &To) {
      if (To.rank() < Pools[Of.Id].rank()) {
        Pools[Of.Id] = To;
        Work.push_back(&Of);
      }
    };
    const Step *Initialiser = poolInitialiser();
    for (const Instance *Each : Whole.instances())
      if (Each->Reached != Instance::Entry::Called)
        Lower(*Each, {false, Each->Reached == Instance::Entry::Main ||
                                     (Initialiser && Initialiser->In == Each)
                                 ? nullptr
                                 : Initialiser});
    for (const Step *Start : Whole.steps(EventKind::ThreadStart))
      if (Start->Callee)
        Lower(*Start->Callee, {});
    while (!Work.empty())
      for (const Instance *Each : std::exchange(Work, {}))
        for (const Step &At : Each->Steps)
          if (At.called() && At.does(EventKind::TeamBegin) && !At.team()) {
            Choice Pool = PoolBefore.lookup(&At);
            Pool.raise(Pools[Each->Id]);
            Lower(*At.Callee, Pool);
          }
    return Pools;
  }

  Summary summarise(const Instance &Next) override {
    ChoosingArms.clear();
    for (const Step &At : Next.Steps)
      if (At.does(EventKind::ChooseDevice))
        if (const uint32_t Arm = At.around(Region::Kind::Arm))
          ChoosingArms.push_back(Arm);
    // Inner regions come later, and are needed first.
    for (const Step &At : llvm::reverse(Next.Steps))
      if (At.is(EventKind::TeamBegin)) {
        const Summary Workers = through(Next, At.Source->Region);
        Teams[&At] = Workers;
      }
    return through(Next, 0);
  }

  Summary through(const Instance &Next, uint32_t Span) {
    Home = Span;
    First = {};
    Task = nullptr;
    Furthest = {};
    State Exit = walk(Next, Span).value_or(State());
    // Threads that are singled out one by one, to choose, are all there are.
    Exit.Own.Made |= std::popcount(static_cast<uint32_t>(Exit.Alone)) > 1;
    return {First, Exit, Task};
  }

  /// `if (one) work(); else { choose(); work(); }` is on purpose.
  bool otherArmChooses(const Step &At) const {
    const Function &Graph = In->source();
    return llvm::any_of(ChoosingArms, [&](uint32_t Arm) {
      for (uint32_t Own = At.around(Region::Kind::Arm); Own != 0;
           Own = Graph.enclosing(Graph.Regions[Own].Parent, Region::Kind::Arm))
        if (Own != Arm &&
            Graph.Regions[Own].Choice == Graph.Regions[Arm].Choice)
          return true;
      return false;
    });
  }

  void work(const State &S, const Step &At, const UnboundThread &Inner) {
    const bool Exempt =
        S.Only ? *S.Only == 0 || (S.Alone & threadBit(*S.Only)) != 0
               : std::popcount(static_cast<uint32_t>(S.Alone)) > 1;
    const Step *Unseen = S.Own.Unseen ? S.Own.Unseen : Inner.Unseen;
    if (!Settled || S.Own.Made || Exempt ||
        (First.Work && (Unseen || !First.Unseen)) ||
        (!S.Only && otherArmChooses(At)))
      return;
    First = {Whole.trace(At, Inner.Work), Unseen};
  }

  bool isIndirect(const Step &At) const {
    return At.is(EventKind::Call) && At.Operand != NoValue &&
           (!V.is(At.Operand, ValueKind::Function) ||
            V[At.Operand].isVirtualSlot());
  }

  /// A pointer in a whole program leads to one of its own functions, and those
  /// we have seen.
  bool mayBindPool(const Step &Unseen) const {
    return !isAside(Unseen) &&
           (!Whole.Main || AnyThreadChooses || !isIndirect(Unseen));
  }

  /// A program that chooses in sight, and never in a region, does not keep a
  /// second way of choosing behind a condition or in a header that is missing.
  bool isAside(const Step &Call) const {
    return Whole.Main && Chooses && !AnyThreadChooses &&
           (Call.around(Region::Kind::Arm) != 0 ||
            (Call.Unseen && Call.has(ByName)));
  }

  static void choose(State &S, const Choice &How) {
    if (!S.Only)
      S.Own.raise(How);
    else if (How.rank() > 0)
      S.Alone |= How.Made || *S.Only != 0 ? threadBit(*S.Only) : 0;
  }

  bool step(State &S, const Step &At) override {
    if (Settled && Home == 0 && At.does(EventKind::TeamBegin))
      PoolBefore[&At] = S.Pool;
    if (At.is(EventKind::Assume)) {
      if (const std::optional<int64_t> Only = onlyThread(V, At))
        S.Only = Only;
    } else if (At.is(EventKind::ChooseDevice)) {
      choose(S, {.Made = true});
    } else if (At.is(EventKind::DeviceWork)) {
      if (Chooses || !At.has(Cuda))
        work(S, At, {});
    } else if (At.is(EventKind::Opaque) && At.has(Caught)) {
      S.Own.raise(Furthest.Own);
      S.Pool.raise(Furthest.Pool);
    } else if (At.Unseen) {
      if (!Task && !S.Own.Made && isIndirect(At))
        Task = &At;
      choose(S, {false, &At});
      if (!At.team() && mayBindPool(At))
        S.Pool.raise({false, &At});
    } else if (At.is(EventKind::TeamBegin) && At.Source->Region != Home) {
      const State &Workers = Teams[&At].Exit;
      if (Workers.Own.Made ||
          (Workers.Own.Unseen && mayBindPool(*Workers.Own.Unseen)))
        S.Pool.raise(Workers.Own);
      S.Own.Made |= Workers.Own.Made || (Workers.Alone & threadBit(0)) != 0;
    } else if (const Instance *Callee = At.called()) {
      const Summary &Inner = summary(*Callee);
      if (Inner.First.Work)
        work(S, At, Inner.First);
      if (!Task && !S.Own.Made)
        Task = Inner.Task;
      choose(S, Inner.Exit.Own);
      S.Alone |= Inner.Exit.Alone;
      if (!At.team() && (Inner.Exit.Pool.Made || !isAside(At)))
        S.Pool.raise(Inner.Exit.Pool);
    }
    if (Settled) {
      Furthest.Own.raise(S.Own);
      Furthest.Pool.raise(S.Pool);
    }
    return true;
  }

  bool join(State &S, const State &Other) override {
    const State Before = S;
    S.Own.raise(Other.Own);
    S.Pool.raise(Other.Pool);
    S.Alone |= Other.Alone;
    if (S.Only != Other.Only)
      S.Only.reset();
    return S != Before;
  }

  /// A choice late in a loop does not help its first turn.
  bool repeat(State &, uint32_t) override { return false; }

  const bool Chooses;
  const bool AnyThreadChooses;
  uint32_t Home = 0;
  UnboundThread First;
  const Step *Task = nullptr;
  /// The most that any path has done so far, which a handler may count on.
  State Furthest;
  std::vector<uint32_t> ChoosingArms;
  llvm::DenseMap<const Step *, Summary> Teams;
  llvm::DenseMap<const Step *, Choice> PoolBefore;
};

} // namespace

std::vector<UnboundThread> findUnboundThreads(Program &Whole,
                                              const Threads &Contexts) {
  return Binding(Whole, Contexts).find();
}

} // namespace accthreadlint::analysis
