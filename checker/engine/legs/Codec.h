// A leg as numbers and texts. What it points to in the code is written as a
// place in a procedure, and that procedure as its digest.
#pragma once

#include "checker/engine/legs/Digests.h"
#include "checker/engine/legs/Leg.h"

namespace accthreadlint::engine {

struct FlatLeg {
  /// The digests of those that it names, and of all that they may call.
  std::vector<uint64_t> Procedures;
  std::vector<int64_t> Numbers;
  std::vector<Name> Texts;
  ACC_FIELDS(Procedures, Numbers, Texts)
};

/// Numbers the files and globals of a run, and finds the owners of Parts.
struct AddressBook {
  AddressBook(const link::Linker &Link, const Digests &Hashes);

  const Digests &Hashes;
  /// The files, and their globals.
  std::vector<const void *> Shared;
  /// By address: a procedure and a place in its Parts, or null and one in
  /// Shared.
  llvm::DenseMap<const void *, std::pair<const link::Procedure *, size_t>>
      Places;
};

/// Leaves \p Done as it is. It also depends on the code of \p Others.
FlatLeg encode(Leg &Done, llvm::ArrayRef<const link::Procedure *> Others,
               const AddressBook &Book);
/// Nothing if one of its procedures has changed. \p Flat is from a run with the
/// same digest.
std::optional<Leg> decode(FlatLeg Flat, const AddressBook &Book);

} // namespace accthreadlint::engine
