#include "checker/engine/Dispatchers.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

#include <map>

namespace accthreadlint::engine {
namespace {

using link::Procedure;
using link::Step;

/// Fewer arms than this are quicker to run than to merge.
constexpr size_t FewestSaved = 6;
/// A larger tree is taken in parts, so that its diagrams stay small.
constexpr size_t MostNodes = 1024;

bool queuesWork(const Procedure &Code) {
  for (const std::vector<Step> &Steps : Code.Blocks)
    for (const Step &At : Steps)
      if (const auto *Kernel = At.Op->as<op::Launch>();
          Kernel && Kernel->Queue != NoExpr)
        return true;
  return false;
}

class TreeWalk {
public:
  TreeWalk(const Procedure &Code, Twins &Alike, uint32_t Root)
      : Code(Code), Body(*Code.Source), Alike(Alike), Root(Root) {}

  std::unique_ptr<Dispatcher> take() {
    add({Root}, 0);
    size_t Saved = 0;
    for (Dispatcher::Group &Own : llvm::make_second_range(Groups)) {
      Saved += Own.Calls ? Own.Arms.size() - 1 : 0;
      Made.Groups.push_back(std::move(Own));
    }
    // Queued work is judged by the condition of its own arm, which is short.
    if (Saved < FewestSaved || Queues)
      return nullptr;
    llvm::sort(Made.Groups, [](const auto &A, const auto &B) {
      return A.Arms.front() < B.Arms.front();
    });
    orderTests();
    return std::make_unique<Dispatcher>(std::move(Made));
  }

  bool isTest(uint32_t Index) const {
    const Block &Source = Body.Blocks[Index];
    return Source.Ending == Block::Exit::Branch &&
           Code.isOfRegisters(Source.Condition) &&
           llvm::all_of(Source.Successors,
                        [&](uint32_t To) { return To > Index; });
  }

  /// The blocks of those below the root.
  llvm::DenseSet<uint32_t> Branches;

private:
  /// The loop, team or kernel that a region is, or is in.
  uint32_t constructOf(uint32_t Around) {
    if (Body.Regions[Around].Type != Region::Kind::Arm)
      return Around;
    if (const auto Known = Constructs.find(Around); Known != Constructs.end())
      return Known->second;
    const uint32_t Outer = constructOf(Body.Regions[Around].Parent);
    return Constructs[Around] = Outer;
  }
  bool isBeside(uint32_t Index) {
    return constructOf(Body.Blocks[Index].Region) ==
           constructOf(Body.Blocks[Root].Region);
  }
  bool jumpsOn(uint32_t Index) {
    const Block &Source = Body.Blocks[Index];
    return isBeside(Index) && Source.Ending == Block::Exit::Jump &&
           !Source.Successors.empty() && Source.Successors[0] > Index;
  }
  uint32_t afterJumps(uint32_t Index) {
    llvm::SmallVector<uint32_t, 8> Passed;
    while (Code.Blocks[Index].empty() && jumpsOn(Index)) {
      Passed.push_back(Index);
      const uint32_t Known = Landings.lookup(Index);
      Index = Known != 0 ? Known : Body.Blocks[Index].Successors[0];
    }
    for (const uint32_t Empty : Passed)
      Landings[Empty] = Index;
    return Index;
  }

  /// The same for the arms that do the same; empty unless it only calls.
  std::vector<uintptr_t> callIn(uint32_t Index) {
    const llvm::ArrayRef<Step> Steps = Code.Blocks[Index];
    const op::Call *Call =
        Steps.empty() ? nullptr : Steps[0].Op->as<op::Call>();
    if (!Call || !Steps[0].Callee || Call->Target != NoExpr ||
        Call->Object != NoExpr || !jumpsOn(Index) ||
        !llvm::all_of(Steps.drop_front(),
                      [](const Step &At) { return At.Op->is<op::Leave>(); }))
      return {};
    Queues |= queuesWork(*Steps[0].Callee);
    std::vector<uintptr_t> Key = {
        reinterpret_cast<uintptr_t>(Alike.eldestOf(*Steps[0].Callee)),
        Steps.size()};
    for (const Argument &Given : Call->Arguments)
      Key.insert(Key.end(), {Given.Value, Given.Points, Given.Indirect});
    return Key;
  }

  uint32_t add(Dispatcher::Node Own, uint32_t Depth) {
    const auto Place = static_cast<uint32_t>(Made.Nodes.size());
    Made.Nodes.push_back(Own);
    const Block &Source = Body.Blocks[Own.Block];
    if (Place == 0 ||
        (Place + Depth < MostNodes && Code.Blocks[Own.Block].empty() &&
         isBeside(Own.Block) && isTest(Own.Block) &&
         Branches.insert(Own.Block).second)) {
      uint32_t &Deepest = Depths[Source.Condition];
      Deepest = std::max(Deepest, Depth);
      Own.Then =
          add({afterJumps(Source.Successors[0]), Place, true}, Depth + 1);
      Own.Else =
          add({afterJumps(Source.Successors[1]), Place, false}, Depth + 1);
      Made.Nodes[Place] = Own;
      return Place;
    }
    std::vector<uintptr_t> Key = callIn(Own.Block);
    const bool Calls = !Key.empty();
    const uint32_t Next = Calls ? afterJumps(Source.Successors[0]) : Own.Block;
    Key.push_back(Next);
    Groups.try_emplace(Key, Dispatcher::Group{Calls, Next})
        .first->second.Arms.push_back(Place);
    return Place;
  }

  void orderTests() {
    auto Order = Depths.takeVector();
    llvm::sort(Order, [](const auto &A, const auto &B) {
      return std::pair(B.second, A.first) < std::pair(A.second, B.first);
    });
    llvm::append_range(Made.Tests, llvm::make_first_range(Order));
    for (Dispatcher::Node &Own : Made.Nodes)
      if (Own.Then != 0)
        Own.Test = llvm::find(Made.Tests, Body.Blocks[Own.Block].Condition) -
                   Made.Tests.begin();
  }

  const Procedure &Code;
  const Function &Body;
  Twins &Alike;
  const uint32_t Root;
  Dispatcher Made;
  bool Queues = false;
  llvm::DenseMap<uint32_t, uint32_t> Landings;

  llvm::DenseMap<uint32_t, uint32_t> Constructs;
  llvm::MapVector<ExprId, uint32_t> Depths;
  std::map<std::vector<uintptr_t>, Dispatcher::Group> Groups;
};

} // namespace

const Dispatcher *Dispatchers::at(const Procedure &Code, uint32_t Index) {
  const std::vector<Block> &Blocks = Code.Source->Blocks;
  const auto [Entry, IsNew] = Known.try_emplace(&Blocks[Index]);
  if (!IsNew)
    return Entry->second.get();
  TreeWalk Walk(Code, Alike, Index);
  if (!Walk.isTest(Index))
    return nullptr;
  Entry->second = Walk.take();
  if (Entry->second)
    return Entry->second.get();
  // No part of the tree saves more than all of it.
  for (const uint32_t Branch : Walk.Branches)
    Known.try_emplace(&Blocks[Branch]);
  return nullptr;
}

} // namespace accthreadlint::engine
