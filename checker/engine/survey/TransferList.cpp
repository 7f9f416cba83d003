#include "checker/engine/survey/TransferList.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace accthreadlint::engine {

size_t TransferList::add(runtime::CallPath Path, view::Transfer Made,
                         bool Counted) {
  constexpr size_t MostSizes = 4;
  auto &[Of, ByDirection] =
      *Ids.try_emplace({std::move(Path), Made.Data}).first;
  const auto [Known, IsNew] =
      ByDirection.try_emplace(Made.Goes, Entries.size());
  if (IsNew) {
    Entries.push_back({std::move(Made), &Of, Counted});
    return Known->second;
  }
  view::Transfer &All = Entries[Known->second].Made;
  // Such a formula also gives the size in the first turn.
  bool &WasCounted = Entries[Known->second].Counted;
  if (Counted && !std::exchange(WasCounted, true))
    All.Sizes.clear();
  if (Counted == WasCounted &&
      !llvm::is_contained(All.Sizes, Made.Sizes.front()))
    All.Sizes.push_back(All.Sizes.size() < MostSizes ? Made.Sizes.front() : "");
  All.Sizes.resize(std::min(All.Sizes.size(), MostSizes + 1));
  // A later turn's words hold for the first too: `queue g`, not `queue 0`.
  All.Queue = Made.Queue;
  All.Loops = std::move(Made.Loops);
  All.Sometimes |= Made.Sometimes;
  if (!All.Doubt)
    All.Doubt = Made.Doubt;
  return Known->second;
}

void TransferList::skip(const runtime::CallPath &Path,
                        const std::string &Data) {
  Skipped.emplace(Path, Data);
}

void TransferList::judge(size_t Id, const Position &Loop, bool Unchanged) {
  Entries[Id].Unchanged.try_emplace(Loop, true).first->second &= Unchanged;
}

std::vector<view::Transfer> TransferList::take() && {
  std::map<Position, std::vector<view::Transfer>> ByPlace;
  for (auto &[Made, Of, Counted, Unchanged] : Entries) {
    Made.Sometimes = !Made.Doubt && (Made.Sometimes || Skipped.contains(*Of));
    for (const view::Loop &Around : llvm::reverse(Made.Loops))
      if (const auto Judged = Unchanged.find(Around.At);
          Judged != Unchanged.end() && Judged->second)
        Made.UnchangedIn = Around.At;
    const auto Essence = [](const view::Transfer &Own) {
      return std::tie(Own.Kind, Own.Data, Own.Goes, Own.Sizes, Own.Queue,
                      Own.Loops, Own.UnchangedIn, Own.Sometimes, Own.Doubt);
    };
    std::vector<view::Transfer> &Here = ByPlace[Made.At];
    const auto Same =
        llvm::find_if(Here, [&, Own = &Made](const view::Transfer &Other) {
          return Essence(Other) == Essence(*Own);
        });
    if (Same == Here.end())
      Here.push_back(std::move(Made));
    else
      ++Same->Paths;
  }
  std::vector<view::Transfer> All;
  for (auto &[At, Here] : ByPlace)
    llvm::move(Here, std::back_inserter(All));
  return All;
}

} // namespace accthreadlint::engine
