// Gathers the transfers that the runs make, one for each item and call path.
#pragma once

#include "checker/runtime/Observations.h"
#include "checker/view/DeviceView.h"

#include <map>
#include <set>

namespace accthreadlint::engine {

class TransferList {
public:
  /// \p Path ends in the step that makes it. With \p Counted, its size is a
  /// formula of loops' counters. Gives the transfer's id.
  size_t add(runtime::CallPath Path, view::Transfer Made, bool Counted);
  /// The step has run, and the item has moved nothing.
  void skip(const runtime::CallPath &Path, const std::string &Data);
  /// Whether one run of \p Loop has repeated it with nothing changed.
  void judge(size_t Id, const Position &Loop, bool Unchanged);

  /// Joins the call paths that say the same.
  std::vector<view::Transfer> take() &&;

private:
  using Site = std::pair<runtime::CallPath, std::string>;
  struct Entry {
    view::Transfer Made;
    const Site *Of;
    bool Counted;
    std::map<Position, bool> Unchanged;
  };

  std::vector<Entry> Entries;
  std::map<Site, std::map<view::Direction, size_t>> Ids;
  std::set<Site> Skipped;
};

} // namespace accthreadlint::engine
