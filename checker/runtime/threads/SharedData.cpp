// Compares what threads that run at once do to the same data.
#include "checker/domain/Substitution.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/async/Batches.h"
#include "checker/runtime/data/Claims.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/threads/Devices.h"
#include "checker/runtime/threads/Events.h"
#include "checker/runtime/threads/Order.h"
#include "checker/runtime/threads/Races.h"

namespace accthreadlint::runtime {

namespace {

using Kind = ThreadEvent::Kind;
using Events = std::vector<const ThreadEvent *>;

/// With more pairs of events on one object, the rest are left undecided.
constexpr size_t MostPairs = 200'000;

bool isTransfer(const ThreadEvent &Event) {
  return !Event.OnCopy && Event.By != Actor::Host;
}
bool isDownload(const ThreadEvent &Event) {
  return isTransfer(Event) && Event.Type == Kind::Write;
}
bool isUpload(const ThreadEvent &Event) {
  return isTransfer(Event) && Event.Type == Kind::Read;
}
bool computes(const ThreadEvent &Event) {
  return Event.OnCopy && (Event.By == Actor::Kernel || Event.By == Actor::Cuda);
}

/// \p Data for the first threads of many: the next in a ring, `(g + 1) % n`, is
/// then `g + 1`.
Extent amongMany(Terms &T, Extent Data) {
  const auto Rule = [&](Term Part) {
    const Node &N = T[Part];
    return N.is(Builtin::Operator) &&
                   N.Number == static_cast<int64_t>(Opcode::Remainder) &&
                   T.number(N[0]) > 0 && !T.number(N[1])
               ? N[0]
               : NoTerm;
  };
  Data.Address = Substitution(T, Rule)(atFirstTurn(T, Data.Address));
  return Data;
}

class DataComparison {
public:
  DataComparison(Machine &M, const ThreadOrder &Order)
      : M(M), T(M.T), Order(Order) {
    llvm::DenseSet<Term> Seen;
    llvm::DenseMap<Term, Term> LastSignal;
    llvm::DenseMap<Term, Events> Queued;
    for (const ThreadEvent &Event : M.Log->Events) {
      const ThreadPlace &Place = Event.Place;
      if (Event.Type == Kind::Signal || Event.Type == Kind::Await)
        LastSignal[Place.Thread] = T.constant(static_cast<int64_t>(Event.Time));
      if (Event.Type == Kind::Barrier)
        carryOver(Queued[Place.Thread], Event);
      if (Event.Type > Kind::Unmap)
        continue;
      if (isTransfer(Event) && Event.Value != NoTerm)
        Queued[Place.Thread].push_back(&Event);
      const int64_t Form = static_cast<int64_t>(Event.Type) |
                           (static_cast<int64_t>(Event.By) << 4) |
                           (Event.OnCopy << 8) | (Event.Vague << 9) |
                           (Event.Changes << 10);
      const Term Essence =
          M.record(RecordKind::Pair,
                   {Event.Where.Address, Event.Where.Bytes, Event.Where.Reach,
                    Event.Device, Event.Guard, Place.Thread, Place.Team,
                    Place.Phase, Place.TeamPhase, Place.Running, Place.Locks,
                    LastSignal.lookup(Place.Thread)},
                   Form);
      if (Seen.insert(Essence).second)
        ByObject[keyOf(Event)].push_back(&Event);
    }
  }

  void run() {
    for (const Events &All : llvm::make_second_range(ByObject))
      compare(All);
    for (auto &[Use, Fault] : M.Log->Absent)
      if (staysAbsent(Use))
        M.Seen.Absent.push_back(std::move(Fault));
      else if (!Reported.contains(keyOf(Use)))
        doubt(Use, "whether another thread has mapped this data");
    for (auto &[Read, Fault] : M.Log->Wrong)
      if (staysWrong(Read))
        M.Seen.Wrong.push_back(std::move(Fault));
      else if (!Reported.contains(keyOf(Read)))
        doubt(Read, "whether another thread has made this data current");
  }

private:
  Term keyOf(const ThreadEvent &Event) {
    return shapeOf(T, T.root(Event.Where.Address));
  }

  void doubt(const ThreadEvent &Event, const char *What) {
    M.Seen.Doubts.try_emplace(&M.stepOf(Event.Trace), What);
  }

