// Which code runs in host threads, and how the program uses its devices.
#pragma once

#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

class Threads {
public:
  explicit Threads(Program &Whole);

  /// The way to \p At from the start of an OpenMP region; empty if none.
  Trace inTeam(const Step &At) const;
  /// The same from the start of any kind of thread.
  Trace inThread(const Step &At) const;
  /// Whether it, or a call on the way to it, is in a loop.
  bool inLoop(const Step &At) const;
  /// A choice that shows the program to use several devices, or null.
  const Step *spread() const { return Spread; }

private:
  /// For each instance, a step that calls it in such a place.
  using Entries = std::vector<const Step *>;
  Entries spreadFrom(llvm::function_ref<bool(const Step &)> Starts,
                     bool AcrossThreads) const;
  Trace way(const Step &At, const Entries &By) const;

  Program &Whole;
  Entries ByTeam;
  Entries ByThread;
  Entries ByLoop;
  const Step *Spread = nullptr;
};

/// The OpenMP thread that alone gets past the Assume \p Test, if just one does.
std::optional<int64_t> onlyThread(const Values &V, const Step &Test);

} // namespace accthreadlint::analysis
