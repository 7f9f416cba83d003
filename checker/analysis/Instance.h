// A function as the analyses see it: its events, with values in place of
// expressions and its calls resolved.
#pragma once

#include "checker/analysis/Linker.h"
#include "checker/analysis/Memory.h"

namespace accthreadlint::analysis {

struct Instance;

struct Step {
  const Event *Source = nullptr;
  const Instance *In = nullptr;
  uint32_t Block = 0;
  /// The event's Target, Value, Queue and Object.
  Value Target = NoValue;
  Value Operand = NoValue;
  Value Queue = NoValue;
  Value Object = NoValue;
  /// Runs code that we cannot see, which may do anything.
  bool Unseen = false;
  Store Before;
  Instance *Callee = nullptr;
  /// The callee's object, result and parameters. Without a callee, all that
  /// the call is given.
  std::vector<Value> Arguments;

  EventKind kind() const { return Source->Kind; }
  bool is(EventKind Kind) const { return Source->Kind == Kind; }
  bool has(uint32_t Flag) const { return Source->is(Flag); }
  /// The callee, if it runs on this thread.
  const Instance *called() const {
    return is(EventKind::Call) ? Callee : nullptr;
  }
  /// Whether this step, or a function that it calls, has an event of \p Kind.
  bool does(EventKind Kind) const;
  /// Whether all paths from the end of block \p Since to the exit pass here.
  bool isCertain(uint32_t Since = 0) const;
  /// Whether a flag that is tested after block \p Since may turn this step off.
  bool isSwitched(uint32_t Since = 0) const;
  /// The innermost region of kind \p Type around it, or 0.
  uint32_t around(Region::Kind Type) const;
  /// The start of the OpenMP region that it is written in, or null.
  const Step *team() const;
};

/// A function has one instance for each set of constants and callables that
/// it is called with, up to a limit.
struct Instance {
  enum class Entry : uint8_t {
    Called,
    Main,
    /// Nothing in the run refers to it.
    Unused,
    /// Something does, but we could not follow the way to it.
    Unfollowed,
  };
  struct BlockFacts {
    uint32_t FirstStep = 0;
    uint32_t EndStep = 0;
    /// One more than the last block with an edge that goes round this one.
    uint32_t Bypass = 0;
    /// The same for the edges that a flag decides.
    uint32_t Switch = 0;
    /// Some path gets to its end.
    bool Passed = false;
  };

  const Procedure *Code = nullptr;
  std::vector<Step> Steps;
  std::vector<BlockFacts> Blocks;
  /// What it leaves in the memory of its caller.
  std::vector<Cell> Written;
  /// It writes more globals than Written can list.
  bool Overflows = false;
  bool Evaluated = false;
  bool GaveUp = false;

  // These are set once the program is whole.
  uint32_t Id = 0;
  Entry Reached = Entry::Called;
  std::vector<const Step *> Callers;
  std::vector<Instance *> Callees;
  /// A bit for each EventKind in it or in what it calls.
  uint64_t Kinds = 0;

  const Function &source() const { return *Code->Source; }
  const Unit &file() const { return *Code->File; }
  bool returns() const { return !Evaluated || Blocks.back().Passed; }
  bool does(EventKind Kind) const { return (Kinds & bit(Kind)) != 0; }
  llvm::ArrayRef<Step> steps(uint32_t Block) const;
  llvm::ArrayRef<Step> steps(const Region &Span) const;
  /// Sets the Bypass and Switch of each block, given the tests of flags.
  void findBypasses(const llvm::DenseSet<const Event *> &FlagTests);

  static uint64_t bit(EventKind Kind) {
    return uint64_t{1} << static_cast<unsigned>(Kind);
  }
};

/// A step, and the calls and thread starts that lead to it.
class Trace {
public:
  Trace() = default;
  Trace(llvm::BumpPtrAllocator &Arena, const Step &Outer, Trace Inner);

  explicit operator bool() const { return Head != nullptr; }
  const Step &outermost() const { return *Head->At; }
  const Step &innermost() const { return *Head->Last; }
  /// Outermost first.
  std::vector<const Step *> steps() const;
  /// The way to a step is not part of any analysis's state.
  bool operator==(const Trace &Other) const {
    return (Head ? Head->Last : nullptr) ==
           (Other.Head ? Other.Head->Last : nullptr);
  }

private:
  struct Link {
    const Step *At;
    const Link *Next;
    const Step *Last;
  };
  const Link *Head = nullptr;
};

} // namespace accthreadlint::analysis
