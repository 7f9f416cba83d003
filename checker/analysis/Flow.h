// The frame of an analysis across calls: each function is solved after its
// callees, and leaves a summary for its callers.
#pragma once

#include "checker/analysis/Program.h"
#include "checker/analysis/Solver.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {

template <typename State, typename Summary>
class Flow : protected Solver<State> {
protected:
  explicit Flow(Program &Whole)
      : Whole(Whole), V(Whole.V), Summaries(Whole.instances().size()) {}

  virtual Summary summarise(const Instance &Next) = 0;
  /// Returns false if the path ends at \p At.
  virtual bool step(State &S, const Step &At) = 0;

  /// Summarises the functions that have an event of one of \p Kinds, or that
  /// call one which has; those that call each other, until they settle.
  void run(std::initializer_list<EventKind> Kinds) {
    constexpr unsigned MostRounds = 8;
    for (const Program::Group &Each : Whole.groups()) {
      if (llvm::none_of(Kinds, [&](EventKind Kind) {
            return Each.Members.front()->does(Kind);
          }))
        continue;
      LastRound = false;
      for (unsigned Round = 0; Each.Recursive && Round < MostRounds; ++Round)
        if (!round(Each))
          break;
      LastRound = true;
      round(Each);
    }
  }

  /// Runs \p Entry through a region of \p Next; region 0 is all of it.
  std::optional<State> walk(const Instance &Next, uint32_t Span = 0,
                            State Entry = {}) {
    In = &Next;
    return this->solve(Next.source(), Next.source().Regions[Span],
                       std::move(Entry));
  }

  const Summary &summary(const Instance &Of) const { return Summaries[Of.Id]; }
  /// Whether what holds now is certain, and so may be reported.
  bool reporting() const { return this->Settled && LastRound; }

  Program &Whole;
  Values &V;
  const Instance *In = nullptr;
  bool LastRound = true;

private:
  bool round(const Program::Group &Functions) {
    bool Changed = false;
    for (const Instance *Each : Functions.Members) {
      Summary Next = summarise(*Each);
      Changed |= Next != Summaries[Each->Id];
      Summaries[Each->Id] = std::move(Next);
    }
    return Changed;
  }

  bool pass(State &S, uint32_t Block) override {
    return llvm::all_of(In->steps(Block),
                        [&](const Step &At) { return step(S, At); }) &&
           In->Blocks[Block].Passed;
  }

  std::vector<Summary> Summaries;
};

} // namespace accthreadlint::analysis
