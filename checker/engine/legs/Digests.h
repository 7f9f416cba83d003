// Hashes of all that an executor can tell about the code. They leave out where
// it stands, so an edit changes only those of what it touches.
#pragma once

#include "checker/engine/Options.h"
#include "checker/link/Programs.h"

#include <unordered_map>

namespace accthreadlint::engine {

/// The items, private copies and local variables of a procedure, in an order
/// that is the same for the same digest.
using Parts = std::vector<const void *>;

class Digests {
public:
  Digests(const link::Linker &Link, llvm::ArrayRef<link::Program> Programs,
          const Options &How);

  /// Of the files, their builds and globals, and the programs that they make.
  uint64_t ofRun() const { return Run; }
  /// No two procedures of a run have the same.
  uint64_t of(const link::Procedure &Code) const { return Bodies[Code.Id]; }
  /// Null if no procedure has \p Digest.
  const link::Procedure *find(uint64_t Digest) const;
  const Parts &partsOf(const link::Procedure &Code) const {
    return AllParts[Code.Id];
  }

private:
  uint64_t Run = 0;
  std::vector<uint64_t> Bodies;
  std::vector<Parts> AllParts;
  std::unordered_map<uint64_t, const link::Procedure *> ByDigest;
};

} // namespace accthreadlint::engine
