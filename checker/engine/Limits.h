// Every limit of the executor. To reach one ends the run of that entry point,
// and makes the file of the running function partial.
#pragma once

#include <cstdint>

namespace accthreadlint::engine {

struct Limit {
  uint64_t Most;
  /// Completes "more than MOST ...".
  const char *Of;
};

constexpr Limit MostSteps = {40'000'000, "steps from one entry point"};
/// Work on terms counts towards the steps, at this rate.
constexpr uint64_t OperationsPerStep = 8;
constexpr Limit MostObjects = {200'000, "objects from one entry point"};
constexpr Limit MostMegabytes = {600, "MB of symbolic values in one program"};
constexpr Limit DeepestCalls = {20'000, "calls within each other"};

/// Recursion is followed this far: the open calls of one function, its
/// recursive calls from one entry point, and the open recursive calls of all. A
/// call beyond is listed as undecided, and the run goes on.
constexpr uint32_t MostOpenRuns = 2;
constexpr uint32_t MostRecursiveRuns = 8;
constexpr uint32_t DeepestRecursion = 24;

/// A function that makes or releases more objects than this in one run is not
/// run again. Its later calls are listed as undecided, and the run goes on.
constexpr uint64_t MostLivesInCall = 4096;

/// For all launches of one kernel: the steps of the search for races, and how
/// often it is run again to confirm one. Past these the kernel is listed as
/// undecided, and the run goes on.
constexpr uint64_t MostRaceSteps = 100'000;
constexpr uint32_t MostConfirmations = 8;

/// A loop of no more turns than this is run turn by turn.
constexpr int64_t MostUnrolled = 4;
/// Within this many first turns, one turn of a loop stands for all.
constexpr uint32_t DeepestFirstRuns = 2;
/// The condition of a path is widened beyond this many tests, or the fewer if
/// no other path depends on it.
constexpr unsigned MostPathTests = 256;
constexpr unsigned MostIdleTests = 20;

/// The stack that DeepestCalls needs. With less, that limit is lower in step.
constexpr unsigned StackMegabytes = 256;

} // namespace accthreadlint::engine
