// A map whose copies share their nodes, so that to copy, compare or merge two
// costs only as much as they differ. LLVM's ImmutableMap has no such merge.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"

#include <cstdint>

namespace accthreadlint::analysis {

/// From 64-bit keys to values other than 0, as a big-endian Patricia tree.
class PersistentMap {
public:
  using Arena = llvm::BumpPtrAllocator;
  using Visitor = llvm::function_ref<void(uint64_t Key, uint32_t Value)>;
  /// Is given 0 for the side that lacks the key; gives 0 to leave it out.
  using Merger =
      llvm::function_ref<uint32_t(uint64_t Key, uint32_t Own, uint32_t Other)>;

  /// 0 if there is none.
  uint32_t find(uint64_t Key) const;
  /// A value of 0 erases the key.
  void set(Arena &Nodes, uint64_t Key, uint32_t Value);
  /// Merges the keys whose values differ. Returns whether this map changed.
  bool merge(Arena &Nodes, PersistentMap Other, Merger Both);
  void visit(Visitor Each) const;
  /// Only the keys whose upper half is \p Group.
  void visit(uint32_t Group, Visitor Each) const;

  struct Tree;

private:
  const Tree *Top = nullptr;
};

} // namespace accthreadlint::analysis
