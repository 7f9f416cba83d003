// Gives each operation to its transfer function.
#include "checker/engine/Dump.h"
#include "checker/engine/Executor.h"
#include "checker/runtime/NvtxAttributes.h"
#include "checker/runtime/async/Messages.h"
#include "checker/runtime/async/Queues.h"
#include "checker/runtime/data/Freshness.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Lifetimes.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Binding.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Events.h"
#include "checker/runtime/threads/Ownership.h"
#include "checker/runtime/threads/Threads.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::engine {

void Executor::run(const op::Assign &Op) {
  const Term Value = widened(Op, value(Op.Value));
  noteSources(Op.Target, {Op.Value});
  if (!Op.Pointer)
    noteNumberStore(Op.Target, Value);
  assign(Op.Target, Value, Op.Pointer);
}

void Executor::run(const op::Allocate &Op) {
  Term Address = allocate(M, Op, optional(Op.Bytes));
  // A failed allocation is no witness of a fault, but the branch for it is
  // where a function forgets to close its NVTX range.
  if (Op.MayFail && (F->Code->Does & link::PushesRange) != 0)
    Address = choose(T, freeCondition(T, SymbolKind::Unlikely), Zero, Address);
  assign(Op.Target, Address, /*Pointer=*/true);
}

void Executor::run(const op::Clobber &Op) {
  if (Op.Address == UnknownExpr)
    return Op.Maps && !M.In.InKernel ? doubtAllMappings(M) : void();
  const Term Address = value(Op.Address);
  clobber(Address, Op.Deep, Op.Maps);
  if (Op.EitherSide && !M.In.InKernel)
    for (const Term Own : reachableFrom(M, Address))
      noteUnknownWrite(M, Own, /*InKernel=*/true);
}

void Executor::run(const op::ScopeBegin &Op) {
  const ExprId Id = F->Code->exprs()[Op.Address].A;
  const link::Local &Place = *F->Code->local(Id);
  const Variable &Declared =
      F->Code->unit().Variables[F->Code->Variables[Place.Slot]];
  const bool Exists = !F->Objects.empty() && F->Objects[Place.Slot] != NoTerm;
  if (Declared.Kind == Variable::Storage::Closure) {
    if (Exists)
      F->Objects[Place.Slot] = NoTerm;
  } else if (Exists || Declared.Aggregate) {
    beginScope(M, variable(Id, /*Begins=*/true));
  }
}

void Executor::run(const op::ScopeEnd &Op) {
  const link::Local *Place = F->Code->local(F->Code->exprs()[Op.Address].A);
  if (Place && !F->Objects.empty() && F->Objects[Place->Slot] != NoTerm)
    endScope(M, F->Objects[Place->Slot]);
}

void Executor::run(const op::Leave &Op) {
  leaveWithRanges(M, Op);
  // For `main` to return a failure is as good as a call to `exit`.
  const Function &Body = *F->Code->Source;
  if (Op.Type == op::Leave::Kind::Return && Body.isMain() &&
      T.number(value(Body.Result)).value_or(0) != 0)
    M.S.Ranges = UnknownRanges;
}

void Executor::run(const op::RangeLabel &Op) {
  const Term Attributes = optional(Op.Attributes);
  const size_t Faults = M.Seen.Misuses.size();
  if (Attributes != NoTerm)
    checkAlive(M, {Attributes, Op.Attributes},
               PointerMisuse::Kind::DeadAttributes);
  if (M.Seen.Misuses.size() == Faults)
    checkAlive(M, {value(Op.Message), Op.Message},
               PointerMisuse::Kind::DeadMessage);
  if (M.Seen.Misuses.size() == Faults && Attributes != NoTerm)
    checkAttributes(M, {Attributes, Op.Attributes});
  if (Op.Pushes)
    pushRange(M, optional(Op.Domain), Attributes);
}

void Executor::dumpState() {
  const Position &At = M.At->Op->Loc.At;
  if (!isDumping())
    return;
  const bool Here = At.Line == How.DumpAt.Line && At.File == How.DumpAt.File;
  // Once for each time that the line is reached, before its first operation.
  const bool Continues = LastDumped && LastDumped->In == M.At->In;
  if (Here && !Continues)
    dump(M, *How.Dump);
  if (Here || Continues)
    LastDumped = Here ? M.At : nullptr;
}

