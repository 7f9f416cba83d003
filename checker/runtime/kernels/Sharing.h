// Which threads of a kernel make each of its accesses, and which of them have
// their own copy of what it names (OpenACC 3.3, 2.6.1 and 2.9).
#pragma once

#include "checker/runtime/data/Kernels.h"
#include "checker/runtime/kernels/Nests.h"

#include "llvm/ADT/MapVector.h"

#include <deque>

namespace accthreadlint::runtime {

struct DeviceLoop : LoopRun {
  const op::LoopHead *Head = nullptr;
  DeviceLoop *Outer = nullptr;
  /// The first of the loops that `collapse` or `tile` makes one; else itself.
  const DeviceLoop *Leader = nullptr;
  /// How many loops and calls are around it.
  size_t Depth = 0;
  size_t Calls = 0;
  bool HasGangLoop = false;
  /// Different threads may run its turns.
  bool Parallel = false;
  /// The gangs divide it among them.
  bool Gang = false;
  /// So do the workers or vector lanes of one gang, whatever the compiler.
  bool WithinGang = false;
  /// We cannot tell how it is run, or what its turns are.
  bool Unknown = false;
};

struct DeviceScope {
  /// Both from the outside.
  llvm::SmallVector<DeviceLoop *, 4> Loops;
  llvm::SmallVector<const Step *, 2> Calls;
  /// Those arguments of the innermost call that depend on a loop.
  llvm::ArrayRef<Term> Arguments;

  bool has(const DeviceLoop &Loop) const {
    return Loop.Depth < Loops.size() && Loops[Loop.Depth] == &Loop;
  }
};

struct SharedUse {
  struct Copy {
    const PrivateCopy *Clause = nullptr;
    /// Null if it is the construct's.
    const DeviceLoop *Loop = nullptr;
  };

  const Step *At = nullptr;
  /// Null if it only may write: code that we cannot see is given the address.
  const op::Access *Op = nullptr;
  /// The host's address, or the place of a scalar. It is no Choice.
  Term Place = NoTerm;
  Term Stored = NoTerm;
  Term Guard = True;
  const DeviceScope *In = nullptr;
  /// The variable that it is in, if it is in one.
  const Variable *Declared = nullptr;
  /// The copies that it names, from the outside.
  llvm::SmallVector<Copy, 2> Copies;
  /// Each turn of this many loops, from the outside, has its own.
  size_t PrivateDepth = 0;
  /// The kernel declares it.
  bool Local = false;
  /// Place is one of several that we cannot tell apart.
  bool Vague = false;

  bool writes() const { return !Op || Op->Writes; }
  bool isScalar() const { return Declared && !Declared->Aggregate; }
  /// Whether no other gang can reach it, and no clause has left it to a
  /// default.
  bool isGangPrivate() const;
  /// Whether it is a scalar that no clause names.
  bool isByDefault() const;
  bool isReducedBy(const DeviceLoop &Loop) const;
};

/// The uses of one variable, array or member, in the order of the code.
using UseList = llvm::ArrayRef<const SharedUse *>;

class Sharing {
public:
  /// The machine is at the launch of \p Code.
  Sharing(Machine &M, const Kernel &Code);
  Sharing(const Sharing &) = delete;
  Sharing &operator=(const Sharing &) = delete;

  /// The reads that stand just before \p Write, on its line.
  llvm::ArrayRef<SharedUse> operandsOf(const SharedUse &Write) const;
  /// The loops around \p Use, from \p Depth on, that would need a `reduction`.
  std::vector<const Step *> unreduced(const SharedUse &Use, size_t Depth) const;
  /// The same for lists in which a search for races finds the same collisions.
  uint64_t patternOf(UseList All) const;

  const Kernel &Code;
  const Step &Launch;
  const op::Launch &Construct;
  /// In the order of the code. It leaves out the counters of loops, and what is
  /// only read and has no private copy.
  llvm::MapVector<Term, llvm::SmallVector<const SharedUse *, 4>> ByShape;
  std::vector<SharedUse> Uses;
  /// More than one gang runs the code outside the gang loops.
  bool ManyGangs = false;

private:
  const DeviceScope &scopeOf(Term Nest);
  void classify(DeviceLoop &Loop);
  bool hasThreads(const op::LoopHead &Head) const;
  void add(const KernelAccess &Access);
  Term canonical(Term Address);
  void findDeclaration(SharedUse &Use, Term Address);
  void findCopies(SharedUse &Use);

  Machine &M;
  Terms &T;
  std::deque<DeviceLoop> Loops;
  std::deque<DeviceScope> Scopes;
  /// By its Start, and by nest.
  llvm::DenseMap<Term, DeviceLoop *> KnownLoops;
  llvm::DenseMap<Term, const DeviceScope *> KnownScopes;
};

} // namespace accthreadlint::runtime
