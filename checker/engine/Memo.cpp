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

std::optional<Return> Memo::replayAny(const CallSite &Site,
                                      const Procedure *Owner) {
  auto &Past = Known[Owner];
  llvm::SmallVector<Term, 16> Claims(Site.Arguments.size(), NoTerm);
  for (auto At = Past.begin(); At != Past.end(); ++At)
    if (const std::optional<Return> Result = mayFit(M, Site, **At, Claims)
                                                 ? replay(M, Site, **At)
                                                 : std::nullopt) {
      std::rotate(Past.begin(), At, std::next(At));
      if (Past.front()->BySite)
        M.bindToSite();
      return Result;
    }
  return std::nullopt;
}

/// A function that only builds its result from numbers, and whose calls keep
/// differing, is run once on unknowns. That run then stands for the others.
std::optional<Return> Memo::replayGeneral(const CallSite &Site, Runner Run) {
  constexpr uint16_t Harmless =
      link::MovesPointers | link::TouchesMemory | link::MayStop;
  const auto &Past = Known[Site.Code];
  if (!Site.OfNumbers || (Site.Code->Does & ~Harmless) != 0 || Site.Launched ||
      Past.size() < FewestSummaries || llvm::any_of(Past, [](const auto &Own) {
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
    run(General, Site.Code, Run);
  }
  Summary &Latest = *Known[Site.Code].front();
  Latest.General |= Latest.Arguments == General.Arguments.vec();
  return replay(M, Site, Latest);
}

Return Memo::call(const CallSite &Site, bool Replays, Runner Run) {
  const Procedure *Owner =
      Proven.contains(Site.Code) ? Alike.eldestOf(*Site.Code) : Site.Code;
  // Where calls keep differing, to record and compare them is a waste.
  if (!Replays || Misses.lookup(Owner) >= MostMisses)
    return run(Site, nullptr, Run);
  if (const std::optional<Return> Result = replayAny(Site, Owner)) {
    Misses[Owner] -= MissesPerHit;
    return *Result;
  }
  ++Misses[Owner];
  const std::optional<Return> Result = replayGeneral(Site, Run);
  return Result ? *Result : run(Site, Owner, Run);
}

/// The summary goes to \p Owner, unless that is null.
Return Memo::run(const CallSite &Site, const Procedure *Owner, Runner Run) {
  const size_t FirstEvent = M.Log->Events.size();
  const auto RunOnce = [&] {
    const Return Result = Run(Site.Arguments);
    dropRepeats(M, FirstEvent);
    return Result;
  };
  if (!Owner &&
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
  if (Owner && Used.Valid != Footprint::Validity::None)
    if (auto Made = summarise(M, Site, Used, Before, KnownBefore, FirstMade,
                              FirstAccess, FirstEvent, Result)) {
      Made->Lives = M.Lives - Lives;
      Proven.insert(Site.Code);
      auto &Past = Known[Owner];
      if (Past.size() >=
          std::clamp((M.T.operations() - Operations) / OperationsPerSummary,
                     FewestSummaries, MostSummaries))
        Past.pop_back();
      Past.insert(Past.begin(), std::move(Made));
    }
  M.Recording = Callers;
  const llvm::SaveAndRestore AtCall(M.S.Path, Path);
  absorb(M, Used);
  return Result;
}

} // namespace accthreadlint::engine
