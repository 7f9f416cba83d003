#include "checker/analysis/Mappings.h"

#include "checker/analysis/Flow.h"
#include "checker/analysis/MappingTable.h"

namespace accthreadlint::analysis {
namespace {

using enum Mapping::Status;

/// A step whose rightness depends on what is mapped.
struct Demand {
  enum class Kind : uint8_t { Release, Unmap, Follow };
  Kind Type = Kind::Release;
  Value Address = NoValue;
  Trace How;
  /// Every path through the callees on the way reaches it.
  bool Certain = true;
  /// Follow: the address of the pointer, and what is known of its mappings.
  Value Pointer = NoValue;
  Trace Parent;
  Trace Member;

  bool operator==(const Demand &) const = default;
};

struct Summary {
  /// Those that the function cannot settle alone.
  std::vector<Demand> Demands;
  MappingTable Exit;

  bool operator==(const Summary &) const = default;
};

constexpr size_t MostDemands = 128;

class Mappings final : Flow<MappingTable, Summary> {
public:
  Mappings(Program &Whole, Origins &Sources) : Flow(Whole), Sources(Sources) {}

  MappingFacts find() {
    using enum EventKind;
    if (Whole.steps(Map).empty() && Whole.steps(Unmap).empty())
      return std::move(Facts);
    for (const Step *Each : Whole.steps(Map))
      if (Each->Source->Clause != ClauseKind::Reduction)
        note(Each->Source->Clause == ClauseKind::Attach ? Attached : Handled,
             Each->Object);
    // A deep copy by hand writes a device address over the pointer.
    for (const Step *Each : Whole.steps(StreamWork))
      note(Attached, Each->Target);
    for (const Step *Each : Whole.steps(Assign))
      if (V.is(V[Each->Operand].Root, ValueKind::DeviceAddress))
        note(Attached, Each->Target);
    run({Map, Unmap, Free, Opaque, TeamBegin, ThreadStart, DeviceWork,
         StreamWork});
    return std::move(Facts);
  }

private:
  void note(llvm::DenseSet<uintptr_t> &Fields, Value Pointer) {
    if (const Node &N = V[V.flatten(Pointer)]; N.Kind == ValueKind::Field)
      Fields.insert(N.Label.key());
  }

  Summary summarise(const Instance &Next) override {
    Demands.clear();
    MappingTable Exit = walk(Next).value_or(MappingTable());
    llvm::erase_if(Exit.Entries, [&](const Mapping &Each) {
      // A construct's mapping is left over only by a jump out of it.
      if (!Each.Dynamic)
        return true;
      return !isOutside(Each.Address) &&
             (V[V.object(Each.Address)].Declared || Each.Now > Unsure);
    });
    return {Demands, std::move(Exit)};
  }

  bool isOutside(Value Address) { return V[V.object(Address)].isOutside(); }

  void passUp(Demand Next, const Step &At) {
    Next.Certain &= At.isCertain();
    if (Settled && Demands.size() < MostDemands &&
        (Next.Type == Demand::Kind::Follow || !At.isSwitched()) &&
        llvm::none_of(Demands, [&](const Demand &Each) {
          return Each.Type == Next.Type && Each.Address == Next.Address &&
                 Each.How == Next.How;
        }))
      Demands.push_back(Next);
  }

  /// What dies by itself as `main` ends is never in the way of anything.
  bool endsProgram(const Step &At) const {
    const bool Implied = At.is(EventKind::ScopeEnd) || At.has(System) ||
                         At.Source->What.ref().contains('~');
    return Implied && In->Reached == Instance::Entry::Main &&
           At.around(Region::Kind::Loop) == 0 &&
           (followsReturn(At) ||
            llvm::none_of(In->Steps, [&](const Step &Later) {
              return &Later > &At && Later.does(EventKind::Map);
            }));
  }

  bool followsReturn(const Step &At) const {
    return llvm::any_of(In->steps(At.Block), [&](const Step &Each) {
      return Each.is(EventKind::Leave) && Each.Source->What.ref() == "return";
    });
  }

  void release(MappingTable &S, const Step &At, const Demand &Freeing) {
    const Mapping *Live = S.mapped(V, Freeing.Address);
    if (!Live) {
      if (isOutside(Freeing.Address) && !S.mentions(V, Freeing.Address)) {
        passUp(Freeing, At);
        if (Freeing.Certain)
          S.put({.Address = Freeing.Address,
                 .Dynamic = true,
                 .Now = Freed,
                 .How = Freeing.How});
      }
      return;
    }
    const bool Reached =
        !Live->Maybe ||
        (Freeing.Certain && At.isCertain(Live->How.outermost().Block));
    const bool JumpsOut = !Live->Dynamic && followsReturn(At) &&
                          (At.has(Early | System) || At.called());
    if (reporting() && Reached && !JumpsOut && !endsProgram(At))
      Facts.Stale.push_back({Live->How, {}, Freeing.How});
    unmap(S, Freeing.Address, true, Unsure);
  }

