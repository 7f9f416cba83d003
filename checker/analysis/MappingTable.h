// What is known of the device's table of mappings at one point.
#pragma once

#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

struct Mapping {
  enum class Status : uint8_t {
    Mapped,
    /// Unmapped on some paths only, or perhaps by code that we cannot see.
    Unsure,
    Unmapped,
    Freed,
  };
  Value Address = NoValue;
  /// Made by `enter data`, not by a construct.
  bool Dynamic = false;
  Status Now = Status::Mapped;
  /// The address of the pointer that leads to it.
  Value Pointer = NoValue;
  /// Stands for all rows of a table.
  bool Rows = false;
  /// Mapped on some paths only.
  bool Maybe = false;
  /// Mapped before the object that Pointer is in, so not attached.
  bool Premature = false;
  /// This path has just taken a `goto`, perhaps round the unmapping.
  bool Jumped = false;
  Trace How;

  bool operator==(const Mapping &) const = default;
};

/// Oldest first.
struct MappingTable {
  std::vector<Mapping> Entries;
  /// Something that we lost track of was unmapped; it could be anything.
  bool Lost = false;

  void put(const Mapping &Next);
  bool join(const MappingTable &Other);
  /// The entry for the object that \p Address is in, if it is surely mapped.
  const Mapping *mapped(Values &V, Value Address) const;
  /// Whether anything is known of \p Address, mapped or not.
  bool mentions(Values &V, Value Address) const;
  bool operator==(const MappingTable &) const = default;
};

} // namespace accthreadlint::analysis
