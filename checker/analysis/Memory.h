// What memory holds at one point of a function.
#pragma once

#include "checker/analysis/PersistentMap.h"
#include "checker/analysis/Values.h"

namespace accthreadlint::analysis {

/// Holds only what the function has written; a copy costs one pointer.
using Store = PersistentMap;

/// One entry of a Store.
struct Cell {
  /// In the order in which a function's writes are repeated in its caller.
  enum class Kind : uint8_t {
    /// What has no cell under Address is as under Held, or zero.
    Rest,
    /// Some element of the flattened Address holds it.
    Some,
    /// Any element may, since the subscript was not a constant.
    Any,
    Exact,
    /// The object died at the site of Held.
    Dead,
  };
  Kind Type = Kind::Exact;
  Value Address = NoValue;
  Value Held = NoValue;
};

class Memory {
public:
  explicit Memory(Values &V) : V(V) {}

  Value load(Store S, Value Address);
  void store(Store &S, Value Address, Value Held);
  /// \p From is an address in \p Source, zero, or unknown.
  void copy(Store &S, Value To, Store Source, Value From);
  /// \p By, which we cannot see into, may have written anything there.
  void clobber(Store &S, Value Address, const Event &By);
  /// The same, but only for numbers, which a kernel may have changed.
  void blur(Store &S, Value Address, const Event &By);
  void revive(Store &S, Value Address);
  void kill(Store &S, Value Address, const Event &By);
  /// Whether \p Held is what a local or new memory has before any write.
  bool isUnset(Value Held) const;
  /// Where the object that \p Address is in died, or null.
  const Event *death(Store S, Value Address);
  /// Writes \p Written as the call that \p Before was taken at did.
  void repeat(Store &S, Store Before, const Cell &Written);
  void erase(Store &S, const Cell &Gone);
  bool join(Store &S, Store Other);

  static std::vector<Cell> cells(Store S);
  /// The cells of the object that \p Address is in.
  llvm::SmallVector<Cell, 8> cells(Store S, Value Address) const;

private:
  uint64_t key(Cell::Kind Type, Value Address) const;
  Value find(Store S, Cell::Kind Type, Value Address) const;
  void put(Store &S, Cell::Kind Type, Value Address, Value Held);
  void add(Store &S, Cell::Kind Type, Value Address, Value Held);
  Value backing(Store S, Value Address);
  bool hasVariableSubscript(Value Address) const;
  bool isOwn(Value Address) const;

  Values &V;
  PersistentMap::Arena Nodes;
};

} // namespace accthreadlint::analysis
