// One executable, or one library: the instances that its entry points reach.
#pragma once

#include "checker/analysis/Instance.h"

#include <map>

namespace accthreadlint::analysis {

/// Addresses in a callee, and what its caller is known to have put there.
using Seeds = std::vector<std::pair<Value, Value>>;

class Program {
public:
  /// Functions that call each other, or one that is not recursive.
  struct Group {
    std::vector<const Instance *> Members;
    bool Recursive = false;
  };

  Program(Linker &Link, const Unit *Main) : Link(Link), Main(Main), Mem(V) {}

  /// Evaluates \p Code, and all that it calls, unless that has been done.
  Instance &instantiate(const Procedure &Code, const Seeds &Given);
  /// Returns the instances that this makes reachable.
  std::vector<const Instance *> addEntry(const Procedure &Code,
                                         Instance::Entry Reached);
  /// Call once, after the last entry.
  void complete();

  const std::vector<Instance *> &instances() const { return Reachable; }
  /// Callees before their callers.
  const std::vector<Group> &groups() const { return Groups; }
  llvm::ArrayRef<const Step *> steps(EventKind Kind) const;

  /// What \p InCallee is to the function that makes \p Call.
  Value lift(const Step &Call, Value InCallee);
  /// Whether the unseen \p Call can get at \p Address from what it is given.
  bool isGiven(const Step &Call, Value Address);
  /// Whether \p Of may differ between two runs of region \p Span of \p In.
  bool variesIn(Value Of, const Instance &In, uint32_t Span) const;
  Trace trace(const Step &Outer, Trace Inner = {}) {
    return {Traces, Outer, Inner};
  }

  Linker &Link;
  /// The file with its `main`; null for a library.
  const Unit *Main;
  Values V;
  Memory Mem;

private:
  Value liftContent(const Step &Call, Value InCallee);

  std::deque<Instance> All;
  std::map<std::pair<const Procedure *, Seeds>, Instance *> Known;
  llvm::DenseMap<const Procedure *, size_t> Variants;
  std::vector<Instance *> Reachable;
  llvm::DenseSet<const Instance *> Listed;
  std::vector<Group> Groups;
  std::map<EventKind, std::vector<const Step *>> ByKind;
  llvm::BumpPtrAllocator Traces;
};

} // namespace accthreadlint::analysis
