// Runs procedures on the machine. The methods are defined in one file for each
// part of the IR.
#pragma once

#include "checker/domain/Families.h"
#include "checker/engine/Dispatchers.h"
#include "checker/engine/Limits.h"
#include "checker/engine/Memo.h"
#include "checker/engine/Options.h"
#include "checker/engine/legs/Leg.h"
#include "checker/link/Idioms.h"
#include "checker/link/Programs.h"
#include "checker/runtime/NvtxStack.h"
#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/kernels/Faults.h"
#include "checker/runtime/threads/Threads.h"

#include <map>

namespace accthreadlint::engine {

class Surveyor;

/// Reads of variables that other threads may write.
using NumberSources = std::vector<ThreadEvent>;

/// One call that is running.
struct Frame {
  const Procedure *Code = nullptr;
  /// By slot, for the variables that are in memory; NoTerm until first used.
  std::vector<Term> Objects;
  /// All objects that end with it.
  llvm::SmallVector<Term, 4> Owned;
  /// The states that wait at each block.
  std::map<uint32_t, llvm::SmallVector<State, 2>> Waiting;
  /// The region of the innermost loop that is running, and the state and the
  /// condition with which its turn has ended.
  uint32_t Loop = 0;
  std::optional<std::pair<State, Term>> TurnEnd;
  /// The region of the innermost loop whose turns stand for many.
  uint32_t WideningLoop = 0;
  /// It is on the way down a dispatcher whose first test was decided.
  bool Descends = false;

  /// The region of its kernel that is running; 0 if its caller is in one.
  uint32_t Kernel = 0;
  /// Its running loops that are in a kernel, and the region of the innermost
  /// one that has a directive.
  Term Nest = NoTerm;
  uint32_t DirectedLoop = 0;
  RangePairs Ranges;
  /// The region of its team that is running, or 0.
  uint32_t Team = 0;
  /// By slot: the shared variables that a register's number comes from.
  llvm::SmallDenseMap<uint32_t, NumberSources, 2> Sources;
};

/// An argument as the caller gives it.
struct Passed {
  Term Value = NoTerm;
  const Argument *Form = nullptr;
  NumberSources Sources;
};

struct Invocation {
  /// The function value, or NoTerm if the step names its callee.
  Term Callee = NoTerm;
  Term Object = NoTerm;
  llvm::SmallVector<Passed, 8> Arguments;
  ExprId Target = NoExpr;
  NumberSources ObjectSources;
};

/// A loop or a team that does none of this is run once.
constexpr uint16_t NeedsTurns =
    link::UsesRuntime | link::MovesPointers | link::CallsIndirectly;

class Executor {
public:
  /// What it observes goes to \p Own.
  Executor(const link::Linker &Link, const Options &How, Dispatchers &Trees,
           Leg &Own, uint64_t MostDepth);

  void beginProgram(const link::Program &Whole);
  /// Runs \p Code on the machine's state, with unknown arguments. Gives what it
  /// does to the NVTX ranges.
  Term runEntry(const Procedure &Code);
  /// The procedures that have been called since the last time.
  std::vector<const Procedure *> takeCalled() {
    return std::exchange(Called, {});
  }
  Term global(const Variable &Global);
  bool isDumping() const { return How.DumpAt.valid(); }

  Machine M;
  /// Null unless views have been asked for.
  Surveyor *Watch = nullptr;

private:
  using Body = llvm::function_ref<void()>;
  /// The part that the running thread has in a team.
  enum class TeamRole : uint8_t { None, First, Worker };

  // Expressions.cpp
  Term value(ExprId Id);
  Term optional(ExprId Id) { return Id == NoExpr ? NoTerm : value(Id); }
  Term condition(ExprId Id);
  Term place(ExprId Memory);
  Term startOf(ExprId Address);
  Term variable(ExprId Id, bool Begins = false);
  Term readRegister(const link::Local &Place);
  Term readMemory(ExprId Memory);
  Term elected();
  void assign(ExprId Target, Term Value, bool Pointer);

  // Blocks.cpp
  void sweep(uint32_t First, uint32_t Last, uint32_t Own);
  void runBody();
  void runBlock(uint32_t Index);
  void send(uint32_t To, Term Condition = True);
  Term abridged(Term Path);
  void shortenPath();
  bool resume(uint32_t At);
  State join(State A, const State &B, uint32_t At);
  State joinAll(llvm::MutableArrayRef<State> All, uint32_t At);
  /// Runs \p Case in a state of its own for each value that \p Value may have.
  void fork(Term Value, llvm::function_ref<void(Term)> Case);
  void reach(const Limit &Reached, uint64_t Most);
  bool withinLimits();

  // Stretches.cpp
  const std::optional<std::vector<ExprId>> &
  operandsOf(llvm::ArrayRef<Step> Steps);
  void runSteps(llvm::ArrayRef<Step> Steps);

  // Dispatching.cpp
  bool runDispatcher(uint32_t Index);
  void runGroup(const Dispatcher &Tree, const Dispatcher::Group &Alike,
                llvm::ArrayRef<Term> Tests);

