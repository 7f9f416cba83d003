// The work in the queues and streams at one point, and what waits do to it.
#pragma once

#include "checker/analysis/Touches.h"

namespace accthreadlint::analysis {

struct Queued {
  enum class Status : uint8_t { Running, Unsure, Done };
  Touch What;
  /// NoValue for the device that was current on entry.
  Value Device = NoValue;
  Status Now = Status::Running;
  /// Started on some paths only.
  bool Maybe = false;
  /// Started by an earlier turn of this loop, on other data or in another
  /// queue; 0 if not.
  uint32_t EarlierIn = 0;
  /// And on another device.
  bool Elsewhere = false;
  /// Queues that have been told to wait for it.
  llvm::SmallVector<Value, 1> Waiters;
  Trace OtherWait;

  bool operator==(const Queued &) const = default;
};

struct Waiting {
  /// A queue or stream; NoValue for all.
  Value For = NoValue;
  /// The queue that waits; NoValue for the host.
  Value By = NoValue;
  /// UnknownValue for every device.
  Value Device = NoValue;
  bool ByCuda = false;
  Trace How;

  bool operator==(const Waiting &) const = default;
};

struct Queues {
  std::vector<Queued> Work;
  /// The waits on any path so far, which also cover the work of callers.
  std::vector<Waiting> Waits;
  Value Device = NoValue;

  void add(const Queued &Next);
  void wait(const Values &V, const Waiting &Next);
  bool join(const Queues &Other);
  bool operator==(const Queues &) const = default;
};

/// Whether two OpenACC queues, or two devices, are provably not the same.
bool differ(const Values &V, Value A, Value B);

} // namespace accthreadlint::analysis
