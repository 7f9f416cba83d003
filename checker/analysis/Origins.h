// Answers "where did this value come from?" by asking the callers.
#pragma once

#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

struct Origin {
  /// The object or number, as the function that made it knows it.
  Value What = NoValue;
  MemoryKind Memory = MemoryKind::Unknown;
  /// Where it died, if it is Expired by an event.
  const Event *Death = nullptr;
  /// The steps that it was handed down by. The innermost comes first.
  Trace Route;
  /// Other kinds of memory get to the same place.
  bool Mixed = false;
  /// It is Mixed, and a condition may keep it from the use.
  bool Doubtful = false;
  /// A flag may keep it from the use.
  bool Switched = false;
  /// No caller is known, but a field or global is never given anything else.
  bool Presumed = false;
  /// It is the device's copy of host data.
  bool IsMirror = false;
  /// The member of the object that is meant; empty for all of it.
  Name Member;
};

using OriginList = llvm::SmallVector<Origin, 2>;

class Origins {
public:
  explicit Origins(Program &Whole) : Whole(Whole), V(Whole.V) {}

  /// At least one of each kind of memory that \p Of can be in at \p Use.
  OriginList at(const Step &Use, Value Of);
  /// Whether \p Made is ever mapped by a data clause or pinned.
  bool isShared(const Origin &Made);
  /// False when no value in the program can be in device or managed memory.
  bool hasDeviceMemory() const;
  /// The allocation or declaration that \p Made leads back to.
  const Node &root(const Origin &Made) const;

private:
  OriginList onEntry(const Instance &In, Value Object);
  OriginList stored(Value Object);
  Origin closed(Value Object) const;
  void add(OriginList &Into, const Origin &Next) const;
  uintptr_t holder(Value Address);
  Name memberOf(Value Address) const;
  uint32_t madeIn(const Instance &In, Value Object);

  Program &Whole;
  Values &V;
  llvm::DenseMap<std::pair<const Instance *, Value>, OriginList> Known;
  /// What is written to each field and global, and by which step.
  std::optional<
      llvm::DenseMap<uintptr_t, std::vector<std::pair<const Step *, Value>>>>
      Writes;
  llvm::DenseMap<uintptr_t, OriginList> Held;
  /// For each object, the members that are shared.
  std::optional<llvm::DenseMap<const Node *, llvm::DenseSet<uintptr_t>>> Shared;
  llvm::DenseMap<std::pair<const Instance *, const Event *>, uint32_t> Blocks;
};

} // namespace accthreadlint::analysis