  void unmap(MappingTable &S, Value Address, bool Dynamic, Mapping::Status To) {
    const bool Lost = Dynamic && V.isLost(Address);
    bool Found = false;
    for (Mapping &Each : S.Entries)
      if (Each.Dynamic == Dynamic && V.related(Each.Address, Address)) {
        Each.Now = Each.Now == Freed || To == Unmapped ? To : Unsure;
        Found = true;
      }
    if (!Found && Lost)
      lose(S);
    else if (!Found && Dynamic && isOutside(Address))
      S.put({Address, Dynamic, To});
  }

  static void lose(MappingTable &S) {
    S.Lost = true;
    for (Mapping &Each : S.Entries)
      if (Each.Now == Mapped && Each.Dynamic)
        Each.Now = Unsure;
  }

  void checkUnmap(const MappingTable &S, const Step &At, const Demand &Next) {
    for (const Mapping &Each : S.Entries)
      if (Each.Now == Freed && V.sameObject(Each.Address, Next.Address)) {
        if (reporting())
          Facts.Stale.push_back({{}, Next.How, Each.How});
        return;
      }
    if (isOutside(Next.Address) && !S.mentions(V, Next.Address))
      passUp(Next, At);
  }

  void map(MappingTable &S, Mapping Next) {
    if (V.object(Next.Address) <= UnknownValue)
      return;
    if (!S.mapped(V, Next.Address))
      for (Mapping &Each : S.Entries)
        if (Each.Now == Mapped && Each.Pointer != NoValue &&
            V.sameObject(Each.Pointer, Next.Address) &&
            Each.How.innermost().Source->Loc.At !=
                Next.How.innermost().Source->Loc.At)
          Each.Premature = true;
    if (S.mapped(V, Next.Pointer))
      Next.Premature = false;
    S.put(Next);
  }

  void follow(const MappingTable &S, const Step &At, Demand Use) {
    if (!Settled || S.Lost || V.isLost(Use.Address))
      return;
    const Mapping *Parent = S.mapped(V, Use.Pointer);
    for (const Mapping &Each : S.Entries) {
      if (Each.Now == Unsure && V.related(Each.Address, Use.Pointer))
        return;
      if (!V.related(Each.Address, Use.Address) || Each.Now > Unsure)
        continue;
      // A parent that only a callee maps comes after this too.
      if (Each.Now != Mapped || (!Each.Premature && (Parent || !Use.Parent)))
        return;
      Use.Member = Each.How;
    }
    if (Parent && !Parent->Maybe)
      Use.Parent = Parent->How;
    if (isOutside(Use.Pointer) && In->Reached == Instance::Entry::Called)
      return passUp(Use, At);
    const Node &Holder = V[V.flatten(Use.Pointer)];
    const uintptr_t Field = Holder.Label.key();
    const bool ByHand =
        Holder.Kind == ValueKind::Field &&
        (Attached.contains(Field) || (Handled.contains(Field) && !Use.Member));
    if (!LastRound || !Use.Parent || ByHand ||
        (isOutside(Use.Pointer) && In->Reached == Instance::Entry::Unfollowed))
      return;
    if (llvm::all_of(Sources.at(At, Use.Address), [&](const Origin &Each) {
          return Each.Memory == MemoryKind::Host ? !Sources.isShared(Each)
                                                 : Each.What == NoValue;
        }))
      Facts.Shallow.push_back({Use.How, Use.Parent, Use.Member});
  }

  void call(MappingTable &S, const Step &At) {
    const Summary &Inner = summary(*At.Callee);
    const auto Through = [&](Trace How) {
      return How ? Whole.trace(At, How) : How;
    };
    for (Demand Each : Inner.Demands) {
      Each.Address = Whole.lift(At, Each.Address);
      Each.Pointer = Whole.lift(At, Each.Pointer);
      Each.How = Through(Each.How);
      Each.Parent = Through(Each.Parent);
      if (Each.Type == Demand::Kind::Release)
        release(S, At, Each);
      else if (Each.Type == Demand::Kind::Unmap)
        checkUnmap(S, At, Each);
      else
        follow(S, At, Each);
    }
    if (Inner.Exit.Lost)
      lose(S);
    for (Mapping Each : Inner.Exit.Entries) {
      Each.Address = Whole.lift(At, Each.Address);
      Each.Pointer = Whole.lift(At, Each.Pointer);
      Each.How = Through(Each.How);
      if (Each.Now == Mapped)
        map(S, Each);
      else if (Each.Now != Freed)
        unmap(S, Each.Address, Each.Dynamic, Each.Maybe ? Unsure : Each.Now);
    }
  }

