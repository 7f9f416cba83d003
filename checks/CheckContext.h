// What a check is given: what the runs have shown, and a place for findings.
#pragma once

#include "checks/FindingBuilder.h"

#include <map>
#include <set>

namespace accthreadlint {

class CheckContext {
public:
  explicit CheckContext(const runtime::Observations &Seen) : Seen(Seen) {}

  /// Findings of one check are the same if \p Identity is, or else their place,
  /// and \p Part is.
  void report(Finding Found, Position Identity = {}, Position Part = {});
  /// Whether the running check meets this cause of faults for the first time:
  /// the step that \p Way leads to, and \p Item in it.
  bool isNewCause(llvm::ArrayRef<const link::Step *> Way, const void *Item);
  /// In file and line order.
  std::vector<Finding> take() &&;

  const runtime::Observations &Seen;
  /// The name of the check that is running.
  llvm::StringRef Running;

private:
  std::set<
      std::tuple<llvm::StringRef, const void *, const void *, const void *>>
      Causes;
  std::map<std::tuple<llvm::StringRef, Position, Position>, Finding> Known;
};

} // namespace accthreadlint
