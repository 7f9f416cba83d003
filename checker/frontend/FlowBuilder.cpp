#include "checker/frontend/FlowBuilder.h"

namespace accthreadlint::frontend {

FlowBuilder::FlowBuilder(Function &Body) : Body(Body) {
  Body.Regions.emplace_back();
  reopen();
}

FlowBuilder::Label FlowBuilder::label() {
  Placed.emplace_back();
  return static_cast<Label>(Placed.size() - 1);
}

void FlowBuilder::place(Label Here) {
  edge(Here);
  Placed[static_cast<uint32_t>(Here)] = Body.Blocks.size();
  Body.Blocks.emplace_back().Region = Current;
  Open = true;
}

void FlowBuilder::edge(Label To) {
  if (Open)
    Body.Blocks.back().Successors.push_back(static_cast<uint32_t>(To));
}

void FlowBuilder::jump(Label To) {
  edge(To);
  stop();
}

void FlowBuilder::reopen() {
  if (!Open)
    place(label());
}

Region &FlowBuilder::enter(Region::Kind Type, Label Start) {
  Region &Entered = Body.Regions.emplace_back();
  Entered.Type = Type;
  Entered.Parent = Current;
  Entered.First = Body.Blocks.size();
  Current = Body.Regions.size() - 1;
  place(Start);
  return Entered;
}

void FlowBuilder::leave() {
  Body.Regions[Current].Last = Body.Blocks.size() - 1;
  Current = Body.Regions[Current].Parent;
}

Event &FlowBuilder::emit(EventKind Kind, const Location &Loc) {
  reopen();
  Event &Added = Body.Blocks.back().Events.emplace_back();
  Added.Kind = Kind;
  Added.Region = Current;
  Added.Loc = Loc;
  return Added;
}

llvm::ArrayRef<Event> FlowBuilder::recent() const {
  return Open ? llvm::ArrayRef(Body.Blocks.back().Events)
              : llvm::ArrayRef<Event>();
}

void FlowBuilder::finish() {
  leave();
  for (Block &Each : Body.Blocks) {
    std::vector<uint32_t> Targets;
    // A label in code that Clang dropped is never placed.
    for (const uint32_t To : Each.Successors)
      if (const std::optional<uint32_t> Index = Placed[To])
        Targets.push_back(*Index);
    Each.Successors = std::move(Targets);
  }
}

} // namespace accthreadlint::frontend