  // Loops.cpp
  struct Counting {
    ExprId Counter = NoExpr;
    Term First = NoTerm;
    Term Step = NoTerm;
    /// The number of the last turn, from 0; NoTerm if it is not known.
    Term LastTurn = NoTerm;
  };
  void runLoop(uint32_t Index);
  std::optional<Counting> enterLoop(uint32_t Index, const op::LoopHead &Head);
  bool runTurn(uint32_t Index, const Counting &Count, Term Number, bool Last);
  Term sweepUpTo(Term LastTurn);
  void runSweep(uint32_t Index, const Counting &Count);
  void runFirstAndLater(uint32_t Index, const Counting &Count, TeamRole Share);
  void closeLoop(const Cells &Before, const FinishedLoop &Loop);

  // Inductions.cpp
  /// A number that a turn of a loop adds a constant to.
  struct Induction {
    /// NoTerm for the register in Slot.
    Term Address;
    uint32_t Slot;
    Term Before;
    Term Step;
    Term After;
  };
  using Inductions = llvm::SmallVector<Induction, 2>;
  Term widened(const op::Assign &Op, Term Value);
  /// The condition \p Again of a loop, without its tests of such numbers.
  Term whileCounting(Term Again);
  /// Those of \p Stepped that every path of the turn has changed just once.
  Inductions steady(const Inductions &Stepped, const State &Start);
  /// Gives each the value that it has after \p Turns turns.
  void advance(const Inductions &All, Term Turns);

  // Teams.cpp
  void runTeam(uint32_t Index);
  bool runAsMember(uint32_t Index);
  void runAlone(uint32_t Index, Term Number, Term Size);
  void runWorker(Term Size, llvm::function_ref<bool()> Run);
  void runTask(uint32_t Index, const op::TeamBegin &Op);
  void runShared(const Counting &Count, uint32_t End, Body Turns);
  Term teamSize();

  // Threads.cpp
  void run(const op::ThreadStart &Op);
  void run(const op::CallOnce &Op);
  Term runThread(const Invocation &Call, const ThreadForm &Form);
  bool isWorkInCallback();

  // Pools.cpp
  /// A thread that keeps calling what others give it.
  struct Server {
    Term Thread;
    const link::JobHolders *Holders;
    /// The shapes of the objects that it can reach.
    llvm::SmallVector<Term, 8> Reach;
  };
  /// A function that has been stored where servers look for one.
  struct Job {
    Term Cell;
    /// A server's call of it, or null.
    const Step *Call;
    llvm::SmallVector<Term, 2> Servers;
  };
  void noteServer(const Invocation &Call, Term Thread);
  void noteJob(ExprId Target, Term Cell, Term Value);
  void runJobs();
  void runJob(const Job &Given);

  // NumberSources.cpp
  bool followsNumbers();
  /// The cell that other threads know \p Memory by, or NoTerm if it is the
  /// running thread's own.
  Term sharedCell(ExprId Memory);
  /// With \p Path, \p Id is an address, and only its subscripts count.
  void addSources(ExprId Id, NumberSources &Into, bool Path = false);
  /// The register at \p Target gets a value that is computed from \p Operands.
  void noteSources(ExprId Target, llvm::ArrayRef<ExprId> Operands);
  void noteNumberStore(ExprId Target, Term Value);
  void run(const op::ChooseDevice &Op);

  // Calls.cpp
  bool isIdle(const Invocation &Call);
  void call(const op::Call &Op);

  Invocation invocation(llvm::ArrayRef<Argument> Arguments);
  /// \p Returned is given what each callee does to the NVTX ranges.
  void dispatch(Invocation Call, llvm::function_ref<void(Term)> Returned);
  const Procedure *resolve(Term Callee);
  bool follows(const Procedure &Code);
  llvm::SmallVector<Term, 8> bind(const Procedure &Code, Invocation &Call);
  Return invoke(const Procedure &Code, llvm::ArrayRef<Term> Arguments,
                bool OfNumbers);
  Setting setting();
  Return runFrame(const Procedure &Code, llvm::ArrayRef<Term> Arguments);

  // UnseenCalls.cpp
  bool isOfThirdParty(const Invocation &Call) const;
  void lend(const Invocation &Call);
  void unseenCall(const Invocation &Call, uint16_t MayDo);

  // Data.cpp
  void runKernelRegion(uint32_t Index);
  void launch(uint32_t Index, const op::Launch &Op, Term Stream);
  void collectAccesses(uint32_t Index, Kernel &Code);
  llvm::SmallVector<Section, 8> sections(llvm::ArrayRef<DataItem> Items);
  void forEachRow(const Section &Table, size_t Dimension,
                  llvm::function_ref<void(const Section &)> Visit);
  void enter(llvm::ArrayRef<Section> All, Lifetime Holds, Term Stream);
  void leave(llvm::ArrayRef<Section> All, Lifetime Holds, Term Stream,
             bool Finalize);
  Term queue(ExprId Number);
  /// Code that we do not follow may write the array at \p Address. See
  /// op::Clobber.
  void clobber(Term Address, bool Deep, bool Maps);
  bool wanders(ExprId Address, Term Value) const;
  void run(const op::EnterData &Op);
  void run(const op::ExitData &Op);
  void run(const op::Update &Op);
  void run(const op::Access &Op);
  void run(const op::Transfer &Op);
  void run(const op::StreamWork &Op);

