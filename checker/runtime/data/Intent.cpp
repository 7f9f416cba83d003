#include "checker/runtime/data/Intent.h"

#include "checker/runtime/async/Queues.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using Reason = Claim::Reason;

/// A loop of the function that \p Calls lead to.
struct LoopOnPath {
  llvm::ArrayRef<const Step *> Calls;
  const link::Procedure &Code;
  uint32_t Index;

  bool holds(llvm::ArrayRef<const Step *> Path) const {
    const size_t Depth = Calls.size();
    return Depth < Path.size() && Path[Depth]->In == &Code &&
           Path.take_front(Depth) == Calls &&
           Code.Source->within(Path[Depth]->around(Region::Kind::Loop), Index);
  }
};

std::vector<LoopOnPath> loopsAround(llvm::ArrayRef<const Step *> Path) {
  std::vector<LoopOnPath> Loops;
  for (const auto &[Depth, At] : llvm::enumerate(Path)) {
    const Function &Body = *At->In->Source;
    for (uint32_t Loop = At->around(Region::Kind::Loop); Loop != 0;
         Loop = Body.enclosing(Body.Regions[Loop].Parent, Region::Kind::Loop))
      Loops.push_back({Path.take_front(Depth), *At->In, Loop});
  }
  return Loops;
}

/// Whether a loop over the devices, which has ended, filled the host's copy
/// anew for each and sent it there.
bool isStaged(Machine &M, const Story &Past) {
  if (Past.HostWrite.Trace == NoTerm || !Past.Upload.follows(Past.HostWrite))
    return false;
  const CallPath Write = M.pathOf(Past.HostWrite.Trace);
  const CallPath Upload = M.pathOf(Past.Upload.Trace);
  const CallPath Read = M.pathOf(M.here());
  return llvm::any_of(loopsAround(Write), [&](const LoopOnPath &Loop) {
    return (Loop.Code.Loops[Loop.Index].Does & link::ChoosesDevice) != 0 &&
           Loop.holds(Upload) && !Loop.holds(Read);
  });
}

/// Whether one loop has both the device's write and the upload.
bool isResetEachTurn(Machine &M, const Story &Past) {
  const CallPath Write = M.pathOf(Past.DeviceWrite.Trace);
  const CallPath Upload = M.pathOf(Past.Upload.Trace);
  return llvm::any_of(loopsAround(Write), [&](const LoopOnPath &Loop) {
    return Loop.holds(Upload);
  });
}

/// Whether the host reads what it has fetched in this turn, while the device
/// already computes the next values.
bool isSnapshot(Machine &M, Term Member, const Story &Past) {
  if (!Past.Download.follows(Past.Creation) ||
      !Past.DeviceWrite.follows(Past.Download) || !isBeingWritten(M, Member))
    return false;
  const CallPath Write = M.pathOf(Past.DeviceWrite.Trace);
  const CallPath Download = M.pathOf(Past.Download.Trace);
  const CallPath Read = M.pathOf(M.here());
  return llvm::all_of(loopsAround(Write), [&](const LoopOnPath &Loop) {
    return !Loop.holds(Read) || Loop.holds(Download);
  });
}

} // namespace

bool isDeliberate(Machine &M, const Claim &Own, const Story &Past) {
  // The host has worked on results in place, and the device goes on with its
  // own.
  if (Own.Why == Reason::Stale && Own.Side == Copy::Device)
    return (Own.Consumed && Past.Download.follows(Past.Upload) &&
            Past.Download.follows(Past.Creation)) ||
           isStaged(M, Past);
  // A kernel starts again from the same input.
  return (Own.Why == Reason::Overwritten || Own.Why == Reason::Dropped) &&
         Own.Side == Copy::Device && Own.Loser == Copy::Device &&
         Past.DeviceWrite.Trace != NoTerm &&
         &M.stepOf(Past.DeviceWrite.Trace) == M.At;
}

bool isReset(const Claim &Own, const Story &Past) {
  return Own.Why == Reason::Overwritten && Own.Side == Copy::Device &&
         Own.Loser == Copy::Device && !Past.HostWrite.follows(Past.DeviceWrite);
}

const char *doubtOfIntent(Machine &M, Term Member, const Claim &Own,
                          const Story &Past) {
  if (isReset(Own, Past) && !isResetEachTurn(M, Past))
    return "whether an upload means to discard a kernel's results";
  if (Own.Why == Reason::Stale && Own.Side == Copy::Host &&
      isSnapshot(M, Member, Past))
    return "whether the host means to read the values from before the queued "
           "work";
  return nullptr;
}

} // namespace accthreadlint::runtime
