#include "checker/engine/survey/Surveyor.h"

#include "checker/engine/survey/Snapshot.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Pointers.h"

#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::engine {

using namespace runtime;

namespace {

/// A line is looked at this often for each way that it may keep.
constexpr uint32_t VisitsPerWay = 8;
/// After this many, the calls that lead to a transfer outside all loops may be
/// replayed, and so add no call path.
constexpr uint32_t MostTransferVisits = 32;
/// The same for calls in loops, after this many operations on terms in them.
constexpr uint64_t MostLoggedWork = 100'000'000;

/// While it lives, looking at the machine leaves no trace in it.
class Aside {
public:
  explicit Aside(Machine &M)
      : State(M.S), Recording(M.Recording, nullptr), Work(M.Work) {}

private:
  llvm::SaveAndRestore<runtime::State> State;
  llvm::SaveAndRestore<Footprint *> Recording;
  llvm::SaveAndRestore<uint64_t> Work;
};

bool movesNothing(ClauseKind Clause) {
  return Clause == ClauseKind::DevicePointer || Clause == ClauseKind::Attach ||
         Clause == ClauseKind::Detach || Clause == ClauseKind::Private;
}

/// Nothing if it is not known.
std::optional<bool> isOnDevice(Machine &M, const Buffer &Data, Term Address) {
  std::optional<bool> Side;
  if (Data.Side != MemoryKind::Unknown)
    return Data.Side == MemoryKind::Device;
  for (const Term Leaf : leavesOf(M.T, Address)) {
    if (!isUsable(M.T, Leaf))
      continue;
    const MemoryKind Memory = kindOf(M, Leaf);
    if (Memory == MemoryKind::Unknown || Memory == MemoryKind::Managed ||
        Side == (Memory != MemoryKind::Device))
      return std::nullopt;
    Side = Memory == MemoryKind::Device;
  }
  return Side;
}

/// The `cudaMemcpyKind` of the call that \p At comes from, if it is one of
/// those from `cudaMemcpyHostToHost`, 0, to `cudaMemcpyDeviceToDevice`, 3.
std::optional<int64_t> statedKind(const Step &At) {
  const size_t Place = At.Op->What.ref().contains("2D") ? 6 : 3;
  for (const Operation &Op : At.In->Source->Blocks[At.Block].Operations)
    if (const auto *Call = Op.as<op::Call>();
        Call && Op.Loc.At == At.Op->Loc.At && Op.What == At.Op->What &&
        Place < Call->Arguments.size())
      if (const std::optional<int64_t> Kind =
              At.In->exprs().constant(Call->Arguments[Place].Value);
          Kind >= 0 && Kind <= 3)
        return Kind;
  return std::nullopt;
}

} // namespace

/// Data that a kernel uses, and that none of its clauses names.
struct Surveyor::ImplicitData {
  Term Root;
  std::string Name;
  /// What the kernel uses of it, or all of an aggregate.
  Extent Where;
  bool Aggregate = false;
  bool Writes = false;
  /// The kernel gets to it through a pointer in other data.
  bool Indirect = false;
};

void Surveyor::follow(Machine &Machine) {
  M = &Machine;
  Names.emplace(Machine);
  EarlierWork += Log ? Log->work() : 0;
  Log.emplace(Machine);
}

view::Answer Surveyor::finish(const Observations &Seen) && {
  view::Answer All{.Lines = std::move(Stops).take(),
                   .Transfers = std::move(Transfers).take()};
  for (auto &[Key, Own] : Clauses)
    All.Clauses.push_back(std::move(Own));
  for (const LimitReached &Limit : Seen.Limits)
    if (llvm::none_of(All.Limits, [&](const view::Unknown &Earlier) {
          return Earlier.Why == Limit.Message;
        }))
      All.Limits.push_back({"what the rest of the run does", Limit.Message,
                            Limit.In->Source->Loc.At});
  if (GaveUp.valid())
    All.Limits.push_back(
        {"all the call paths and repeats of transfers in loops",
         "running each call anew was taking too long", GaveUp});
  return All;
}

bool Surveyor::mayReplay(const link::Procedure &Code) {
  if (llvm::any_of(Stops.in(Code), [](const Stations::Station *Stop) {
        return !Stop->Seen.More;
      }))
    return false;
  // A kernel's accesses are replayed with its calls.
  if (!Log->isLogging() || M->In.InKernel)
    return true;
  if (EarlierWork + Log->work() <= MostLoggedWork)
    return false;
  Log->writeAll();
  if (!GaveUp.valid())
    GaveUp = M->At->Op->Loc.At;
  return true;
}

