#include "checker/analysis/Threads.h"

namespace accthreadlint::analysis {

Threads::Threads(Program &Whole)
    : Whole(Whole),
      ByTeam(spreadFrom([](const Step &At) { return At.called() && At.team(); },
                        /*AcrossThreads=*/false)),
      ByThread(spreadFrom(
          [](const Step &At) { return !At.called() || At.team(); }, true)),
      ByLoop(spreadFrom(
          [](const Step &At) { return At.around(Region::Kind::Loop) != 0; },
          true)) {
  std::optional<int64_t> Earlier;
  for (const Step *Choice : Whole.steps(EventKind::ChooseDevice)) {
    const std::optional<int64_t> Number = Whole.V.number(Choice->Operand);
    const bool Another =
        Number && Earlier && Number != Earlier && Choice->isCertain();
    if (Choice->team() || ByThread[Choice->In->Id] || inLoop(*Choice) ||
        Another) {
      Spread = Choice;
      return;
    }
    if (Number && Choice->isCertain())
      Earlier = Number;
  }
}

Threads::Entries
Threads::spreadFrom(llvm::function_ref<bool(const Step &)> Starts,
                    bool AcrossThreads) const {
  Entries By(Whole.instances().size());
  std::vector<const Instance *> Work;
  const auto Reach = [&](const Step &At) {
    if (!By[At.Callee->Id]) {
      By[At.Callee->Id] = &At;
      Work.push_back(At.Callee);
    }
  };
  for (const Instance *Each : Whole.instances())
    for (const Step *Caller : Each->Callers)
      if (Starts(*Caller))
        Reach(*Caller);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (size_t Index = 0; Index < Work.size(); ++Index)
    for (const Step &At : Work[Index]->Steps)
      if (AcrossThreads ? At.Callee : At.called())
        Reach(At);
  return By;
}

Trace Threads::way(const Step &At, const Entries &By) const {
  Trace Way = Whole.trace(At);
  for (const Step *Next = &At; Next;) {
    if (Next != &At && Next->is(EventKind::ThreadStart))
      return Way;
    if (const Step *Start = Next->team())
      return Whole.trace(*Start, Way);
    Next = By[Next->In->Id];
    if (Next)
      Way = Whole.trace(*Next, Way);
  }
  return {};
}

Trace Threads::inTeam(const Step &At) const { return way(At, ByTeam); }

Trace Threads::inThread(const Step &At) const { return way(At, ByThread); }

bool Threads::inLoop(const Step &At) const {
  return At.around(Region::Kind::Loop) != 0 || ByLoop[At.In->Id];
}

std::optional<int64_t> onlyThread(const Values &V, const Step &Test) {
  bool Holds = !Test.has(Negated);
  const Node &N = V[V.condition(Test.Operand, Holds)];
  const auto IsNumber = [&](Value Of) {
    return V.is(Of, ValueKind::ThreadNumber);
  };
  if (N.Kind == ValueKind::ThreadNumber && !Holds)
    return 0;
  if (N.Kind != ValueKind::Operator)
    return std::nullopt;
  if (N.Label.ref() == "==" && Holds && IsNumber(N.A))
    return V.number(N.B);
  if (N.Label.ref() == "<" && (Holds ? IsNumber(N.A) && V.number(N.B) == 1
                                     : IsNumber(N.B) && V.number(N.A) == 0))
    return 0;
  return std::nullopt;
}

} // namespace accthreadlint::analysis
