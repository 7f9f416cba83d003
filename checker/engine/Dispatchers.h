// Finds the trees of branches that only pick one of many twins to call. The
// executor then takes the arms that are alike as one.
#pragma once

#include "checker/engine/Twins.h"

#include <memory>

namespace accthreadlint::engine {

struct Dispatcher {
  /// A branch, or one of the arms that the tree ends in.
  struct Node {
    uint32_t Block = 0;
    /// The branch above it, and whether that one's test holds here.
    uint32_t Parent = 0;
    bool Holds = true;
    /// A branch: its place in Tests, and the nodes that follow. An arm has
    /// none.
    uint32_t Test = 0;
    uint32_t Then = 0;
    uint32_t Else = 0;
  };
  /// The arms that go on at one block, after calls of twins with the same
  /// arguments or after nothing.
  struct Group {
    bool Calls = false;
    uint32_t Next = 0;
    llvm::SmallVector<uint32_t, 4> Arms;
  };

  /// The root is the first, and each comes before those below it.
  std::vector<Node> Nodes;
  /// The deepest first.
  std::vector<ExprId> Tests;
  /// In the order of their first arms.
  std::vector<Group> Groups;
};

class Dispatchers {
public:
  /// The one whose first branch ends the block \p Index, or null.
  const Dispatcher *at(const link::Procedure &Code, uint32_t Index);

  Twins Alike;

private:
  llvm::DenseMap<const Block *, std::unique_ptr<Dispatcher>> Known;
};

} // namespace accthreadlint::engine