void Surveyor::reach() {
  for (Stations::Station *Stop : Stops.at(*M->At)) {
    if (Stop->Seen.More)
      continue;
    M->restrictReplay();
    if (++Stop->Visits > VisitsPerWay * Asked.MostWays)
      Stop->Seen.More = true;
    else
      addWay(Stop->Seen);
  }
}

void Surveyor::addWay(view::Line &Seen) {
  const Aside Looking(*M);
  view::Way Made = snapshot(*M, *Names, Asked.MostMappings);
  std::vector<view::Turn> Turns;
  for (const LoopLog::Loop &Around : Log->loops())
    if (Around.Turns > 1 ||
        (Around.Turns == 1 && !Around.Symbolic && Around.LastTurn != Zero))
      Turns.push_back(
          {Around.Head->Op->Loc.At, Around.Symbolic ? 0 : Around.Turns});
  for (view::Way &Known : Seen.Ways) {
    Made.Turns = Known.Turns;
    if (Made != Known)
      continue;
    llvm::erase_if(Known.Turns, [&](const view::Turn &Own) {
      return !llvm::is_contained(Turns, Own);
    });
    return;
  }
  Made.Turns = std::move(Turns);
  if (Seen.Ways.size() < Asked.MostWays)
    Seen.Ways.push_back(std::move(Made));
  else
    Seen.More = true;
}

bool Surveyor::isWanted() const {
  return Asked.Transfers || Stops.covers(M->At->Op->Loc.At);
}

Surveyor::Item Surveyor::itemOf(const Section &Data, bool IsRow) {
  const DataItem &Own = *Data.Item;
  const auto [Known, IsNew] = Spellings.try_emplace(&Own);
  if (IsNew)
    Known->second = spellItem(*M->At, Own);
  return {Known->second, subjectOf(*M->At, Own),     Data.Number, Own.Implicit,
          IsRow,         !IsRow && !Own.Rows.empty()};
}

void Surveyor::enter(const Section &Data, Term Stream, bool IsRow) {
  if (!isWanted() || movesNothing(Data.Item->Clause))
    return;
  Effects All;
  {
    const Aside Looking(*M);
    All = effectsOfEntry(*M, Data, Data.Item->Clause);
  }
  note(itemOf(Data, IsRow), All, Stream);
}

void Surveyor::exit(const Section &Data, Lifetime Holds, Term Stream,
                    bool Finalize, bool IsRow) {
  if (!isWanted() || movesNothing(Data.Item->Clause))
    return;
  Effects All;
  {
    const Aside Looking(*M);
    All = effectsOfExit(*M, Data, Holds, Finalize);
  }
  note(itemOf(Data, IsRow), All, Stream);
}

std::vector<Surveyor::ImplicitData>
Surveyor::implicitData(const Kernel &Code, llvm::ArrayRef<Section> Named) {
  Terms &T = M->T;
  llvm::SmallDenseSet<Term, 8> Listed(Code.Private.begin(), Code.Private.end());
  for (const Section &Data : Named)
    for (const Term Leaf : leavesOf(T, Data.Address))
      Listed.insert(T.root(Leaf));
  std::vector<ImplicitData> All;
  for (const KernelAccess &Access : Code.Accesses) {
    const auto *Op = Access.At->Op->as<op::Access>();
    if (!Op || Access.Unseen || Access.SetsPointer)
      continue;
    for (const Term Leaf :
         leavesOf(T, ordinarily(T, given(T, Access.Address, M->known())))) {
      const Term Root = T.root(Leaf);
      const Object *Known = M->objectAt(Leaf);
      // OpenACC 3.3, 2.6.2: a scalar is passed by value.
      if (!isUsable(T, Leaf) || Listed.contains(Root) || isOfKernel(*M, Leaf) ||
          kindOf(*M, Leaf) == MemoryKind::Device ||
          reachOf(*M, Leaf) == DeviceReach::DevicePointer ||
          (Known && Known->Declared && !Known->Declared->Aggregate))
        continue;
      const Extent Used = sweptBy(T, flattened(T, Leaf), Access.Bytes);
      auto Own = llvm::find_if(
          All, [&](const ImplicitData &Other) { return Other.Root == Root; });
      if (Own == All.end()) {
        const ExprTable &Exprs = Access.At->In->exprs();
        const ExprId Pointer = Exprs.lastPointer(Op->Address);
        std::string Name =
            spell(*Access.At->In,
                  Pointer == NoExpr ? Exprs.root(Op->Address) : Pointer);
        if (Name.empty() || Access.At->In != M->At->In || Access.Derived)
          if (std::string Outer = Names->array(Root); !Outer.empty())
            Name = std::move(Outer);
        Own = All.insert(Own, {Root, Name.empty() ? "data" : Name, Used,
                               llvm::is_contained(Code.Copied, Root)});
      }
      if (Own->Aggregate && Known && Known->Declared &&
          Known->Declared->Bytes != 0)
        Own->Where = sectionOf(Root, T.constant(Known->Declared->Bytes));
      else if (Own->Aggregate || Own->Where != Used || Used.Bytes != Used.Reach)
        Own->Where = restOf(T, Own->Aggregate ? Root : baseOf(T, Used.Address));
      Own->Writes |= Access.Writes;
      Own->Indirect |= Access.Pointer != NoTerm;
    }
  }
  return All;
}