  // Surveying.cpp
  void surveyStep();
  void surveyCopy(const Buffer &From, const Buffer &To, Term Stream);
  void surveyStore(ExprId Target, Term Value);
  void surveyRow(const Section &Table, const Section &Own,
                 const RowSection &Row);
  void surveyTurn(const Counting &Count, Term Number);

  // Sharing.cpp
  llvm::SmallVector<Term, 4> placesOf(llvm::ArrayRef<PrivateCopy> Copies);
  Term nestOfTurn(const Counting &Count, Term Number);
  void addInternalAccess(const op::Access &Op, Term Address);
  void noteOwnAccess(const op::Access &Op, Term Address);
  void run(const op::ScalarAccess &Op);
  bool isUnsteady(Term Address, Term Value);
  void checkSharing(uint32_t Index, const State &Launching, Kernel &Code);

  // Operations.cpp
  void step(const Step &At);
  void dumpState();
  void run(const op::Assign &Op);
  void run(const op::Allocate &Op);
  void run(const op::Clobber &Op);
  void run(const op::ScopeBegin &Op);
  void run(const op::ScopeEnd &Op);
  void run(const op::Leave &Op);
  void run(const op::RangeLabel &Op);

  const link::Linker &Link;
  const Options &How;
  const uint64_t MostDepth;
  Terms &T;
  Dispatchers &Trees;
  Memo Calls;
  Answers &Lookups;
  std::map<std::pair<const Step *, const Step *>,
           std::optional<std::vector<ExprId>>>
      Stretches;
  const link::Program *Running = nullptr;
  Frame *F = nullptr;

  /// By identity, and for a thread's own by that thread.
  llvm::DenseMap<std::pair<uintptr_t, Term>, Term> Globals;
  struct Visits {
    uint32_t Open = 0;
    uint32_t Runs = 0;

    bool Reported = false;
    /// One run of it has made or released too many objects to run it again.
    bool Prolific = false;
  };
  /// By the procedure's id.
  std::vector<Visits> Visited;
  std::vector<const Procedure *> Called;
  llvm::DenseSet<const Step *> RowsSeen;
  /// The objects that the accesses since the last other step have found to be
  /// of no concern to the runtime.
  llvm::SmallVector<Term, 8> Unwatched;

  /// The first term that the innermost widening loop has made, or NoTerm.
  Term LoopStart = NoTerm;
  /// What the running turn of that loop has added to; null if it is a sweep.
  Inductions *Stepped = nullptr;
  /// The objects that a kernel's running loops move a pointer through.
  llvm::SmallVector<Term, 2> Walked;
  bool Unrolling = false;
  /// How many loops and teams are in a first run that another will follow.
  uint32_t FirstRuns = 0;
  /// By the last turn, and the number of sweeps around.
  llvm::DenseMap<std::pair<Term, uint32_t>, Term> Sweeps;
  uint32_t SweepDepth = 0;
  TeamRole Role = TeamRole::None;
  /// The next loop that is marked so is shared out among the team.
  bool SharesLoops = false;
  /// The conditions under which the team's worker has run a block for all.
  std::vector<Term> Elections;
  /// What all the team's threads had before the latest of those blocks.
  WorkerState BeforeElection;
  /// By the body of a thread.
  std::map<const Procedure *, link::JobHolders> Holders;
  std::vector<Server> Servers;
  /// Those whose record may not be complete yet.
  std::vector<Job> Jobs;
  /// What the next frame's object and parameters come from.
  llvm::SmallVector<NumberSources, 0> PassedSources;
  Kernel *Launched = nullptr;
  /// What was known when the running kernel was launched.
  Term KnownAtLaunch = True;
  /// While a kernel is run again to confirm a fault: the shapes of what it
  /// changes.
  const llvm::DenseSet<Term> *Changing = nullptr;
  /// By launch, what the search for its races has cost and found.
  struct RaceEffort {
    uint64_t Steps = 0;
    uint32_t Confirmations = 0;
    bool Faulty = false;
  };
  llvm::DenseMap<const Step *, RaceEffort> Efforts;
  CollisionSearch Collisions{T};
  FruitlessSearches Fruitless;
  uint32_t RecursionDepth = 0;

  uint64_t Steps = 0;
  uint64_t Depth = 0;
  size_t ObjectsBefore = 0;
  uint64_t OperationsBefore = 0;
  bool Stopped = false;
  const Step *LastDumped = nullptr;
};

} // namespace accthreadlint::engine
