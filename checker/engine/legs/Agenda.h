// Which entry point is run next, and where a leg ends.
#pragma once

#include "checker/engine/legs/Leg.h"
#include "checker/link/Programs.h"

namespace accthreadlint::engine {

struct Task {
  const link::Program *Whole = nullptr;
  /// Null for the initialisers, `main` and what follows it.
  const link::Procedure *Entry = nullptr;
};

/// Whether \p Next is for a new executor, after those of \p Done.
bool beginsLeg(const Task &Next, const Leg &Done);

class Agenda {
public:
  /// Whether a procedure that nothing has called is worth a run of its own.
  using Filter =
      llvm::function_ref<bool(const link::Program &, const link::Procedure &)>;

  Agenda(llvm::ArrayRef<link::Program> Programs, Filter Wanted)
      : Programs(Programs), Wanted(Wanted) {}

  /// Nothing once all are done.
  std::optional<Task> next();
  /// \p Done is what came of the next task.
  void tick(const Stage &Done);
  /// Ticks off the stages of \p Stored, unless a run would now have others.
  bool skip(const Leg &Stored);

private:
  using Place = std::tuple<uintptr_t, uint32_t, uint32_t, uintptr_t>;

  static Place placeOf(const link::Procedure &Code);
  bool covers(const link::Procedure &Code) const;

  /// From the one that is running.
  llvm::ArrayRef<link::Program> Programs;
  Filter Wanted;
  bool Started = false;
  size_t Member = 0;
  /// A function in a header is covered by its copy in any file, and a template
  /// by any instantiation that something calls.
  llvm::DenseSet<Place> Called;
  llvm::DenseSet<std::pair<Place, uintptr_t>> Entered;
};

} // namespace accthreadlint::engine
