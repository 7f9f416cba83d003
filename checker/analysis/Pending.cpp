#include "checker/analysis/Pending.h"

#include "checker/analysis/Flow.h"
#include "checker/analysis/Queues.h"

#include "llvm/ADT/SetVector.h"

namespace accthreadlint::analysis {
namespace {

using Actor = Touch::Actor;
using enum Queued::Status;

/// A use that the work of a caller may still be running under.
struct Exposed {
  Touch What;
  Value Device = NoValue;
  bool Certain = true;

  bool operator==(const Exposed &) const = default;
};

struct Summary {
  std::vector<Exposed> Uses;
  Queues Exit;

  bool operator==(const Summary &) const = default;
};

constexpr size_t MostExposed = 64;

using Instances = llvm::SetVector<const Instance *>;

/// The functions that queue work, their callers, and all that those call.
Instances nearQueuedWork(const Program &Whole) {
  using enum EventKind;
  Instances Near;
  for (const EventKind Kind : {Access, Map, Unmap, Update, StreamWork})
    for (const Step *At : Whole.steps(Kind))
      if (At->Queue != NoValue)
        Near.insert(At->In);
  for (size_t Index = 0; Index < Near.size(); ++Index)
    for (const Step *Caller : Near[Index]->Callers)
      Near.insert(Caller->In);
  for (size_t Index = 0; Index < Near.size(); ++Index)
    Near.insert(Near[Index]->Callees.begin(), Near[Index]->Callees.end());
  return Near;
}

class Pending final : Flow<Queues, Summary> {
public:
  Pending(Program &Whole, Origins &Sources, Instances Concerned)
      : Flow(Whole), Sources(Sources), Uses(Whole),
        Concerned(std::move(Concerned)) {}

  std::vector<Unordered> find() {
    using enum EventKind;
    run({Access, Free, StreamWork, Map, Unmap, Update, Wait, ChooseDevice,
         Shutdown, Opaque});
    return std::move(Found);
  }

private:
  Summary summarise(const Instance &Next) override {
    if (!Concerned.contains(&Next))
      return {};
    Open.clear();
    Queues Exit = walk(Next).value_or(Queues());
    llvm::erase_if(Exit.Work,
                   [](const Queued &Each) { return Each.Now != Running; });
    return {Open, std::move(Exit)};
  }

  /// Whether \p Stream is surely not that of an OpenACC queue. If \p Apart,
  /// nor the default stream, which synchronous OpenACC work is ordered with.
  bool isOwnStream(const Step &At, Value Stream, bool Apart) {
    if (!Whole.steps(EventKind::ShareStream).empty())
      return false;
    const OriginList All = Sources.at(At, Stream);
    return !All.empty() && llvm::all_of(All, [&](const Origin &Each) {
      const std::optional<int64_t> Number = V.number(Each.What);
      constexpr int64_t PerThreadStream = 2;
      return Each.Memory == MemoryKind::Handle ||
             (Number && (!Apart || Number == PerThreadStream));
    });
  }

  bool isUnordered(const Queued &Item, const Touch &Next, const Step &At) {
    const Touch &Earlier = Item.What;
    if (Earlier.By == Actor::Cuda)
      return Next.By != Actor::Cuda && Next.By != Actor::Host &&
             isOwnStream(At, Earlier.Queue, Next.Queue == NoValue);
    if (Next.By == Actor::Host)
      return true;
    if (Next.By == Actor::Cuda)
      return isOwnStream(At, Next.Queue, false);
    if (Next.Queue == NoValue)
      return Next.By == Actor::Unmapping && Earlier.By != Actor::Unmapping;
    return differ(V, Earlier.Queue, Next.Queue) &&
           !(Earlier.By == Actor::Kernel && Next.By == Actor::Kernel &&
             (Earlier.Partial || Next.Partial)) &&
           llvm::all_of(Item.Waiters, [&](Value Waiter) {
             return differ(V, Waiter, Next.Queue);
           });
  }

  /// Whether a path on which \p Item is running surely leads to \p Use.
  bool reaches(const Queued &Item, const Exposed &Use, const Step &At) const {
    const Step &Start = Item.What.How.outermost();
    if (Item.EarlierIn != 0 &&
        In->source().within(At.Source->Region, Item.EarlierIn))
      return false;
    if (Use.What.By != Actor::Host &&
        (Item.Elsewhere || Item.Device != Use.Device))
      return false;
    if (Item.Now == Unsure)
      return !Item.Maybe && Use.Certain && V.number(Item.What.Queue) &&
             At.isCertain(Start.Block);
    return !Item.Maybe ||
           (Use.Certain &&
            At.isCertain(Start.Block < At.Block ? Start.Block : 0));
  }

