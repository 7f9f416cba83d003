// A map from small numbers to terms whose copies share what they have in
// common, so that forking a state is free and comparing two costs what differs.
#pragma once

#include "checker/domain/Terms.h"

namespace accthreadlint::domain {

class PersistentMap {
public:
  PersistentMap() = default;
  PersistentMap(const PersistentMap &Other);
  PersistentMap(PersistentMap &&Other) noexcept
      : Root(std::exchange(Other.Root, nullptr)), Height(Other.Height) {}
  PersistentMap &operator=(PersistentMap Other) noexcept {
    std::swap(Root, Other.Root);
    std::swap(Height, Other.Height);
    return *this;
  }
  ~PersistentMap() {
    if (Root)
      release(Root, Height);
  }

  /// NoTerm if the key is absent; setting that erases it.
  Term get(uint32_t Key) const;
  void set(uint32_t Key, Term Value);

  /// Visits the key and the two values wherever the maps differ, in order of
  /// key. Neither map may change meanwhile.
  using Difference = llvm::function_ref<void(uint32_t, Term, Term)>;
  void forEachDifference(const PersistentMap &Other, Difference Visit) const;

private:
  struct Trie;

  static void release(Trie *Node, unsigned Level);
  static Trie *unshared(Trie *Node, unsigned Level);
  static void differences(const Trie *A, const Trie *B, unsigned Level,
                          uint32_t Prefix, Difference Visit);
  void heighten();

  Trie *Root = nullptr;
  /// How many levels stand above the leaves.
  unsigned Height = 0;
};

} // namespace accthreadlint::domain