/// OpenACC 3.3, 2.6.2: an aggregate in no clause is treated as in `copy`. NVHPC
/// does the same for what a pointer leads to, and copies back only what the
/// kernel writes.
void Surveyor::launch(const Kernel &Code, llvm::ArrayRef<Section> Named,
                      Term Stream) {
  if (!isWanted())
    return;
  Terms &T = M->T;
  std::vector<std::pair<Item, Effects>> Implied;
  {
    const Aside Looking(*M);
    Names->look(Namer::Depth::Function);
    const bool ByGcc = isBuiltByGcc(M->build());
    for (const ImplicitData &Data : implicitData(Code, Named)) {
      ClauseKind Clause =
          Data.Writes || ByGcc ? ClauseKind::Copy : ClauseKind::CopyIn;
      // No compiler maps what a member points to, once its record is there.
      if ((ByGcc && !Data.Aggregate) || Data.Indirect)
        Clause = ClauseKind::Present;
      const bool Bounded = !T[Data.Where.Bytes].is(Builtin::Unbounded);
      Effects All =
          effectsOfEntry(*M,
                         {.Address = Data.Where.Address,
                          .Bytes = Bounded ? Data.Where.Bytes : NoTerm},
                         Clause);
      // The rows and members that a clause has brought along need no word.
      if (Data.Indirect && llvm::none_of(All, [](const Effect &Own) {
            return Own.Does.FindsAbsent && !Own.Does.Doubt;
          }))
        continue;
      const llvm::StringRef Path = Data.Name;
      Implied.emplace_back(
          Item{.Spelt = {spellClause(Clause), Data.Name},
               .Subject = Path.substr(Path.find_last_of(".>") + 1).str(),
               .Implicit = true},
          std::move(All));
    }
  }
  for (const auto &[Own, All] : Implied)
    note(Own, All, Stream);
  for (const KernelAccess &Access : Code.Accesses)
    if (Access.Writes || Access.Unseen || Access.SetsPointer)
      Log->write(Access.Address);
  for (const Section &Data : Named)
    if (Data.Item->Clause == ClauseKind::Reduction)
      Log->write(Data.Address);
  for (auto &[Own, All] : Implied) {
    if (Own.Spelt.Kind != spellClause(ClauseKind::Copy))
      continue;
    for (Effect &Ending : All)
      Ending.Does.CopiesOut = std::exchange(Ending.Does.CopiesIn, false);
    note(Own, All, Stream);
  }
}

void Surveyor::note(const Item &Own, const Effects &All, Term Stream) {
  const Position &At = M->At->Op->Loc.At;
  if (Stops.covers(At) && !All.empty()) {
    view::Clause &Known =
        Clauses
            .try_emplace({At, Own.Implicit, Own.Number, Own.Spelt.Data},
                         view::Clause{At, Own.Spelt.Kind, Own.Subject,
                                      Own.Spelt.Data, Own.Number, Own.Implicit})
            .first->second;
    for (const Effect &One : All)
      include(Known, One.Does);
  }
  if (!Asked.Transfers || Own.IsTable)
    return;
  if (++Visits[M->At] < MostTransferVisits)
    M->restrictReplay();
  const Aside Looking(*M);
  for (const auto &[Where, Does] : All) {
    const bool Skips = Does.FindsPresent || Does.FindsAbsent || Does.Shared;
    if (!Does.CopiesIn && !Does.CopiesOut) {
      if (Skips)
        Transfers.skip(M->pathOf(M->here()), Own.Spelt.Data);
      continue;
    }
    Names->look(Namer::Depth::None);
    std::string Size = Names->bytes(Where.Bytes, Own.Spelt.Stride);
    if (!Own.IsRow)
      Size = simpler(Size, Own.Spelt.Bytes);
    const size_t Id =
        addTransfer({.Kind = Own.Spelt.Kind,
                     .Data = Own.Spelt.Data,
                     .Implicit = Own.Implicit,
                     .Goes = Does.CopiesIn ? view::Direction::ToDevice
                                           : view::Direction::ToHost,
                     .Sizes = {Size},
                     .OfRows = Own.IsRow,
                     .Sometimes = Skips && !Does.Doubt,
                     .Doubt = Does.Doubt},
                    Where.Bytes, Stream);
    // Each kernel needs its own private copy, and its reduction's first value.
    if (Own.Spelt.Kind != spellClause(ClauseKind::FirstPrivate) &&
        Own.Spelt.Kind != spellClause(ClauseKind::Reduction))
      Log->move({Id, Where, NoTerm, !Skips && All.size() == 1});
  }
}

