// Replays a call where all that it depended on is the same, but for the names
// of objects and unknowns. A replay costs the call's footprint, not its steps.
#pragma once

#include "checker/engine/Twins.h"
#include "checker/link/Programs.h"
#include "checker/runtime/data/Kernels.h"

#include "llvm/ADT/DenseSet.h"

namespace accthreadlint::engine {

using namespace runtime;
using link::Procedure;

struct Return {
  Term Value = NoTerm;
  /// What the call has done to the NVTX ranges.
  Term Ranges = False;
};

/// What a call depends on that is not in the state.
struct Setting {
  Context In;
  const link::Program *Program = nullptr;
  uint8_t TeamRole = 0;
  bool SharesLoops = false;
  bool Widens = false;
  /// In a kernel, only some turns make it.
  bool Partial = false;
  bool MayRunAnywhere = false;
  /// A summary has none if that made no difference.
  std::optional<uint32_t> FirstRuns;

  bool operator==(const Setting &) const = default;
};

/// The object and the address of the result come before it.
constexpr size_t FirstParameter = 2;

struct CallSite {
  const Procedure *Code;
  llvm::ArrayRef<Term> Arguments;
  Term Trace;
  Setting Around;
  /// The kernel that it is in, or null.
  Kernel *Launched = nullptr;
  /// It is given no address but that of its result.
  bool OfNumbers = false;
  /// If it has any, only these steps of the running call of Code are meant.
  llvm::ArrayRef<Step> Stretch;
};

struct Summary;

class Memo {
public:
  Memo(Machine &M, Twins &Alike);
  ~Memo();

  using Runner = llvm::function_ref<Return(llvm::ArrayRef<Term> Arguments)>;

  /// Replays the call, or else has \p Run make it. Unless it \p Replays, it
  /// only adds to the footprint of its caller.
  Return call(const CallSite &Site, bool Replays, Runner Run);

private:
  struct History {
    int64_t Misses = 0;
    /// The most recently used first.
    std::vector<std::unique_ptr<Summary>> Summaries;
  };

  History &historyOf(const CallSite &Site);
  std::optional<Return> replayAny(const CallSite &Site, History &Past);
  std::optional<Return> replayGeneral(const CallSite &Site, History &Past,
                                      Runner Run);
  Return run(const CallSite &Site, History *Past, Runner Run);

  Machine &M;
  Twins &Alike;
  /// Those that have had a run with no fault, and so can stand in for a twin.
  llvm::DenseSet<const Procedure *> Proven;
  /// By the eldest twin, or by the two ends of a stretch.
  llvm::DenseMap<std::pair<const void *, const void *>,
                 std::unique_ptr<History>>
      Known;
};

} // namespace accthreadlint::engine