void Executor::step(const Step &At) {
  ++Steps;
  M.At = &At;
  dumpState();
  if (Watch)
    surveyStep();
  // A kernel computes, and can reach nothing of the runtime.
  if (M.In.InKernel && (At.Does & link::UsesRuntime) != 0 &&
      !At.Op->is<op::Call>())
    return assign(link::targetOf(*At.Op), T.symbol(), /*Pointer=*/false);
  if (M.In.InKernel &&
      At.Op->is<op::Lock, op::Unlock, op::Barrier, op::Signal, op::Await>())
    return;
  if (M.In.InCallback && isWorkInCallback())
    return assign(link::targetOf(*At.Op), T.symbol(), /*Pointer=*/false);
  std::visit(
      llvm::makeVisitor(
          [&](const auto &Op) { run(Op); },
          [&](const op::Copy &Op) {
            const Term Target = value(Op.Target);
            if (Op.Source == UnknownExpr)
              forgetContents(M, Target, Op.Elements);
            else
              copyContents(M, Target, value(Op.Source), Op.Elements);
          },
          [&](const op::Zero &Op) {
            zeroContents(M, value(Op.Target), Op.Elements);
          },
          [&](const op::Free &Op) { release(M, Op, value(Op.Address)); },
          [&](const op::Grow &Op) {
            grow(M, Op, value(Op.Target), optional(Op.Bytes), value(Op.Excess));
          },
          [&](const op::Pin &Op) {
            setReach(M, value(Op.Address), DeviceReach::Registered);
          },
          [&](const op::Call &Op) { call(Op); },
          [&](const op::Unreadable &) {
            if (M.In.InKernel)
              return;
            finishAllWork(M);
            doubtAllMappings(M);
            logEvent(M, {.Type = ThreadEvent::Kind::Await, .Changes = true});
            mayChooseDevice(M, /*Indirect=*/false);
            M.S.Ranges = UnknownRanges;
          },
          [&](const op::Catch &) {
            finishAllWork(M);
            M.S.Ranges = UnknownRanges;
          },
          // The regions that these open are run as a whole.
          [](const op::LoopHead &) {}, [](const op::TeamBegin &) {},
          [](const op::Launch &) {},
          [&](const op::ThreadJoin &Op) {
            if (Op.Thread == NoExpr)
              joinTasks(M);
            else
              joinThread(M, Op, value(Op.Thread));
          },
          [&](const op::ConfigureTeams &Op) {
            if (Op.Threads != NoExpr)
              M.write(Slot::NextTeamSize, value(Op.Threads));
            else
              M.write(Slot::Nested, condition(Op.Nested));
          },
          [&](const op::Lock &Op) { lock(M, value(Op.Mutex), Op.Shared); },
          [&](const op::Unlock &Op) {
            unlock(M, value(Op.Mutex));
            runJobs();
          },
          [&](const op::Barrier &Op) { passBarrier(M, optional(Op.Object)); },
          [&](const op::Signal &Op) {
            signal(M, value(Op.Object));
            runJobs();
          },
          [&](const op::Await &Op) {
            await(M, Op.Object == UnknownExpr ? NoTerm : value(Op.Object));
          },
          [&](const op::StartRequest &Op) {
            startRequest(M, value(Op.Request), value(Op.Data.Address),
                         Op.Data.Writes);
          },
          [&](const op::FinishRequest &Op) {
            finishRequests(M, value(Op.Request), Op.Count != NoExpr);
          },
          [&](const op::UseDevice &Op) { useDevice(M, Op); },
          [&](const op::UseHandle &Op) {
            checkOwner(M, {value(Op.Handle), Op.Handle});
          },
          [&](const op::EnablePeers &) { M.write(Slot::Peers, True); },
          // OpenACC 3.3, 3.2.2.
          [&](const op::ChooseDeviceType &Op) {
            M.write(Slot::OnHost, condition(Op.Host));
          },
          [&](const op::Initialize &) { takeDeviceResource(M); },
          [&](const op::Shutdown &Op) {
            shutDown(M, Op.Device == NoExpr ? NoTerm
                                            : single(T, value(Op.Device)));
          },
          [&](const op::DeviceAddress &Op) {
            assign(Op.Target, deviceAddressOf(M, Op, value(Op.Host)),
                   /*Pointer=*/true);
          },
          [&](const op::IsPresent &Op) {
            assign(Op.Target, isPresent(M, value(Op.Host)), /*Pointer=*/false);
          },
          [&](const op::SetDefaultQueue &Op) {
            setDefaultQueue(M, value(Op.Queue));
          },
          [&](const op::Wait &Op) {
            assign(Op.Done,
                   wait(M, Op, optional(Op.Awaited), optional(Op.Waiter),
                        optional(Op.Device)),
                   /*Pointer=*/false);
          },
          [&](const op::RecordEvent &Op) {
            checkEvent(M, {value(Op.Event), Op.Event}, value(Op.Stream));
            recordEvent(M, value(Op.Event), value(Op.Stream));
          },
          [&](const op::ShareStream &Op) {
            shareStream(M, value(Op.Queue), value(Op.Stream));
          },
          [&](const op::RangeEnd &Op) {
            endRange(M, optional(Op.Domain), value(Op.Started));
          },
          [&](const op::RangePop &Op) {
            popRange(M, F->Ranges, optional(Op.Domain));
          }),
      At.Op->Does);
}

} // namespace accthreadlint::engine
