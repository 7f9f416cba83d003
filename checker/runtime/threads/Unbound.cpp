#include "checker/runtime/threads/Unbound.h"

#include "llvm/ADT/DenseSet.h"

namespace accthreadlint::runtime {
namespace {

/// The name of the function that \p Unseen calls, or starts a thread on.
std::string calleeOf(const Step &Unseen) {
  const auto *Start = Unseen.Op->as<op::ThreadStart>();
  const ExprNode &Body = Unseen.In->exprs()[Start ? Start->Body : NoExpr];
  if (Body.Kind != ExprKind::Function)
    return Unseen.Op->What.str();
  // The key of a C++ function ends in its type.
  return Body.Label.ref().ltrim(HiddenMark).split(' ').first.str();
}

class BindingSummary {
public:
  BindingSummary(const ProgramNotes &Notes, bool HasMain, Observations &Seen)
      : Notes(Notes), Seen(Seen), Closed(HasMain) {
    std::optional<int64_t> Earlier;
    for (const DeviceChoice &Made : Notes.Choices) {
      if (!Spread &&
          (Made.Repeated || (Made.Number && Earlier && Made.Number != Earlier)))
        Spread = Made.At;
      Earlier = Made.Number ? Made.Number : Earlier;
      Closed &= !Made.InTeam;
    }
    for (const ThreadNote &Thread : Notes.ChoosingThreads)
      if (Thread.OfTeam) {
        ChoosingInTeams.insert(Thread.Start->In);
        if (!Thread.Works && !Initialiser)
          Initialiser = &Thread;
      }
  }

  void observe() {
    for (const auto &[Thread, Fault, Call] : Notes.Early) {
      if (const Step *Unseen = Call ? Call : poolChooser(Thread))
        undecided(*Thread.Start, *Unseen);
      else
        Seen.Unbound.push_back(
            {Fault.Work, Spread,
             Notes.Choices.empty() ? nullptr : Notes.Choices.front().At,
             Fault.Trusted});
    }
    for (const auto &[Start, Task] : Notes.Tasks)
      if (Notes.HasLooseWork || Task->Op->is<op::ThreadStart>())
        undecided(*Start, *Task);
  }

private:
  void undecided(const Step &Start, const Step &Call) {
    if (Call.In->unit().BuiltBy.Devices != 1)
      Seen.UndecidedThreads.push_back({&Start, &Call, calleeOf(Call)});
  }

  /// What may have chosen for a team's workers before it, out of our sight.
  const Step *poolChooser(const ThreadNote &Thread) const {
    // TBB calls an observer in each thread that joins its pool.
    if (Thread.Lent)
      for (const DeviceChoice &Made : Notes.Choices)
        if (Made.At->In->Source->Spelling.ref().ends_with("on_scheduler_entry"))
          return Made.At;
    // Where other regions choose for themselves, nobody counts on the pool.
    if (!Thread.OfTeam || ChoosingInTeams.contains(Thread.Start->In))
      return nullptr;
    if (Thread.Pool == PoolRank::Perhaps ||
        (Thread.Pool == PoolRank::PerhapsIndirectly && !Closed) ||
        (Thread.Pool == PoolRank::PerhapsAside &&
         (!Closed || Notes.Choices.empty())))
      return Thread.PoolCall;
    // A region that only chooses is there for later ones, which we may not see
    // being called after it.
    if (Initialiser && Initialiser->Entry != Thread.Entry &&
        !Thread.Entry->Source->isMain())
      return Initialiser->Start;
    return nullptr;
  }

  const ProgramNotes &Notes;
  Observations &Seen;
  /// A whole program that chooses in sight, and never in a region, keeps no
  /// second way behind a condition. Its pointers lead to what we have seen.
  bool Closed;
  const Step *Spread = nullptr;
  llvm::DenseSet<const link::Procedure *> ChoosingInTeams;
  const ThreadNote *Initialiser = nullptr;
};

} // namespace

void finishBindings(const ProgramNotes &Notes, bool HasMain,
                    Observations &Seen) {
  BindingSummary(Notes, HasMain, Seen).observe();
}

} // namespace accthreadlint::runtime
