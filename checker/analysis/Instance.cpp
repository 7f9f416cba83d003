#include "checker/analysis/Instance.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {

bool Step::does(EventKind Kind) const {
  return is(Kind) || (called() && Callee->does(Kind));
}

bool Step::isCertain(uint32_t Since) const {
  return In->Blocks[Block].Bypass <= Since;
}

bool Step::isSwitched(uint32_t Since) const {
  return In->Blocks[Block].Switch > Since;
}

uint32_t Step::around(Region::Kind Type) const {
  return In->source().enclosing(Source->Region, Type);
}

const Step *Step::team() const {
  const uint32_t Team = around(Region::Kind::Team);
  const llvm::ArrayRef<Step> Start =
      In->steps(In->source().Regions[Team].First);
  return Team == 0 || Start.empty() ? nullptr : &Start.front();
}

llvm::ArrayRef<Step> Instance::steps(uint32_t Block) const {
  const BlockFacts &Facts = Blocks[Block];
  return llvm::ArrayRef(Steps).slice(Facts.FirstStep,
                                     Facts.EndStep - Facts.FirstStep);
}

llvm::ArrayRef<Step> Instance::steps(const Region &Span) const {
  return llvm::ArrayRef(Steps)
      .drop_while([&](const Step &S) { return S.Block < Span.First; })
      .take_while([&](const Step &S) { return S.Block <= Span.Last; });
}

void Instance::findBypasses(const llvm::DenseSet<const Event *> &FlagTests) {
  const std::vector<Block> &Graph = source().Blocks;
  // A path that ends in `exit` or `throw` goes round nothing.
  std::vector<bool> Leads(Blocks.size());
  std::vector<uint32_t> Furthest(Blocks.size());
  for (uint32_t At = Blocks.size(); At-- > 0;) {
    if (!Blocks[At].Passed)
      continue;
    Leads[At] = At + 1 == Blocks.size() || !Blocks.back().Passed;
    for (const uint32_t To : Graph[At].Successors)
      if (To <= At || Leads[To]) {
        Leads[At] = true;
        Furthest[At] = std::max(Furthest[At], To);
      }
  }
  const auto Mark = [&](uint32_t BlockFacts::*Last, auto Counts) {
    std::vector<uint32_t> Open;
    for (uint32_t At = 0; At < Blocks.size(); ++At) {
      while (!Open.empty() && Furthest[Open.back()] <= At)
        Open.pop_back();
      Blocks[At].*Last = Open.empty() ? 0 : Open.back() + 1;
      if (Counts(At))
        Open.push_back(At);
    }
  };
  Mark(&BlockFacts::Bypass, [](uint32_t) { return true; });
  llvm::DenseSet<uint32_t> Choices;
  for (const Event *Test : FlagTests)
    Choices.insert(Test->Detail);
  const std::vector<Region> &Regions = source().Regions;
  Mark(&BlockFacts::Switch, [&](uint32_t At) {
    // To leave `main` early is to give up, not to take another course.
    if (source().isMain() && Furthest[At] + 1 == Blocks.size())
      return false;
    for (uint32_t In = Graph[At].Region; In != 0; In = Regions[In].Parent)
      if (Regions[In].Type == Region::Kind::Arm &&
          Choices.contains(Regions[In].Choice))
        return true;
    return llvm::any_of(steps(At), [&](const Step &Each) {
      return FlagTests.contains(Each.Source);
    });
  });
}

Trace::Trace(llvm::BumpPtrAllocator &Arena, const Step &Outer, Trace Inner)
    : Head(new (Arena)
               Link{&Outer, Inner.Head, Inner ? Inner.Head->Last : &Outer}) {}

std::vector<const Step *> Trace::steps() const {
  std::vector<const Step *> All;
  for (const Link *Each = Head; Each; Each = Each->Next)
    All.push_back(Each->At);
  return All;
}

} // namespace accthreadlint::analysis
