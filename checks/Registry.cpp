#include "checks/Registry.h"

#include "checker/engine/Engine.h"
#include "checks/Checks.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace accthreadlint {
namespace {

using namespace checks;

// clang-format off
const Check All[] = {
  {"acc-device-number-range", "A device number at or past the number of devices", deviceNumberRange},
  {"acc-device-pointer-on-host", "Host code reads, writes or frees device memory", devicePointerOnHost},
  {"acc-host-pointer-on-device", "Host memory where a device address is needed", hostPointerOnDevice},
  {"acc-ignored-directive", "A misspelt or outdated directive or clause", nullptr, ignoredDirective},
  {"acc-kernel-race", "Iterations or gangs of a kernel race", kernelRace},
  {"acc-late-device-choice", "The runtime starts before the device is chosen", lateDeviceChoice},
  {"acc-lost-scalar", "A result stays in a private copy, or has the wrong reduction", lostScalar},
  {"acc-mismatched-free", "Memory is released by the wrong allocator", mismatchedFree},
  {"acc-missing-wait", "Data is used while async work on it may be running", missingWait},
  {"acc-not-present", "Data is used on a device that does not have it", notPresent},
  {"acc-nvtx-attributes-scope", "NVTX attributes die before their range ends", nvtxAttributesScope},
  {"acc-nvtx-dangling-message", "An NVTX message is dead when it is read", nvtxDanglingMessage},
  {"acc-nvtx-unbalanced", "An NVTX range is left open, or closed twice", nvtxUnbalanced},
  {"acc-nvtx-uninitialized-attributes", "NVTX reads attributes that were never set", nvtxUninitializedAttributes},
  {"acc-overwritten-data", "A transfer overwrites newer values or an attached pointer", overwrittenData},
  {"acc-pinned-with-threads", "OpenACC data in host threads, built by PGI with pinned", pinnedWithThreads},
  {"acc-present-device-pointer", "A present clause names device memory", presentDevicePointer},
  {"acc-racy-device-number", "A device number is read from a variable that another thread writes", racyDeviceNumber},
  {"acc-section-bounds", "A section or a use reaches past its memory or mapping", sectionBounds},
  {"acc-shallow-copy", "A kernel follows a pointer that was not attached", shallowCopy},
  {"acc-shared-mapping-race", "Threads on one device map the same data at once", sharedMappingRace},
  {"acc-shutdown-in-thread", "A thread stops the runtime while others use it", shutdownInThread},
  {"acc-stale-device-data", "The device reads data that the host has changed", staleDeviceData},
  {"acc-stale-host-data", "The host reads data that the device has changed", staleHostData},
  {"acc-stale-mapping", "Memory is released while it is still mapped", staleMapping},
  {"acc-stream-order", "A queue and a CUDA stream use the same data unordered", streamOrder},
  {"acc-sync-nested-pointer", "A synchronous enter data of rows in OpenMP threads", syncNestedPointer},
  {"acc-unbound-thread", "A host thread uses a device before choosing one", unboundThread},
  {"acc-uncaptured-variable", "A clause names a local that its lambda does not capture", nullptr, uncapturedVariable},
  {"acc-uninitialized-device-data", "Device memory is read before anything writes it", uninitializedDeviceData},
  {"acc-unordered-threads", "Nothing orders two threads' uses of device data", unorderedThreads},
  {"acc-use-after-shutdown", "Device data is used after a shutdown destroyed it", useAfterShutdown},
  {"acc-work-in-callback", "A CUDA host callback does device work", workInCallback},
  {"acc-wrong-device", "Memory, a stream or a handle of one device is used on another", wrongDevice},
};
// clang-format on

/// Sorts \p All by \p Key, and keeps one of each.
template <typename T, typename Projection>
void sortOnce(std::vector<T> &All, Projection Key) {
  std::ranges::sort(All, std::less(), Key);
  All.erase(std::ranges::unique(All, std::equal_to(), Key).begin(), All.end());
}

/// What the runs could not decide, or did not finish.
Outcome coverageOf(const runtime::Observations &Seen) {
  const auto PlaceOf = [](const link::Step *At) {
    return At ? At->Op->Loc.At : Position();
  };
  Outcome Result;
  for (const auto &[Start, Call, Callee] : Seen.UndecidedThreads)
    Result.Undecided.push_back({PlaceOf(Start), PlaceOf(Call), Callee});
  for (const auto &[In, Message] : Seen.Limits)
    Result.Unfinished.push_back({In->Source->Loc.At, Message});
  std::ranges::sort(Result.Undecided, std::less(),
                    [](const UndecidedThread &Thread) {
                      return std::pair(Thread.Start, Thread.Call);
                    });
  Result.Undecided.erase(std::ranges::unique(Result.Undecided, std::equal_to(),
                                             &UndecidedThread::Start)
                             .begin(),
                         Result.Undecided.end());
  sortOnce(Result.Unfinished, [](const Note &Limit) {
    return std::pair(Limit.At, Limit.Message);
  });
  std::map<Position, std::string> Doubts;
  for (const auto &[At, What] : Seen.Doubts)
    Doubts.try_emplace(PlaceOf(At), What);
  for (const auto &[At, What] : Doubts)
    Result.Doubts.push_back({At, What});
  for (const auto &[Site, Least] : Seen.DataUses)
    Result.DataUses.push_back(
        {PlaceOf(Site.first), Least.Known, PlaceOf(Least.Since)});
  std::ranges::sort(Result.DataUses, std::less(), [](const DataUse &Use) {
    return std::tuple(Use.At, Use.Known, Use.Since);
  });
  return Result;
}

} // namespace

llvm::ArrayRef<Check> allChecks() { return All; }

Outcome runChecks(llvm::ArrayRef<const Unit *> Units,
                  llvm::ArrayRef<const Check *> Enabled,
                  const std::vector<Routine> &Routines,
                  const engine::Options &How) {
  const std::optional<Library> Extended =
      Routines.empty() ? std::nullopt : std::optional(Library(Routines));
  const link::Linker Link(Units, Extended ? *Extended : Library::builtIn());
  // The runs are the same whichever checks are on.
  const runtime::Observations Seen = engine::execute(Link, How);
  CheckContext Context(Seen);
  for (const Check *One : Enabled) {
    Context.Running = One->Id;
    if (One->OnProgram)
      One->OnProgram(Context);
    else
      for (const link::LinkedFile &File : Link.files())
        for (Finding &Found : One->OnFile(*File.Source))
          Context.report(std::move(Found));
  }
  Outcome Result = coverageOf(Seen);
  Result.Findings = std::move(Context).take();
  return Result;
}

} // namespace accthreadlint
