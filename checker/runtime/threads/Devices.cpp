#include "checker/runtime/threads/Devices.h"

#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/runtime/ProgramLog.h"
#include "checker/runtime/async/Batches.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/data/PresentTable.h"
#include "checker/runtime/data/Shutdown.h"
#include "checker/runtime/data/StaleMappings.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Binding.h"
#include "checker/runtime/threads/Events.h"
#include "checker/runtime/threads/Threads.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

/// The Startup cell holds one of these, the trace of an early step, or that
/// trace with the device that was chosen after it.
constexpr Term NothingYet = False;
constexpr Term Settled = True;

bool isDefault(const Terms &T, Term Device) {
  return T[Device].is(Builtin::FirstDevice) ||
         T[Device].is(Builtin::ThreadDevice);
}

/// Whether \p Device deals the devices out in turn, as `i % count` does, and
/// does not start with the first. A count is large.
bool isLaterInTurn(Terms &T, Term Device) {
  const Node &N = T[Device];
  if (!N.is(Builtin::Operator) ||
      N.Number != static_cast<int64_t>(Opcode::Remainder))
    return false;
  const int64_t First = T.number(atFirstTurn(T, N[0])).value_or(0);
  return First > 0 && First < T.number(N[1]).value_or(3);
}

/// The libgomp manual, "OpenACC Library Interoperability": the device that CUDA
/// has must be given to `acc_set_device_num`.
void noteChoiceByCuda(Machine &M, Term Chosen, bool ByCuda) {
  if (!isBuiltByGcc(M.build()))
    return;
  const Node &Earlier = M.T[M.read(Slot::CudaChoice)];
  const Term Own =
      Earlier.Count != 0 ? Earlier[1] : single(M.T, M.read(Slot::Device));
  const Likeness Like = compareDevices(M.T, Own, Chosen);
  const bool Differs =
      ByCuda && (isDefault(M.T, Own) ? Like != Likeness::Same
                                     : Like == Likeness::Different);
  M.write(Slot::CudaChoice,
          Differs ? M.record(RecordKind::Pair, {M.here(), Own}) : False);
}

void checkChoiceByCuda(Machine &M) {
  const Term Pending =
      isBuiltByGcc(M.build()) ? M.read(Slot::CudaChoice) : False;
  if (Pending == False)
    return;
  M.restrictReplay();
  M.Seen.WrongDevices.push_back({.Type = WrongDevice::Kind::CudaOnly,
                                 .Use = M.pathOf(M.here()),
                                 .Choice = M.pathOf(M.T[Pending][0]),
                                 .Certain = false});
  M.write(Slot::CudaChoice, False);
}

void changeStartup(Machine &M, llvm::function_ref<Term(Term)> Change) {
  const Term Before = M.read(Slot::Startup);
  if (Before == Settled)
    return;
  if (const Term After = mapLeaves(M.T, Before, Change); After != Before)
    M.write(Slot::Startup, After);
}

/// A kernel, a shutdown or unseen code before the choice is no oversight.
void excuseStartup(Machine &M, bool AlsoEarly) {
  changeStartup(M, [&](Term Leaf) {
    return Leaf == NothingYet ||
                   (AlsoEarly && M.T.kind(Leaf) == TermKind::Trace)
               ? Settled
               : Leaf;
  });
}

void noteChoiceAtStartup(Machine &M, Term Number) {
  Terms &T = M.T;
  changeStartup(M, [&](Term Leaf) {
    if (T.kind(Leaf) == TermKind::Record) {
      if (T[Leaf][1] != Number) {
        M.restrictReplay();
        M.Log->Switching.insert(T[Leaf][0]);
      }
      return Leaf;
    }
    if (T.kind(Leaf) != TermKind::Trace || Number == Zero ||
        isDefault(T, Number) || M.In.InLoop || M.In.InThread || M.In.InTeam)
      return Settled;
    M.restrictReplay();
    M.Log->LateChoices.push_back(
        {Leaf, M.here(), M.Log->Entry, recall(M, Slot::Trusted).Trace});
    return M.record(RecordKind::Pair, {Leaf, Number});
  });
}

/// OpenACC 3.3, 3.2.4: a number must be less than the count.
void checkNumber(Machine &M, Term Number) {
  Terms &T = M.T;
  const Term Count = T.apply(Builtin::DeviceCount);
  Term Known = M.known();
  Term Excess = subtract(T, Number, Count);
  bool Certain = true;
  // Each variable goes to the bound that raises the number, on this path too.
  while (!T.number(Excess)) {
    const auto [Variable, Coefficient] = *llvm::max_element(
        Polynomial(T, Excess).Monomials, [&](const auto &A, const auto &B) {
          return std::pair(A.first != Count, A.first) <
                 std::pair(B.first != Count, B.first);
        });
    const Term Bound =
        boundOf(T, Variable, Coefficient > 0 ? Side::Highest : Side::Lowest);
    if (Bound == NoTerm)
      return;
    Certain &= T[Variable].is(SymbolKind::Turn);
    Excess = replace(T, Excess, Variable, Bound);
    Known = replace(T, Known, Variable, Bound);
  }
  if (T[Excess].Number < 0 || T.number(Number))
    return;
  M.restrictReplay();
  if (isSatisfiable(T, Known))
    M.Seen.NumbersOutOfRange.push_back(
        {M.pathOf(M.here()), T[Excess].Number, Certain, M.Log->DeviceCount});
}

} // namespace