  /// A transfer that its thread has not waited for goes on after \p Barrier.
  void carryOver(Events &Queued, const ThreadEvent &Barrier) {
    const GuardedList Open = membersOf(T, Barrier.Value);
    llvm::erase_if(Queued, [&](const ThreadEvent *Work) {
      const Batch Own = Batch::of(T, Work->Value);
      return llvm::none_of(Open, [&](Guarded Member) {
        const Batch Other = Batch::of(T, Member.Value);
        if (Other.Stream != Own.Stream || Other.Generation != Own.Generation)
          return false;
        // As `judge` has it, a wait that one free condition can skip is none.
        const Term Left =
            given(T, Member.Guard, both(T, Work->Guard, Barrier.Guard));
        return Left == True ||
               (T[Left].Tests == 1 && Work->Guard == Barrier.Guard &&
                !T[Left].has(HasTurn | HasLost | HasUnlikely | HasElected));
      });
    });
    for (const ThreadEvent *Work : Queued) {
      ThreadEvent &Later = Carried.emplace_back(*Work);
      Later.Place = Barrier.Place;
      Later.Queued = true;
      ByObject[keyOf(Later)].push_back(&Later);
    }
    // One barrier shows the fault.
    Queued.clear();
  }

  Likeness devicesOf(const ThreadEvent &A, const ThreadEvent &B) {
    if (M.stepOf(A.Trace).In->unit().BuiltBy.Devices == 1)
      return Likeness::Same;
    // That a thread has chosen no device is a fault of its own.
    if ((T[A.Device].is(Builtin::ThreadDevice) ||
         T[B.Device].is(Builtin::ThreadDevice)) &&
        M.Log->Spreads)
      return Likeness::Unknown;
    return compareDevices(T, A.Device, B.Device);
  }

  bool areApart(const ThreadEvent &A, const ThreadEvent &B) {
    const Term First = atFirstTurn(T, T.root(A.Where.Address));
    const Term Second = atFirstTurn(T, T.root(B.Where.Address));
    if (First == Second)
      return areDisjoint(T, A.Where, B.Where);
    // Two members of a family, or two rows of a table.
    const auto Place = [&](Term Root) {
      return T.kind(Root) == TermKind::Member ? T[Root][1]
                                              : offsetOf(T, T[Root][0]);
    };
    return T.kind(First) == T.kind(Second) &&
           isEqual(T, Place(First), Place(Second)) == False;
  }

  /// Whether the thread of \p Event does something to its object that \p Wanted
  /// accepts.
  bool alsoDoes(const ThreadEvent &Event,
                llvm::function_ref<bool(const ThreadEvent &)> Wanted) {
    return llvm::any_of(ByObject[keyOf(Event)], [&](const ThreadEvent *Other) {
      return Other->Place.Thread == Event.Place.Thread && Wanted(*Other);
    });
  }

  bool holdsItself(const ThreadEvent &Event) {
    return alsoDoes(Event, [&](const ThreadEvent &Other) {
      return Other.Type == Kind::Map &&
             devicesOf(Other, Event) != Likeness::Different &&
             !areApart(Other, Event);
    });
  }

  /// A download changes nothing unless a device has, and an upload matters
  /// only for the part that the device then reads.
  bool matters(const ThreadEvent &Transfer, const ThreadEvent &Other) {
    if (isDownload(Transfer))
      return Transfer.By == Actor::Cuda || Transfer.Changes ||
             llvm::any_of(llvm::make_first_range(M.Log->Wrong),
                          [&](const ThreadEvent &Read) {
                            return !Read.OnCopy &&
                                   keyOf(Read) == keyOf(Transfer);
                          }) ||
             llvm::any_of(
                 ByObject[keyOf(Transfer)], [](const ThreadEvent *Event) {
                   return computes(*Event) && Event->Type == Kind::Write;
                 });
    if (!isUpload(Transfer) || Transfer.By == Actor::Cuda)
      return true;
    for (const ThreadEvent *Next : ByObject[keyOf(Transfer)]) {
      if (Next->Place.Thread != Transfer.Place.Thread || !Next->OnCopy ||
          Next->Trace == Transfer.Trace || Next->Time < Transfer.Time ||
          areApart(*Next, Other))
        continue;
      if (Next->Type == Kind::Read)
        return true;
      if ((Next->Type == Kind::Unmap && Next->Changes) ||
          (Next->Type == Kind::Write && !computes(*Next) &&
           placeOf(T, Other.Where, Next->Where) == Placement::Inside))
        return false;
    }
    return placeOf(T, Transfer.Where, Other.Where) == Placement::Inside;
  }

