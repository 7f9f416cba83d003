// What one call has depended on, so that it can be replayed where that is the
// same.
#pragma once

#include "checker/domain/Terms.h"

#include "llvm/ADT/SetVector.h"

namespace accthreadlint::runtime {

struct Footprint {
  /// A question whose answer is a list of cells.
  struct Listing {
    enum class Kind : uint8_t { Element, Array, Aliases, Claims };
    Kind Type;
    /// An address, or for Aliases a key.
    domain::Term Of;
  };
  /// How far a replay would be right. Later values reach less far.
  enum class Validity : uint8_t { AnyProgram, ThisProgram, None };

  /// A larger call is run again, which costs little more than its replay.
  static constexpr size_t MostKeys = 2048;

  /// Whether \p Key is new to it.
  bool add(domain::Term Key) {
    return std::exchange(Recent[Key % Recent.size()], Key) != Key &&
           Keys.insert(Key);
  }

  /// In the order that they were first read or written.
  llvm::SetVector<domain::Term, llvm::SmallVector<domain::Term, 32>,
                  llvm::SmallDenseSet<domain::Term, 64>>
      Keys;
  /// Some of those, since a few are read again and again.
  std::array<domain::Term, 64> Recent = {};
  /// The globals that it names itself.
  llvm::SetVector<domain::Term> Globals;
  std::vector<Listing> Listings;
  /// Conditions that only its callers' paths have ruled out.
  llvm::SetVector<domain::Term> Excluded;
  Validity Valid = Validity::AnyProgram;
  /// It has logged something for one of its own steps, so no twin can replay
  /// it.
  bool BySite = false;
  /// It has a loop whose turns depend on those around the call.
  bool TakesTurns = false;
};

} // namespace accthreadlint::runtime