  void unseen(MappingTable &S, const Step &At) {
    if (At.is(EventKind::Opaque))
      return lose(S);
    for (Mapping &Each : S.Entries)
      if (Each.Now == Mapped && Each.Dynamic && Whole.isGiven(At, Each.Address))
        Each.Now = Unsure;
    for (const Value Given : At.Arguments)
      if (isOutside(Given) && !S.mentions(V, Given))
        S.put({Given, true, Unsure});
  }

  void item(MappingTable &S, const Step &At) {
    const ClauseKind Clause = At.Source->Clause;
    const bool Dynamic = At.has(EventFlag::Dynamic);
    if (At.is(EventKind::Unmap) && Clause != ClauseKind::Attach) {
      if (Dynamic)
        checkUnmap(S, At, {Demand::Kind::Unmap, At.Target, Whole.trace(At)});
      if (Dynamic || makesPresent(Clause))
        unmap(S, At.Target, Dynamic, Unmapped);
      // Some runtimes take a table's bare name for its rows too.
      for (Mapping &Each : S.Entries)
        if (At.has(Bare) && Each.Rows && Each.Now == Mapped &&
            V.related(Each.Pointer, At.Target))
          Each.Now = Unsure;
    } else if (Clause == ClauseKind::Attach ||
               (At.has(Bare) && makesPresent(Clause))) {
      // It may map the pointer or what that points to; either is no fault.
      S.put({At.Target, true, Unsure});
    } else if (makesPresent(Clause)) {
      map(S, {.Address = At.Target,
              .Dynamic = Dynamic,
              .Pointer = At.Object,
              .Rows = At.has(Rows),
              .How = Whole.trace(At)});
    }
  }

  void noteHostAddress(const MappingTable &S, const Step &At) {
    const Mapping *Live = S.mapped(V, At.Target);
    if (Live && !Live->Maybe &&
        llvm::all_of(Sources.at(At, At.Target), [&](const Origin &Each) {
          return Each.Memory == MemoryKind::Unknown ||
                 (Each.Memory == MemoryKind::Host && !Each.Switched &&
                  !Sources.isShared(Each));
        }))
      Facts.MappedAt[&At] = Live->How;
  }

  bool step(MappingTable &S, const Step &At) override {
    if (Settled &&
        (At.does(EventKind::TeamBegin) || At.does(EventKind::ThreadStart))) {
      std::vector<Value> &Present = Facts.BeforeThreads[&At];
      // What a later step mapped, in an earlier turn, the first turn lacks.
      for (const Mapping &Each : S.Entries)
        if (Each.Now <= Unsure && (!Each.How || &Each.How.outermost() < &At))
          Present.push_back(Each.Address);
    }
    if (!At.has(Early))
      for (Mapping &Each : S.Entries)
        Each.Jumped = At.is(EventKind::Leave) && !Each.Maybe &&
                      At.Source->What.ref() == "goto";
    if (reporting() &&
        (At.has(NeedsDevice) || At.Source->Clause == ClauseKind::DevicePointer))
      noteHostAddress(S, At);
    if (At.is(EventKind::Map) || At.is(EventKind::Unmap))
      item(S, At);
    else if (At.is(EventKind::ScopeEnd) ||
             (At.is(EventKind::Free) &&
              At.Source->Memory != MemoryKind::Device))
      release(S, At, {Demand::Kind::Release, At.Target, Whole.trace(At)});
    else if (At.is(EventKind::Access) && At.Object > UnknownValue && Settled)
      follow(
          S, At,
          {Demand::Kind::Follow, At.Target, Whole.trace(At), true, At.Object});
    else if (At.is(EventKind::Shutdown))
      lose(S);
    else if (At.Unseen)
      unseen(S, At);
    else if (At.Callee)
      call(S, At);
    return true;
  }

  bool join(MappingTable &S, const MappingTable &Other) override {
    return S.join(Other);
  }

  /// What one turn does to `rows[i]` or to its own memory, the next does not
  /// meet.
  bool repeat(MappingTable &S, uint32_t Head) override {
    const uint32_t Loop = In->source().Blocks[Head].Region;
    llvm::erase_if(S.Entries, [&](const Mapping &Each) {
      return Each.Now == Freed ||
             (Each.Now != Mapped && Whole.variesIn(Each.Address, *In, Loop));
    });
    return true;
  }

  Origins &Sources;
  MappingFacts Facts;
  std::vector<Demand> Demands;
  /// Fields whose data some directive maps, and those that are set on the
  /// device.
  llvm::DenseSet<uintptr_t> Handled;
  llvm::DenseSet<uintptr_t> Attached;
};

} // namespace

MappingFacts followMappings(Program &Whole, Origins &Sources) {
  return Mappings(Whole, Sources).find();
}

} // namespace accthreadlint::analysis
