// A digest of some terms that leaves out which unknowns and objects they name,
// and keeps how those relate.
#pragma once

#include "checker/domain/Terms.h"

namespace accthreadlint::domain {

class TermDigest {
public:
  explicit TermDigest(const Terms &T) : T(T) {}

  void add(Term Value);
  /// It matters which names are older than the id \p First.
  void addBoundary(Term First) { Names.emplace_back(First, 0); }
  void addNumber(uint64_t Number) { Words.push_back(Number); }
  void addPointer(const void *Address) {
    addNumber(reinterpret_cast<uintptr_t>(Address));
  }
  /// Equal where a renaming that keeps the order of the names makes the same
  /// of all that has been added.
  uint64_t digest() &&;

private:
  const Terms &T;
  llvm::SmallDenseMap<Term, uint32_t, 128> Numbers;
  llvm::SmallVector<std::pair<Term, uint32_t>, 32> Names;
  llvm::SmallVector<uint64_t, 256> Words;
};

} // namespace accthreadlint::domain
