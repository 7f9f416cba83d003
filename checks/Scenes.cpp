#include "checks/Scenes.h"

#include "checker/engine/survey/Spelling.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace accthreadlint {

using link::Step;

namespace {

Lane startedBy(const Step &Start, bool Apart) {
  const auto *Team = Start.Op->as<op::TeamBegin>();
  const auto *Thread = Start.Op->as<op::ThreadStart>();
  std::string Kind = "pool thread";
  if (Team)
    Kind = Team->Task ? "OpenMP task" : "OpenMP thread";
  else if (Thread && Thread->Type == op::ThreadStart::Kind::Callback)
    Kind = "callback";
  else if (Thread && Thread->Type == op::ThreadStart::Kind::Thread)
    Kind = "thread";
  return {Lane::Kind::Thread, (Apart ? "another " : "") + Kind + " of line " +
                                  std::to_string(Start.Op->Loc.At.Line)};
}

bool isInTeam(const Step &At) {
  return At.around(Region::Kind::Team) != 0 && !At.Op->is<op::TeamBegin>();
}

/// The launch of the kernel that \p At is in, or null.
const Step *launchOf(const Step &At) {
  const uint32_t Kernel = At.around(Region::Kind::Kernel);
  if (Kernel == 0 || At.Op->is<op::Launch>())
    return nullptr;
  return &At.In->Blocks[At.In->Source->Regions[Kernel].First].front();
}

/// Empty for synchronous work.
std::string queueOf(const Step &At) {
  const ExprTable &Exprs = At.In->exprs();
  ExprId Queue = NoExpr;
  ExprId Stream = NoExpr;
  std::visit(
      [&](const auto &Op) {
        if constexpr (requires { Op.Queue; })
          Queue = Op.Queue;
        else if constexpr (requires { Op.Stream; })
          Stream = Op.Stream;
        else if constexpr (requires { Op.Awaited; })
          Stream = Op.Awaited;
      },
      At.Op->Does);
  if (Exprs[Stream].Kind == ExprKind::QueueStream)
    Queue = Exprs[Stream].A;
  else if (Stream != NoExpr)
    return Exprs.constant(Stream) ? "default stream"
                                  : "stream " + engine::spell(*At.In, Stream);
  if (Queue == NoExpr || Exprs.constant(Queue) == SynchronousQueue)
    return "";
  return Exprs.constant(Queue) == NoValueQueue
             ? "default queue"
             : "queue " + engine::spell(*At.In, Queue);
}

bool worksOnDevice(const Operation &Op) {
  const auto *Made = Op.as<op::Allocate>();
  const auto *Freed = Op.as<op::Free>();
  const MemoryKind Memory =
      Made ? Made->Memory : (Freed ? Freed->Memory : MemoryKind::Host);
  return Memory == MemoryKind::Device || Memory == MemoryKind::Handle ||
         Op.is<op::UseDevice, op::ChooseDevice, op::UseHandle, op::Initialize,
               op::Shutdown, op::EnterData, op::ExitData, op::Update,
               op::DeviceAddress, op::Transfer, op::Launch, op::Wait>();
}

} // namespace

void Scenes::addPath(llvm::ArrayRef<const Step *> Way) {
  Strands.push_back({Way.vec()});
}

void Scenes::addNote(const Step *At) {
  if (Strands.empty() || !llvm::is_contained(Strands.back().Steps, At))
    Strands.push_back({{At}});
  Events.push_back({At, Strands.size() - 1});
}

void Scenes::setApart(Lane::Kind Type) {
  if (!Strands.empty())
    Strands.back().Apart = Type;
}

/// \p Use is the path to the finding, or null.
Lane Scenes::threadOf(const Strand &Own, const Step &At,
                      const Strand *Use) const {
  const bool Apart = Own.Apart == Lane::Kind::Thread;
  const Step *Start = nullptr;
  for (const Step *Earlier : Own.Steps) {
    if (Earlier == &At)
      break;
    if (startsThread(*Earlier->Op))
      Start = Earlier;
  }
  if (Start)
    return startedBy(*Start, Apart && Use && Use != &Own &&
                                 llvm::is_contained(Use->Steps, Start));
  const Step &First = *Own.Steps.front();
  if (Apart && !(startsThread(*First.Op) && Own.Steps.size() > 1))
    return {Lane::Kind::Thread, "another thread"};
  // The path begins where it parts from the finding's.
  if (Use && Use != &Own)
    for (const Step *Shared : Use->Steps)
      if (Shared->In == First.In && isInTeam(*Shared) == isInTeam(First))
        return threadOf(*Use, *Shared, Use);
  return {};
}

void Scenes::assign(Finding &Found, const Step *At) const {
  const Strand Alone{{At}};
  const Strand *Use = At ? &Alone : nullptr;
  for (const Strand &Own : Strands)
    if (At && !Own.Steps.empty() && Own.Steps.back() == At &&
        Own.Apart != Lane::Kind::Thread &&
        (Use == &Alone || Use->Apart || !Own.Apart) &&
        (Own.Steps.size() > 1 || Use->Steps.size() == 1))
      Use = &Own;
  // By thread, the device that the story has it choose.
  std::map<std::string, std::string> Devices;
  const auto SceneOf = [&](const Strand &Own, const Step &Done) {
    Scene Made{threadOf(Own, Done, Use)};
    const bool Apart = Own.Apart == Lane::Kind::Device;
    std::string &Device =
        Devices.try_emplace(Made.In.Label, "device").first->second;
    if (const auto *Choice = Done.Op->as<op::ChooseDevice>())
      Device =
          llvm::StringRef("device " + engine::spell(*Done.In, Choice->Number))
              .rtrim()
              .str();
    if (const std::string Queue = queueOf(Done); !Queue.empty())
      Made.To = {Lane::Kind::Queue, llvm::StringRef(Queue).rtrim().str() +
                                        (Apart ? " of another device" : "")};
    else if (worksOnDevice(*Done.Op))
      Made.To = {Lane::Kind::Device, Apart ? "another device" : Device};
    else if (&Done != Own.Steps.back() && startsThread(*Done.Op))
      Made.To = threadOf(Own, **std::next(llvm::find(Own.Steps, &Done)), Use);
    return Made;
  };
  const Strand *Latest = Use;
  for (const auto &[Told, Own] : llvm::zip(Found.Notes, Events)) {
    if (!Own.At)
      continue;
    const Strand &Of = Strands[Own.Of];
    // An access in a kernel, or in a routine that it calls, happens where the
    // launch before it has gone.
    const bool InRoutine = Own.At->In->Source->MayRunOnDevice &&
                           Of.Steps.size() == 1 && Own.At->Op->is<op::Access>();
    const Step *Launch = launchOf(*Own.At);
    const Strand *Way =
        Latest && !Latest->Steps.empty() && Latest->Steps.back() == Launch
            ? Latest
            : Use;
    if (!Launch && InRoutine && At && At->Op->is<op::Launch>())
      Launch = At;
    if (!Launch) {
      Told.Where = SceneOf(Of, *Own.At);
      Latest = &Of;
    } else if (Way && Way->Steps.back() == Launch) {
      Told.Where = {*SceneOf(*Way, *Launch).To};
    } else {
      Told.Where = {*SceneOf({{Launch}}, *Launch).To};
    }
  }
  if (!At)
    return;
  const Step *Launch = launchOf(*At);
  Found.Where =
      Launch ? Scene{*SceneOf({{Launch}}, *Launch).To} : SceneOf(*Use, *At);
}

} // namespace accthreadlint