void Surveyor::copy(const Buffer &From, Term Source, const Buffer &To,
                    Term Target, Term Bytes, Term Stream) {
  if (!Asked.Transfers)
    return;
  if (++Visits[M->At] < MostTransferVisits)
    M->restrictReplay();
  const Aside Looking(*M);
  Terms &T = M->T;
  std::optional<bool> FromDevice = isOnDevice(*M, From, Source);
  std::optional<bool> ToDevice = isOnDevice(*M, To, Target);
  if (const std::optional<int64_t> Kind = statedKind(*M->At)) {
    FromDevice = FromDevice.value_or(*Kind >= 2);
    ToDevice = ToDevice.value_or(*Kind % 2 == 1);
  }
  if (FromDevice == false && ToDevice == false)
    return Log->write(Target);
  const link::Procedure &Code = *M->At->In;
  const auto Named = [&](const Buffer &Data) {
    const std::string Text = spellArray(Code, Data.Address);
    return Text.empty() ? "..." : Text;
  };
  Names->look(Namer::Depth::None);
  std::string Size = Names->bytes(Bytes, strideOf(Code.exprs(), To.Bytes));
  view::Transfer Made{.Kind = M->At->Op->What.str(),
                      .Data = Named(To) + ", " + Named(From),
                      .Sizes = {simpler(Size, spell(Code, To.Bytes))}};
  if (!FromDevice || !ToDevice)
    Made.Doubt = {"which way it goes",
                  "where its pointers lead could not be followed"};
  else if (*FromDevice && *ToDevice)
    Made.Goes = view::Direction::OnDevice;
  else
    Made.Goes = *ToDevice ? view::Direction::ToDevice : view::Direction::ToHost;
  const size_t Id = addTransfer(std::move(Made), Bytes, Stream);
  Source = ordinarily(T, Source);
  Target = ordinarily(T, Target);
  if (T.kind(Source) == TermKind::Choice ||
      T.kind(Target) == TermKind::Choice || Bytes == NoTerm)
    return Log->write(Target);
  Log->move({Id, sectionOf(hostAddress(T, Source), single(T, Bytes)),
             hostAddress(T, Target), /*Certain=*/true});
}

size_t Surveyor::addTransfer(view::Transfer Made, Term Bytes, Term Stream) {
  Terms &T = M->T;
  Made.At = M->At->Op->Loc.At;
  Made.Function = M->At->In->Source->Spelling.str();
  Made.Calls = callsHere(*M);
  if (Stream != NoTerm)
    Made.Queue = Names->queue(Stream);
  for (const LoopLog::Loop &Around : Log->loops())
    if (Around.LastTurn != Zero)
      Made.Loops.push_back(
          {Around.Head->Op->Loc.At,
           Around.LastTurn == NoTerm
               ? ""
               : Names->number(compute(T, Opcode::Add, Around.LastTurn, One))});
  return Transfers.add(M->pathOf(M->here()), std::move(Made),
                       T[Bytes].has(HasTurn));
}

Surveyor::LoopScope::LoopScope(Surveyor *Watch, Term LastTurn, uint16_t Does)
    : Watch(Watch) {
  if (Watch)
    Watch->Log->beginLoop(
        LastTurn,
        Watch->Asked.Transfers && !Watch->M->In.InKernel &&
            (Does & (link::UsesRuntime | link::CallsIndirectly)) != 0);
}

Surveyor::LoopScope::~LoopScope() {
  if (!Watch)
    return;
  const Position Head = Watch->Log->loops().back().Head->Op->Loc.At;
  Watch->Log->endLoop([&](size_t Id, bool Unchanged) {
    Watch->Transfers.judge(Id, Head, Unchanged);
  });
}

} // namespace accthreadlint::engine