/// Unless the environment says otherwise, every thread starts on device 0.
Likeness compareDevices(Terms &T, Term A, Term B) {
  A = isDefault(T, A) ? Zero : A;
  B = isDefault(T, B) ? Zero : B;
  if (A == B)
    return Likeness::Same;
  if ((A == Zero && isLaterInTurn(T, B)) || (B == Zero && isLaterInTurn(T, A)))
    return Likeness::Different;
  // Nor is the last of many the first.
  if (const Term Last = subtract(T, T.apply(Builtin::DeviceCount), One);
      std::minmax(A, B) == std::minmax(Zero, Last))
    return Likeness::Different;
  return compare(T, A, B);
}

/// OpenACC 3.3, 2.3 and 3.2.4: the choice is the calling thread's own, and a
/// negative number asks for the default.
void chooseDevice(Machine &M, Term Number, bool ByCuda) {
  Terms &T = M.T;
  M.restrictReplay(isConcurrent(M) ? Footprint::Validity::None
                                   : Footprint::Validity::ThisProgram);
  M.split(Number, [&](Term Chosen) {
    // To name the device that a thread was given is to choose nothing.
    if (isDefault(T, Chosen) && Chosen == M.read(Slot::Device))
      return;
    checkNumber(M, Chosen);
    if (T.number(Chosen).value_or(0) < 0)
      Chosen = T.apply(Builtin::FirstDevice);
    const DeviceChoice Made{
        M.At, M.Log->Entry, M.known() == True ? T.number(Chosen) : std::nullopt,
        M.In.InLoop || M.In.InThread || M.In.InTeam, M.In.InTeam};
    if (std::vector<DeviceChoice> &All = M.Log->Notes.Choices;
        All.empty() || All.back() != Made)
      All.push_back(Made);
    M.Log->Spreads |= Made.Repeated;
    noteChoiceAtStartup(M, Chosen);
    noteChoiceByCuda(M, Chosen, ByCuda);
    bindThread(M);
    if (M.In.InThread)
      M.Log->Threads[M.read(Slot::Thread)].Device = Chosen;
    M.write(Slot::Device, Chosen);
    remember(M, Slot::Chosen);
  });
}

void useDevice(Machine &M, const op::UseDevice &Op) {
  if (!Op.Cuda && runsOnHost(M))
    return;
  confirmLeftovers(M);
  if (Op.Launches)
    excuseStartup(M, /*AlsoEarly=*/true);
  M.Log->Notes.HasLooseWork |= !M.In.FromMain;
  // CUDA gives every thread device 0, which is right until some code chooses.
  if (!Op.Cuda || M.In.Chooses)
    checkBinding(M);
  if (Op.Cuda)
    return;
  checkChoiceByCuda(M);
  noteThreadWork(M);
}

void takeDeviceResource(Machine &M) {
  if (!runsOnHost(M))
    changeStartup(
        M, [&](Term Leaf) { return Leaf == NothingYet ? M.here() : Leaf; });
}

/// OpenACC 3.3, 3.2.8: it ends the connection for the whole process.
void shutDown(Machine &M, Term Device) {
  excuseStartup(M, /*AlsoEarly=*/true);
  finishAllWork(M);
  destroyDeviceData(M, Device);
  noteShutdown(M, Device);
}

void mayChooseDevice(Machine &M, bool Indirect) {
  excuseStartup(M, /*AlsoEarly=*/false);
  mayBindThread(M, Indirect);
}

void noteLateChoices(Machine &M) {
  ProgramLog &Log = *M.Log;
  for (const ProgramLog::Late &Late : Log.LateChoices)
    if (!Log.Switching.contains(Late.Early))
      Log.Notes.LateChoices.emplace_back(
          Late.Entry, LateChoice{M.pathOf(Late.Early), M.pathOf(Late.Choice),
                                 M.pathOf(Late.Trusted)});
}

void finishChoices(const ProgramNotes &Notes, Observations &Seen) {
  // Threads that choose for themselves may use the default device too.
  if (!Notes.ChoosingThreads.empty())
    return;
  // With no `main`, we do not know which entry point comes first.
  const bool OneEntry = llvm::all_equal(
      llvm::map_range(Notes.Choices, std::mem_fn(&DeviceChoice::Entry)));
  for (const auto &[Entry, Late] : Notes.LateChoices)
    if (Entry->Source->isMain() || OneEntry)
      Seen.LateChoices.push_back(Late);
}

} // namespace accthreadlint::runtime
