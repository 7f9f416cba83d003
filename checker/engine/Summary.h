// What one run of a call depended on and did, and its replay under other names.
#pragma once

#include "checker/engine/Memo.h"
#include "checker/runtime/ProgramLog.h"

namespace accthreadlint::engine {

struct Summary {
  const Procedure *Code = nullptr;
  bool BySite = false;
  /// Each unknown among its numbers stands for any value but a constant.
  bool General = false;
  /// Without its Program if it holds in any.
  Setting Around;
  Term Trace = NoTerm;
  /// The symbols and objects from this one on are the call's own.
  Term FirstMade = NoTerm;

  std::vector<Term> Arguments;
  std::vector<Term> Globals;
  /// Keys, each after those whose values lead to it.
  std::vector<std::pair<Term, Term>> Reads;
  std::vector<std::pair<Footprint::Listing, size_t>> Listings;
  std::vector<Term> Excluded;
  /// By argument, the claims on what it points to, or NoTerm. Calls mostly
  /// differ there.
  llvm::SmallVector<Term, 8> Claims;
  /// What the executor can tell about each object and unknown in all those.
  llvm::DenseMap<Term, uint64_t> Signatures{0};

  bool Returns = true;
  uint64_t Lives = 0;
  Return Result;
  std::vector<std::pair<Term, Term>> Writes;
  std::vector<KernelAccess> Accesses;
  /// With their guards as they are within the call.
  std::vector<ThreadEvent> Events;
};

/// The call has just led from \p Before to the machine's state, and the
/// kernel's accesses from \p FirstAccess on and the events from \p FirstEvent
/// on are its own. Null if it is too large.
std::unique_ptr<Summary> summarise(Machine &M, const CallSite &Site,
                                   const Footprint &Used, const Cells &Before,
                                   Term KnownBefore, Term FirstMade,
                                   size_t FirstAccess, size_t FirstEvent,
                                   Return Result);

/// A quick test for that. \p Claims starts with NoTerm for each argument, and
/// keeps what has been looked up.
bool mayFit(Machine &M, const CallSite &Site, const Summary &Past,
            llvm::MutableArrayRef<Term> Claims);

/// Nothing, and no change, if \p Past does not fit \p Site.
std::optional<Return> replay(Machine &M, const CallSite &Site,
                             const Summary &Past);

} // namespace accthreadlint::engine
