#include "checks/Registry.h"

#include "checker/analysis/Partition.h"
#include "checks/Checks.h"

#include "llvm/Support/thread.h"

namespace accthreadlint {
namespace {

using namespace checks;

// clang-format off
const Check All[] = {
  {"acc-device-number-range", "A device number at or past the number of devices", deviceNumberRange},
  {"acc-device-pointer-on-host", "Host code reads, writes or frees device memory", devicePointerOnHost},
  {"acc-host-pointer-on-device", "Host memory where a device address is needed", hostPointerOnDevice},
  {"acc-ignored-directive", "A misspelt or outdated directive or clause", nullptr, ignoredDirective},
  {"acc-late-device-choice", "The runtime starts before the device is chosen", lateDeviceChoice},
  {"acc-missing-wait", "Data is used while async work on it may be running", missingWait},
  {"acc-nvtx-attributes-scope", "NVTX attributes die before their range ends", nvtxAttributesScope},
  {"acc-nvtx-dangling-message", "An NVTX message is dead when it is read", nvtxDanglingMessage},
  {"acc-nvtx-unbalanced", "An NVTX range is left open, or closed twice", nvtxUnbalanced},
  {"acc-pinned-with-threads", "OpenACC data in host threads, built by PGI with pinned", pinnedWithThreads},
  {"acc-present-device-pointer", "A present clause names device memory", presentDevicePointer},
  {"acc-shallow-copy", "A kernel follows a pointer that was not attached", shallowCopy},
  {"acc-shared-mapping-race", "Threads on one device map the same data at once", sharedMappingRace},
  {"acc-shutdown-in-thread", "A thread stops the runtime while others use it", shutdownInThread},
  {"acc-stale-mapping", "Memory is released while it is still mapped", staleMapping},
  {"acc-stream-order", "A queue and a CUDA stream use the same data unordered", streamOrder},
  {"acc-sync-nested-pointer", "A synchronous enter data of rows in OpenMP threads", syncNestedPointer},
  {"acc-unbound-thread", "A host thread uses a device before choosing one", unboundThread},
  {"acc-uncaptured-variable", "A clause names a local that its lambda does not capture", nullptr, uncapturedVariable},
};
// clang-format on

void checkProgram(analysis::Program &Whole,
                  llvm::ArrayRef<const Check *> Enabled, Findings &Out) {
  CheckContext Context(Whole, Out);
  for (const Check *Each : Enabled)
    if (Each->OnProgram) {
      Context.Running = Each->Id;
      Each->OnProgram(Context);
    }
  for (const analysis::Instance *Each : Whole.instances())
    if (Each->GaveUp)
      Out.Unfinished.push_back(
          {Each->source().Loc.At, "the loops of '" +
                                      Each->source().Spelling.str() +
                                      "' did not settle in the analysis"});
}

} // namespace

llvm::ArrayRef<Check> allChecks() { return All; }

Outcome runChecks(llvm::ArrayRef<const Unit *> Units,
                  llvm::ArrayRef<const Check *> Enabled,
                  const std::vector<Routine> &Routines) {
  Findings Out;
  for (const Check *Each : Enabled)
    for (const Unit *File :
         Each->OnFile ? Units : llvm::ArrayRef<const Unit *>())
      for (Finding &Found : Each->OnFile(*File))
        Out.add(Each->Id, std::move(Found));
  // The analyses recurse along call chains. Only the pages in use take memory.
  constexpr unsigned StackBytes = 1U << 30;
  llvm::thread(std::optional(StackBytes), [&] {
    const std::optional<Library> Extended =
        Routines.empty() ? std::nullopt : std::optional(Library(Routines));
    analysis::Linker Link(Units, Extended ? *Extended : Library::builtIn());
    analysis::forEachProgram(Link, [&](analysis::Program &Whole) {
      checkProgram(Whole, Enabled, Out);
    });
  }).join();
  return std::move(Out).take();
}

} // namespace accthreadlint