  void use(Queues &S, const Step &At, Exposed Next) {
    if (!Settled)
      return;
    // Synchronous work is ordered after the queues in practice.
    const bool Drains =
        Next.What.Queue == NoValue &&
        (Next.What.By == Actor::Kernel || Next.What.By == Actor::Transfer);
    for (Queued &Item : S.Work) {
      if (Item.Now == Done || (!Item.What.Writes && !Next.What.Writes) ||
          !reaches(Item, Next, At) ||
          !overlap(V, Item.What.Where, Next.What.Where))
        continue;
      const bool Faulty = isUnordered(Item, Next.What, At);
      if (Faulty && LastRound)
        Found.push_back({Item.What, Next.What, Item.OtherWait});
      // One missing wait is one finding.
      if (const Value Queue = Item.What.Queue; Faulty || Drains)
        for (Queued &Each : S.Work)
          Each.Now = Each.What.Queue == Queue ? Done : Each.Now;
      if (Faulty)
        return;
    }
    const Node &Object = V[V.object(Next.What.Where.Start)];
    const bool Outside =
        Object.isOutside() || Object.Kind == ValueKind::DeviceAddress;
    Next.Certain &= At.isCertain();
    if (Outside && S.Waits.empty() && Open.size() < MostExposed &&
        !At.isSwitched() && llvm::none_of(Open, [&](const Exposed &Each) {
          return Each.What.Where == Next.What.Where &&
                 Each.What.By == Next.What.By &&
                 Each.What.Writes == Next.What.Writes &&
                 Each.What.Queue == Next.What.Queue;
        }))
      Open.push_back(Next);
  }

  /// A wait in a loop over devices covers them all.
  void wait(Queues &S, const Step &At, Waiting Next) {
    if (Next.Device == NoValue)
      Next.Device = S.Device;
    const uint32_t Repeats =
        std::max(At.around(Region::Kind::Loop), At.around(Region::Kind::Team));
    if (Repeats != 0 && Whole.variesIn(Next.Device, *In, Repeats))
      Next.Device = UnknownValue;
    S.wait(V, Next);
  }

  void call(Queues &S, const Step &At) {
    const Summary &Inner = summary(*At.Callee);
    const auto Device = [&](Value Of) {
      return Of == NoValue ? S.Device : Whole.lift(At, Of);
    };
    if (Settled)
      for (const Exposed &Each : Inner.Uses)
        use(S, At,
            {Uses.lift(At, Each.What), Device(Each.Device), Each.Certain});
    for (const Waiting &Each : Inner.Exit.Waits)
      wait(S, At,
           {Whole.lift(At, Each.For), Whole.lift(At, Each.By),
            Device(Each.Device), Each.ByCuda,
            Each.How ? Whole.trace(At, Each.How) : Trace()});
    for (Queued Each : Inner.Exit.Work) {
      Each.What = Uses.lift(At, Each.What);
      Each.Device = Device(Each.Device);
      Each.EarlierIn = 0;
      for (Value &Waiter : Each.Waiters)
        Waiter = Whole.lift(At, Waiter);
      if (Each.What.Queue != NoValue)
        S.add(Each);
    }
    S.Device = Device(Inner.Exit.Device);
  }

  bool step(Queues &S, const Step &At) override {
    if (At.is(EventKind::Wait)) {
      wait(S, At,
           {At.Queue, At.Operand, At.Object, At.has(Cuda), Whole.trace(At)});
    } else if (At.Unseen || At.is(EventKind::Shutdown)) {
      S.wait(V, {NoValue, NoValue, UnknownValue, true});
    } else if (At.is(EventKind::ChooseDevice)) {
      S.Device = At.Operand;
    } else if (At.called()) {
      call(S, At);
    } else if (Settled || At.Queue != NoValue) {
      for (const Touch &Each : Uses.of(At)) {
        use(S, At, {Each, S.Device});
        if (Each.Queue != NoValue)
          S.add({Each, S.Device});
      }
    }
    return true;
  }

  bool join(Queues &S, const Queues &Other) override { return S.join(Other); }

  bool repeat(Queues &S, uint32_t Head) override {
    const uint32_t Loop = In->source().Blocks[Head].Region;
    const auto Varies = [&](Value Of) { return Whole.variesIn(Of, *In, Loop); };
    // `if (turn > 0) wait` is no missing wait.
    llvm::erase_if(S.Work, [&](const Queued &Each) {
      return Each.Now != Running &&
             In->source().within(Each.What.How.outermost().Source->Region,
                                 Loop);
    });
    for (Queued &Each : S.Work)
      if (In->source().within(Each.What.How.outermost().Source->Region, Loop)) {
        Each.Elsewhere |= Each.Device != UnknownValue && Varies(Each.Device);
        if (Each.Elsewhere || Varies(V.object(Each.What.Where.Start)) ||
            variesBetweenTurns(Each.What.Where.Start, Loop))
          Each.EarlierIn = Loop;
      }
    return true;
  }

  /// The counters of a kernel's own loops run alike in every turn.
  bool variesBetweenTurns(Value Address, uint32_t Loop) const {
    return V.contains(Address, [&](const Node &N) {
      if (N.Kind == ValueKind::Counter)
        return (N.Number & KernelLoop) == 0;
      return N.Kind == ValueKind::Unknown || N.Kind == ValueKind::Result ||
             (N.Kind == ValueKind::Opaque &&
              In->source().within(N.Site->Region, Loop));
    });
  }

  Origins &Sources;
  Touches Uses;
  const Instances Concerned;
  std::vector<Exposed> Open;
  std::vector<Unordered> Found;
};

} // namespace

std::vector<Unordered> findUnordered(Program &Whole, Origins &Sources) {
  Instances Near = nearQueuedWork(Whole);
  if (Near.empty())
    return {};
  return Pending(Whole, Sources, std::move(Near)).find();
}

} // namespace accthreadlint::analysis