  /// Whether \p Change may spoil \p Use, if nothing orders them.
  bool spoils(const ThreadEvent &Change, const ThreadEvent &Use) {
    if (Use.Type == Kind::Need)
      return Change.Changes && devicesOf(Change, Use) == Likeness::Same &&
             overlaps(T, Change.Where, Use.Where) && !holdsItself(Use);
    if (Change.Type != Kind::Write || Use.Type > Kind::Write ||
        Change.OnCopy != Use.OnCopy || Change.Vague || Use.Vague ||
        (Change.By == Actor::Host && Use.By == Actor::Host))
      return false;
    const Likeness Devices = devicesOf(Change, Use);
    if (Change.OnCopy &&
        (Devices != Likeness::Same || (!computes(Change) && !computes(Use))))
      return false;
    // Two transfers of one device move the same values.
    if ((isTransfer(Change) && isTransfer(Use) &&
         Devices != Likeness::Different) ||
        !overlaps(T, amongMany(T, Change.Where), amongMany(T, Use.Where)))
      return false;
    // Whichever thread maps the data first uploads it for the others.
    if (Change.OnCopy && !computes(Change) &&
        !M.stepOf(Change.Trace).Op->is<op::Update, op::Transfer>() &&
        holdsItself(Use))
      return false;
    // An upload that each thread makes for itself moves the same values.
    if (Change.OnCopy && !computes(Change) && Use.Type == Kind::Read &&
        alsoDoes(Use, isUpload))
      return false;
    return matters(Change, Use) && matters(Use, Change);
  }

  Term knownAtStart(const ThreadEvent &Event) {
    const Term Start = M.Log->Threads.lookup(Event.Place.Thread).Start;
    return ordinarily(T, atFirstTurn(T, M.knownAt(Start)));
  }

  /// Whether the two can be done in one run. If each has a condition of its
  /// own, one thread's may well rule the other's out.
  std::optional<bool> canBothRun(const ThreadEvent &A, const ThreadEvent &B) {
    const Term First = ordinarily(T, atFirstTurn(T, A.Guard));
    const Term Second = ordinarily(T, atFirstTurn(T, B.Guard));
    if (!isSatisfiable(T, both(T, First, Second)))
      return false;
    // What only a tiny share of the work allows, the first thread alone does. A
    // cap on the sizes that held before the threads began is no such thing.
    const Term Since = given(T, both(T, First, Second),
                             both(T, knownAtStart(A), knownAtStart(B)));
    if (rulerOf(M, A.Where.Address).whenLarge(Since) == False)
      return std::nullopt;
    const auto HasOwn = [&](Term Guard, Term Other) {
      const auto Shared = unknownsOf(T, Other);
      return llvm::any_of(unknownsOf(T, Guard), [&](Term Unknown) {
        return !T[Unknown].is(SymbolKind::Elected) &&
               !llvm::is_contained(Shared, Unknown);
      });
    };
    return HasOwn(First, Second) && HasOwn(Second, First) ? std::nullopt
                                                          : std::optional(true);
  }

  ThreadAccess accessOf(const ThreadEvent &Event) {
    using enum ThreadAccess::Kind;
    const bool Writes = Event.Type == Kind::Write;
    ThreadAccess::Kind Type = Writes ? HostWrite : HostRead;
    if (Event.Type > Kind::Write)
      Type = Event.Type == Kind::Need  ? Need
             : Event.Type == Kind::Map ? Map
                                       : Unmap;
    else if (computes(Event))
      Type = Writes ? DeviceWrite : DeviceRead;
    else if (Event.By != Actor::Host)
      Type = Writes == Event.OnCopy ? Upload : Download;
    return {Type, M.pathOf(Event.Trace), Event.Source,
            Event.OfItem ? M.itemOf(Event.Trace) : nullptr};
  }

  void observe(const ThreadEvent &Change, const ThreadEvent &Use) {
    std::string Subject = subjectOf(M, Use);
    if (Subject.empty())
      Subject = subjectOf(M, Change);
    Reported.insert(keyOf(Use));
    if (!Change.Queued && !Use.Queued) {
      const bool WithStarter =
          (Use.Place.Team == False || Use.Place.Team != Change.Place.Team) &&
          (Order.hasStarted(Use, Change) || Order.hasStarted(Change, Use));
      // One missing join is one fault.
      const Term Started =
          (Order.hasStarted(Use, Change) ? Change : Use).Place.Thread;
      if (!WithStarter ||
          Unjoined.insert(&M.stepOf(M.Log->Threads[Started].Start)).second)
        M.Seen.ThreadConflicts.push_back(
            {accessOf(Use), accessOf(Change), Subject, WithStarter});
      return;
    }
    const ThreadEvent &Work = Change.Queued ? Change : Use;
    const Node &Stream = T[Batch::of(T, Work.Value).Stream];
    M.Seen.Unordered.push_back(
        {.Work = M.pathOf(Work.Trace),
         .Use = M.pathOf((Change.Queued ? Use : Change).Trace),
         .Subject = Subject,
         .Queue = Stream.is(Builtin::QueueStream) ? T.number(Stream[0])
                                                  : std::nullopt,
         .OfOtherThread = true});
  }

