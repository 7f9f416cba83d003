// One pass from callees to callers, which says what each procedure, call and
// loop may do, so that the executor can pass over what cannot matter.
#include "checker/link/Linker.h"

#include "checker/link/Containment.h"
#include "checker/link/Relevance.h"

#include "llvm/ADT/GraphTraits.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::link {
namespace {

struct CallNode {
  Procedure *Code = nullptr;
  std::vector<CallNode *> Callees;
};

} // namespace
} // namespace accthreadlint::link

template <> struct llvm::GraphTraits<accthreadlint::link::CallNode *> {
  using NodeRef = accthreadlint::link::CallNode *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef Root) { return Root; }
  // NOLINTBEGIN(readability-identifier-naming): LLVM chose these names.
  static ChildIteratorType child_begin(NodeRef N) { return N->Callees.begin(); }
  static ChildIteratorType child_end(NodeRef N) { return N->Callees.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace accthreadlint::link {
namespace {

uint16_t ownEffects(const Step &At) {
  const Operation &Op = *At.Op;
  const bool ToRegister = At.In->registerAt(targetOf(Op));
  if (const auto *Store = Op.as<op::Assign>()) {
    if (ToRegister)
      return 0;
    return Store->Pointer ? MovesPointers | TouchesMemory : TouchesMemory;
  }
  if (const auto *Grown = Op.as<op::Grow>();
      Op.is<op::Access, op::Zero, op::Clobber>() || (Grown && Grown->Appends))
    return TouchesMemory;
  if (Op.is<op::ScalarAccess, op::Leave, op::LoopHead, op::Catch,
            op::ScopeBegin, op::ScopeEnd>())
    return 0;
  if (Op.is<op::TeamBegin>())
    return StartsThreads;
  if (Op.is<op::Lock>())
    return MovesPointers | TakesLock;
  if (Op.is<op::Unlock, op::Barrier, op::Signal, op::Await,
            op::ConfigureTeams>())
    return MovesPointers;
  if (const auto *Join = Op.as<op::ThreadJoin>();
      Join && (Join->IfAny || Join->Thread == NoExpr))
    return MovesPointers;
  if (Op.is<op::CallOnce>())
    return CallsIndirectly;
  if (const auto *Made = Op.as<op::Allocate>();
      Made && Made->Memory > MemoryKind::Pinned)
    return UsesRuntime | MovesPointers | TakesDeviceMemory;
  if (const auto *Copied = Op.as<op::Copy>();
      Copied && Copied->Source == UnknownExpr)
    return TouchesMemory;
  if (Op.is<op::Copy, op::Allocate, op::Free, op::Grow>())
    return MovesPointers | TouchesMemory;
  if (Op.is<op::Unreadable>())
    return CallsUnseen;
  if (Op.is<op::Call>())
    return isDirect(At) ? 0 : CallsIndirectly;
  if (const auto *Enter = Op.as<op::EnterData>();
      Enter && llvm::any_of(Enter->Items, std::mem_fn(&DataItem::Adopts)))
    return UsesRuntime | AdoptsMemory;
  if (Op.is<op::ThreadStart>())
    return UsesRuntime | CallsIndirectly | StartsThreads;
  if (Op.is<op::ChooseDevice>())
    return UsesRuntime | ChoosesDevice;
  if (Op.is<op::DeviceAddress>())
    return UsesRuntime | TakesDeviceMemory;
  if (const auto *Label = Op.as<op::RangeLabel>(); Label && Label->Pushes)
    return UsesRuntime | PushesRange;
  return Op.is<op::RangePop>() ? UsesRuntime | PopsRange : UsesRuntime;
}

void describeLoops(Procedure &Code) {
  const Function &Body = *Code.Source;
  Code.Loops.resize(Body.Regions.size());
  for (const std::vector<Step> &Steps : Code.Blocks)
    for (const Step &At : Steps) {
      for (uint32_t Team = At.around(Region::Kind::Team); Team != 0;
           Team = Body.enclosing(Body.Regions[Team].Parent, Region::Kind::Team))
        Code.Loops[Team].Does |= At.Does;
      const Local *Changed = Code.registerAt(targetOf(*At.Op));
      const auto *Store = At.Op->as<op::Assign>();
      const uint32_t Home =
          Changed ? Code.unit().Variables[Code.Variables[Changed->Slot]].Region
                  : 0;
      for (uint32_t Loop = At.around(Region::Kind::Loop); Loop != 0;
           Loop =
               Body.enclosing(Body.Regions[Loop].Parent, Region::Kind::Loop)) {
        LoopFacts &Facts = Code.Loops[Loop];
        Facts.Does |= At.Does;
        if (!Changed || Home >= Loop || At.Op->is<op::LoopHead>())
          continue;
        if (Store && Store->Pointer)
          Facts.Does |= MovesPointers;
        else
          Facts.Changes.push_back(Changed->Slot);
      }
    }
  for (LoopFacts &Facts : Code.Loops) {
    llvm::sort(Facts.Changes);
    Facts.Changes.erase(llvm::unique(Facts.Changes), Facts.Changes.end());
  }
}

} // namespace

void Linker::computeEffects() {
  std::vector<CallNode> Nodes(Procedures.size());
  CallNode Root;
  std::vector<std::pair<Step *, Candidates>> Calls;
  for (Procedure &Code : Procedures) {
    CallNode &Node = Nodes[Code.Id];
    Node.Code = &Code;
    Root.Callees.push_back(&Node);
    if (llvm::any_of(llvm::drop_end(Code.Source->Blocks),
                     [](const Block &Part) { return Part.Successors.empty(); }))
      Code.Does |= MayStop;
    for (std::vector<Step> &Steps : Code.Blocks)
      for (Step &At : Steps) {
        At.Does = ownEffects(At);
        if (At.Op->is<op::Call>() && isDirect(At)) {
          const Candidates &All =
              Calls.emplace_back(&At, candidatesFor(At)).second;
          At.Undefined = All.empty();
          if (All.empty())
            At.Does = isHarmless(*At.Op) ? TouchesMemory : CallsUnseen;
          else if (All.size() == 1 && (All[0]->File == Code.File ||
                                       (!All[0]->File->HasMain &&
                                        !isPrivate(All[0]->Source->Key))))
            At.Callee = All[0];
          for (const Procedure *Callee : All)
            Node.Callees.push_back(&Nodes[Callee->Id]);
        }
        Code.Does |= At.Does;
      }
  }
  uint32_t Cycles = 0;
  for (auto Group = llvm::scc_begin(&Root); Group->front() != &Root; ++Group) {
    uint16_t Does = 0;
    for (const CallNode *Node : *Group) {
      Does |= Node->Code->Does;
      for (const CallNode *Callee : Node->Callees)
        Does |= Callee->Code->Does;
    }
    const uint32_t Cycle = Group.hasCycle() ? ++Cycles : 0;
    for (const CallNode *Node : *Group) {
      Node->Code->Does = Does;
      Node->Code->Cycle = Cycle;
      Node->Code->Contained = isContained(*Node->Code);
      if (Cycle == 0)
        Node->Code->Parameters = relevanceOfParameters(*Node->Code);
      Ordered.push_back(Node->Code);
    }
    AllEffects |= Does;
  }
  std::ranges::reverse(Ordered);
  for (const auto &[At, All] : Calls)
    for (const Procedure *Callee : All)
      At->Does |= Callee->Does;
  for (Procedure &Code : Procedures)
    describeLoops(Code);
}

} // namespace accthreadlint::link
