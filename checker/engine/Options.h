// How the executor is asked to run.
#pragma once

#include "checker/ir/Location.h"
#include "checker/support/Shortcuts.h"

#include "llvm/Support/raw_ostream.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace accthreadlint::view {
struct Request;
struct Answer;
} // namespace accthreadlint::view

namespace accthreadlint::engine {

/// Where the results of legs are kept between runs.
struct LegStore {
  std::function<std::optional<std::string>(llvm::StringRef Key)> Get;
  std::function<void(llvm::StringRef Key, llvm::StringRef Value)> Put;
  /// How many legs the run has had, and how many of them came from here.
  size_t Legs = 0;
  size_t Reused = 0;
};

struct Options {
  Shortcuts Taken;
  /// If it is valid, the state is printed to Dump whenever a run reaches this
  /// line.
  Position DumpAt;
  llvm::raw_ostream *Dump = nullptr;
  /// If it is set, only the functions of this file are entry points.
  Name EntriesIn;
  /// The project's functions that the run has no body for, in order. Any other
  /// such function is a third party's. Without the list, none is known to be.
  std::optional<std::vector<std::string>> Unread;
  /// If they are set, the run also collects the views that are Asked for.
  const view::Request *Asked = nullptr;
  view::Answer *Answered = nullptr;
  LegStore *Kept = nullptr;
};

} // namespace accthreadlint::engine
