// What goes wrong among the threads of one run of a kernel.
#pragma once

#include "checker/runtime/kernels/Collisions.h"
#include "checker/runtime/kernels/Sharing.h"

#include <unordered_map>

namespace accthreadlint::runtime {

using Writes = llvm::SmallVector<const Step *, 2>;

/// Each is by the shape of its place, which has at most one.
struct SharingFaults {
  llvm::SmallMapVector<Term, KernelRace, 2> Races;
  llvm::SmallMapVector<Term, LostScalar, 2> Lost;
  /// The writes that may or may not race.
  Writes Undecided;

  bool empty() const { return Races.empty() && Lost.empty(); }
};

/// By Sharing::patternOf, the searches that met no collision, with the writes
/// that they left undecided. Most runs of a kernel repeat an earlier one's.
using FruitlessSearches = std::unordered_map<uint64_t, Writes>;

// Conflicts.cpp. \p Past may be null.
void findRaces(Machine &M, const Sharing &Run, CollisionSearch &Search,
               FruitlessSearches *Past, SharingFaults &Into);
// PrivateCopies.cpp. It follows the races, since one fault may be both.
void findLostValues(Machine &M, const Sharing &Run, SharingFaults &Into);

} // namespace accthreadlint::runtime
