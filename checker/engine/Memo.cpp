#include "checker/engine/Memo.h"

#include "checker/engine/Summary.h"
#include "checker/runtime/threads/Events.h"

#include "llvm/Support/SaveAndRestore.h"

#include <algorithm>

namespace accthreadlint::engine {
namespace {

/// For each procedure. An older one is run again if it is needed again.
constexpr uint64_t FewestSummaries = 12;
constexpr uint64_t MostSummaries = 96;
/// A costlier run keeps more: to try one more costs about this many operations
/// on terms.
constexpr uint64_t OperationsPerSummary = 128;
/// Replay is given up for a procedure whose misses outweigh its hits by this
/// much.
constexpr int64_t MostMisses = 48;
constexpr int64_t MissesPerHit = 8;

/// Makes the footprint of a callee part of its caller's.
void absorb(Machine &M, const Footprint &Inner) {
  if (!M.Recording)
    return;
  M.restrictReplay(Inner.Valid);

  if (M.Recording->Valid == Footprint::Validity::None)
    return;
  M.Recording->TakesTurns |= Inner.TakesTurns;
  for (const Term Key : Inner.Keys)
    M.touch(Key);
  M.Recording->Globals.insert(Inner.Globals.begin(), Inner.Globals.end());
  llvm::append_range(M.Recording->Listings, Inner.Listings);
  for (const Term Condition : Inner.Excluded)
    M.possible(Condition);
}

} // namespace

Memo::Memo(Machine &M, Twins &Alike) : M(M), Alike(Alike) {}
Memo::~Memo() = default;

Memo::History &Memo::historyOf(const CallSite &Site) {
  std::pair<const void *, const void *> Key = {Site.Stretch.begin(),
                                               Site.Stretch.end()};
  if (Site.Stretch.empty())
    Key = {Proven.contains(Site.Code) ? Alike.eldestOf(*Site.Code) : Site.Code,
           nullptr};
  std::unique_ptr<History> &Past = Known[Key];
  if (!Past)
    Past = std::make_unique<History>();
  return *Past;
}

std::optional<Return> Memo::replayAny(const CallSite &Site, History &Past) {
  auto &All = Past.Summaries;
  llvm::SmallVector<Term, 16> Claims(Site.Arguments.size(), NoTerm);
  for (auto At = All.begin(); At != All.end(); ++At) {
    if (!mayFit(M, Site, **At, Claims))
      continue;
    if (const std::optional<Return> Result = replay(M, Site, **At)) {
      std::rotate(All.begin(), At, std::next(At));
      if (All.front()->BySite)
        M.bindToSite();
      return Result;
    }
  }
  return std::nullopt;
}

/// A function that only builds its result from numbers, and whose calls keep
/// differing, is run once on unknowns. That run then stands for the others.
std::optional<Return> Memo::replayGeneral(const CallSite &Site, History &Past,
                                          Runner Run) {
  constexpr uint16_t Harmless =
      link::MovesPointers | link::TouchesMemory | link::MayStop;
  if (!Site.OfNumbers || (Site.Code->Does & ~Harmless) != 0 || Site.Launched ||
      Past.Summaries.size() < FewestSummaries ||
      llvm::any_of(Past.Summaries, [](const auto &Own) {
        return !Own->Globals.empty() || !Own->Events.empty();
      }))
    return std::nullopt;
  llvm::SmallVector<Term, 8> Unknowns(Site.Arguments);
  for (Term &Given : llvm::drop_begin(Unknowns, FirstParameter))
    Given = M.T.number(Given) ? Given : M.T.symbol();
  CallSite General = Site;
  General.Arguments = Unknowns;
  {
    const llvm::SaveAndRestore Unchanged(M.S);
    run(General, &Past, Run);
  }
  Summary &Latest = *Past.Summaries.front();
  Latest.General |= Latest.Arguments == General.Arguments.vec();
  return replay(M, Site, Latest);
}

Return Memo::call(const CallSite &Site, bool Replays, Runner Run) {
  History *Past = Replays ? &historyOf(Site) : nullptr;
  // Where calls keep differing, to record and compare them is a waste.
  if (!Past || Past->Misses >= MostMisses)
    return run(Site, nullptr, Run);
  if (const std::optional<Return> Result = replayAny(Site, *Past)) {
    Past->Misses -= MissesPerHit;
    return *Result;
  }
  ++Past->Misses;
  const std::optional<Return> Result = replayGeneral(Site, *Past, Run);
  return Result ? *Result : run(Site, Past, Run);
}

/// The summary goes to \p Past, unless that is null.
Return Memo::run(const CallSite &Site, History *Past, Runner Run) {
  const size_t FirstEvent = M.Log->Events.size();
  const auto RunOnce = [&] {
    const Return Result = Run(Site.Arguments);
    dropRepeats(M, FirstEvent);
    return Result;
  };
  if (!Past &&
      (!M.Recording || M.Recording->Valid == Footprint::Validity::None)) {
    const llvm::SaveAndRestore<Footprint *> Unrecorded(M.Recording, nullptr);
    return RunOnce();
  }
  const Cells Before = M.S.Memory;
  const Term Path = M.S.Path;
  const Term KnownBefore = M.known();
  const Term FirstMade = M.T.next();
  const size_t FirstAccess = Site.Launched ? Site.Launched->Accesses.size() : 0;

  const uint64_t Lives = M.Lives;
  const uint64_t Operations = M.T.operations();
  Footprint Used;
  Footprint *Callers = std::exchange(M.Recording, &Used);
  const Return Result = RunOnce();
  M.Recording = nullptr;
  if (Past && Used.Valid != Footprint::Validity::None)
    if (auto Made = summarise(M, Site, Used, Before, KnownBefore, FirstMade,
                              FirstAccess, FirstEvent, Result)) {
      Made->Lives = M.Lives - Lives;
      if (Site.Stretch.empty())
        Proven.insert(Site.Code);
      auto &All = Past->Summaries;
      if (All.size() >=
          std::clamp((M.T.operations() - Operations) / OperationsPerSummary,
                     FewestSummaries, MostSummaries))
        All.pop_back();
      All.insert(All.begin(), std::move(Made));
    }
  M.Recording = Callers;
  const llvm::SaveAndRestore AtCall(M.S.Path, Path);
  absorb(M, Used);
  return Result;
}

} // namespace accthreadlint::engine