  /// One object has one finding: the first use that a race may spoil.
  void compare(const Events &All) {
    // Events that agree in these may run beside the same others.
    const auto GroupOf = [](const ThreadEvent *Event) {
      return std::tuple(Event->Place.Thread, Event->Place.Team,
                        Event->Place.Running,
                        Event->OnCopy ? Event->Device : NoTerm);
    };
    using Group = std::tuple<Term, Term, Term, Term>;
    llvm::MapVector<Group, Events> Changes;
    for (const ThreadEvent *Event : All)
      if (Event->Type == Kind::Write || Event->Changes)
        Changes[GroupOf(Event)].push_back(Event);
    std::vector<Term> Circles;
    for (const Events &Own : llvm::make_second_range(Changes))
      Circles.push_back(Order.circleOf(*Own.front()));
    size_t Pairs = 0;
    llvm::DenseMap<Group, Events> Beside;
    const auto RivalsOf = [&](const ThreadEvent *Use) -> const Events & {
      const auto [Entry, IsNew] = Beside.try_emplace(GroupOf(Use));
      if (!IsNew)
        return Entry->second;
      const Term Circle = Order.circleOf(*Use);
      for (const auto &[Own, Other] :
           llvm::zip(llvm::make_second_range(Changes), Circles)) {
        if (Circle != Other && Circle != NoTerm && Other != NoTerm)
          continue;
        ++Pairs;
        if (const ThreadEvent &First = *Own.front();
            Use->OnCopy == First.OnCopy && Order.coexist(First, *Use) &&
            (!Use->OnCopy || devicesOf(*Use, First) == Likeness::Same))
          llvm::append_range(Entry->second, Own);
      }
      return Entry->second;
    };
    const ThreadEvent *Unsure = nullptr;
    for (const Kind Type : {Kind::Need, Kind::Read, Kind::Write})
      for (const ThreadEvent *Use : All) {
        if (Use->Type != Type)
          continue;
        const Events &Rivals = RivalsOf(Use);
        Pairs += Rivals.size();
        if (Pairs > MostPairs)
          return doubt(*Use, "whether threads race on this data");
        for (const ThreadEvent *Change : Rivals) {
          if (!spoils(*Change, *Use) || !Order.race(*Change, *Use))
            continue;
          const std::optional<bool> Both = canBothRun(*Change, *Use);
          if (Both == true && Order.areAccounted(*Change, *Use))
            return observe(*Change, *Use);
          Unsure = Both != false && !Unsure ? Use : Unsure;
        }
      }
    if (Unsure)
      doubt(*Unsure, "whether threads race on this data");
  }

  bool staysAbsent(const ThreadEvent &Use) {
    return !Order.hasUnseenNeighbour(Use) &&
           llvm::none_of(ByObject[keyOf(Use)], [&](const ThreadEvent *Other) {
             return (Other->Type == Kind::Map || Other->Type == Kind::Unmap) &&
                    Order.coexist(*Other, Use) &&
                    devicesOf(*Other, Use) != Likeness::Different &&
                    !areApart(*Other, Use);
           });
  }

  /// \p Read has Changes set if another thread has made the copy wrong.
  bool staysWrong(const ThreadEvent &Read) {
    bool Caused = !Read.Changes;
    for (const ThreadEvent *Other : ByObject[keyOf(Read)]) {
      if (Other->Type == Kind::Read || Other->Type == Kind::Need ||
          !Order.coexist(*Other, Read) || areApart(*Other, Read))
        continue;
      if (Other->OnCopy != Read.OnCopy)
        Caused |= Other->Type == Kind::Write && Order.precedes(*Other, Read) &&
                  canBothRun(*Other, Read) == true;
      else if (!Read.OnCopy || devicesOf(*Other, Read) != Likeness::Different)
        return false;
    }
    return Caused && !Order.hasUnseenNeighbour(Read);
  }

  Machine &M;
  Terms &T;
  const ThreadOrder &Order;
  /// By the shape of the object.
  llvm::MapVector<Term, Events> ByObject;
  std::deque<ThreadEvent> Carried;
  llvm::DenseSet<Term> Reported;
  /// The starts of the threads that race with their starters.
  llvm::DenseSet<const Step *> Unjoined;
};

} // namespace

void compareData(Machine &M, const ThreadOrder &Order) {
  DataComparison(M, Order).run();
}

} // namespace accthreadlint::runtime
