#include "checker/analysis/Queues.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {

using enum Queued::Status;

namespace {

constexpr size_t MostQueued = 96;
constexpr size_t MostWaits = 16;

auto slotOf(const Queued &Wanted) {
  return [&Wanted](const Queued &Each) {
    return Each.What.Where == Wanted.What.Where &&
           Each.What.Queue == Wanted.What.Queue &&
           Each.What.Writes == Wanted.What.Writes &&
           Each.What.By == Wanted.What.By && Each.Device == Wanted.Device &&
           (Each.EarlierIn != 0) == (Wanted.EarlierIn != 0);
  };
}

bool isFor(const Values &V, const Waiting &Wait, const Queued &Item) {
  const bool OfCuda = Item.What.By == Touch::Actor::Cuda;
  Value For = Wait.For;
  bool ByCuda = Wait.ByCuda;
  if (V.is(For, ValueKind::QueueStream)) {
    For = V[For].A;
    ByCuda = false;
  }
  if (For == NoValue)
    return ByCuda || !OfCuda;
  // A stream that we cannot place may be that of a queue.
  if (ByCuda)
    return OfCuda || (!V.number(For) && !V.is(For, ValueKind::Fresh));
  return !OfCuda && (!differ(V, For, Item.What.Queue) ||
                     llvm::any_of(Item.Waiters, [&](Value Waiter) {
                       return !differ(V, For, Waiter);
                     }));
}

void remember(std::vector<Waiting> &Waits, const Waiting &Next) {
  if (llvm::any_of(Waits, [&](const Waiting &Each) {
        return (Each.For == Next.For && Each.By == Next.By &&
                Each.Device == Next.Device && Each.ByCuda == Next.ByCuda) ||
               (Each.For == NoValue && Each.By == NoValue &&
                Each.Device == UnknownValue && Each.ByCuda);
      }))
    return;
  Waits.push_back(Waits.size() < MostWaits
                      ? Next
                      : Waiting{NoValue, NoValue, UnknownValue, true});
}

} // namespace

bool differ(const Values &V, Value A, Value B) {
  // The default queue can be set to any other.
  return A != B && V.number(A) > DefaultQueue && V.number(B) > DefaultQueue;
}

void Queues::add(const Queued &Next) {
  llvm::erase_if(Work, slotOf(Next));
  if (Work.size() >= MostQueued)
    llvm::erase_if(Work, [](const Queued &Each) { return Each.Now == Done; });
  if (Work.size() >= MostQueued)
    Work.erase(Work.begin());
  Work.push_back(Next);
}

void Queues::wait(const Values &V, const Waiting &Next) {
  remember(Waits, Next);
  for (Queued &Each : Work) {
    if (Each.Now == Done || !isFor(V, Next, Each))
      continue;
    if (Next.Device != UnknownValue &&
        (Each.Elsewhere || differ(V, Next.Device, Each.Device)))
      Each.OtherWait = Next.How;
    else if (Next.By == NoValue || V.number(Next.By) == SynchronousQueue)
      Each.Now = Done;
    else if (!llvm::is_contained(Each.Waiters, Next.By))
      Each.Waiters.push_back(Next.By);
  }
}

bool Queues::join(const Queues &Other) {
  if (*this == Other)
    return false;
  const Queues Before = *this;
  if (Device != Other.Device)
    Device = UnknownValue;
  for (const Waiting &Each : Other.Waits)
    remember(Waits, Each);
  for (Queued &Own : Work) {
    const auto Theirs = llvm::find_if(Other.Work, slotOf(Own));
    if (Theirs == Other.Work.end()) {
      Own.Maybe = true;
      continue;
    }
    // Earlier work of the same kind, long done, says nothing about this.
    if ((Own.Now == Done) != (Theirs->Now == Done) &&
        &Own.What.How.outermost() != &Theirs->What.How.outermost()) {
      if (Own.Now == Done)
        Own = *Theirs;
      Own.Maybe = true;
      continue;
    }
    Own.Now = Own.Now == Theirs->Now ? Own.Now : Unsure;
    Own.Maybe |= Theirs->Maybe;
    for (const Value Waiter : Theirs->Waiters)
      if (!llvm::is_contained(Own.Waiters, Waiter))
        Own.Waiters.push_back(Waiter);
  }
  for (Queued Theirs : Other.Work)
    if (Work.size() < MostQueued && llvm::none_of(Work, slotOf(Theirs))) {
      Theirs.Maybe = true;
      Work.push_back(Theirs);
    }
  return *this != Before;
}

} // namespace accthreadlint::analysis
