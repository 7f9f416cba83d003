#include "checker/analysis/Touches.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {

using enum Touch::Actor;

Touches::Touches(Program &Whole) : Whole(Whole), V(Whole.V) {
  for (const Step *Each : Whole.steps(EventKind::Map))
    if (Each->Source->Clause == ClauseKind::DevicePointer)
      DevicePointers.insert({Each->In, V.object(Each->Target)});
  for (const Program::Group &Callers : llvm::reverse(Whole.groups()))
    for (const Instance *Each : Callers.Members)
      UnderMapping[Each] = llvm::any_of(Each->Callers, [&](const Step *Call) {
        return UnderMapping.lookup(Call->In) ||
               std::any_of(Call->In->Steps.data(), Call,
                           [](const Step &Before) {
                             return Before.does(EventKind::Map);
                           });
      });
}

Value Touches::onDevice(const Step &At) {
  const Build &How = At.In->file().BuiltBy;
  const bool OneCopy =
      How.Unified || (How.Managed && !V[V.object(At.Target)].Declared);
  return OneCopy || DevicePointers.contains({At.In, V.object(At.Target)})
             ? At.Target
             : V.deviceAddress(At.Target);
}

/// The end of a `data` construct does nothing to what was present before it.
bool Touches::endsMapping(const Step &At) {
  if (At.has(Dynamic))
    return At.Source->Clause != ClauseKind::Attach;
  return At.Source->What.ref() == "data" && makesPresent(At.Source->Clause) &&
         !UnderMapping.lookup(At.In) &&
         std::none_of(At.In->Steps.data(), &At, [&](const Step &Before) {
           if (Before.called())
             return Before.does(EventKind::Map) &&
                    !Before.does(EventKind::Unmap);
           return Before.is(EventKind::Map) &&
                  makesPresent(Before.Source->Clause) &&
                  Before.Source->Directive != At.Source->Directive &&
                  (Before.has(Dynamic) ||
                   Before.Source->What == At.Source->What) &&
                  V.related(Before.Target, At.Target);
         });
}

/// CUDA work on the stream of an OpenACC queue is work in that queue.
void Touches::normalise(Touch &Each) const {
  if (Each.By == Touch::Actor::Cuda &&
      V.is(Each.Queue, ValueKind::QueueStream)) {
    Each.By = Kernel;
    Each.Queue = V[Each.Queue].A;
  }
  if (Each.By != Touch::Actor::Cuda && V.number(Each.Queue) == SynchronousQueue)
    Each.Queue = NoValue;
}

llvm::SmallVector<Touch, 2> Touches::of(const Step &At) {
  llvm::SmallVector<Touch, 2> All;
  const auto Add = [&](Touch::Actor By, Value Start, bool Writes) {
    const bool Section = By == Transfer || By == Unmapping;
    Touch Next{By,
               {Start, Section ? At.Operand : NoValue,
                At.has(Entire | Bare) || At.is(EventKind::Free)},
               Writes,
               At.Queue,
               By == Kernel && At.Source->Detail != 0,
               Whole.trace(At)};
    normalise(Next);
    All.push_back(Next);
  };
  const ClauseKind Clause = At.Source->Clause;
  const bool Explicit = At.is(EventKind::Update) || At.has(Dynamic);
  switch (At.kind()) {
  case EventKind::Access:
    Add(At.has(OnDevice) ? Kernel : Host,
        At.has(OnDevice) ? onDevice(At) : At.Target, At.has(Writes));
    break;
  case EventKind::Free:
    if (At.Source->Memory == MemoryKind::Host)
      Add(Host, At.Target, true);
    break;
  case EventKind::StreamWork:
    Add(Touch::Actor::Cuda, At.Target, At.has(Writes));
    break;
  case EventKind::Map:
  case EventKind::Update:
  case EventKind::Unmap: {
    const bool Down = At.is(EventKind::Unmap)
                          ? copiesOut(Clause) || Clause == ClauseKind::Reduction
                          : Clause == ClauseKind::ToHost;
    const bool Up =
        Explicit && !At.is(EventKind::Unmap) &&
        (Clause == ClauseKind::CopyIn || Clause == ClauseKind::ToDevice);
    if (At.is(EventKind::Unmap) && endsMapping(At))
      Add(Unmapping, onDevice(At), true);
    else if (Explicit && (Up || Down))
      Add(Transfer, onDevice(At), Up);
    if ((Up || Down) && At.Queue != NoValue)
      Add(Transfer, At.Target, Down);
    break;
  }
  default:
    break;
  }
  return All;
}

Touch Touches::lift(const Step &Call, Touch InCallee) {
  InCallee.Where.Start = Whole.lift(Call, InCallee.Where.Start);
  InCallee.Where.Length = Whole.lift(Call, InCallee.Where.Length);
  InCallee.Queue = Whole.lift(Call, InCallee.Queue);
  InCallee.How = Whole.trace(Call, InCallee.How);
  normalise(InCallee);
  return InCallee;
}

} // namespace accthreadlint::analysis
