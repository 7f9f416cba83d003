// Evaluates the operands of data directives, kernels and transfers, and hands
// them to the runtime.
#include "checker/api/Routine.h"
#include "checker/domain/Polynomial.h"
#include "checker/engine/Executor.h"
#include "checker/engine/survey/Surveyor.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/async/Queues.h"
#include "checker/runtime/data/Bounds.h"
#include "checker/runtime/data/Shutdown.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Contents.h"
#include "checker/runtime/memory/Lifetimes.h"
#include "checker/runtime/memory/Pointers.h"
#include "checker/runtime/threads/Ownership.h"
#include "checker/runtime/threads/Threads.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::engine {

Term Executor::queue(ExprId Number) {
  return Number == NoExpr ? NoTerm : streamOfQueue(M, value(Number));
}

llvm::SmallVector<Section, 8>
Executor::sections(llvm::ArrayRef<DataItem> Items) {
  llvm::SmallVector<Section, 8> All;
  for (const auto &[Place, Item] : llvm::enumerate(Items))
    if (Item.Shape != DataItem::Form::Value)
      All.push_back({&Item, static_cast<uint16_t>(Place), value(Item.Address),
                     Item.Bytes == UnknownExpr ? NoTerm : optional(Item.Bytes),
                     optional(Item.Holder)});
  // OpenACC 3.3, 2.7: data in several clauses has all their transfers. So the
  // one that copies in is the first to enter.
  for (Section &First : All)
    for (Section &Second : llvm::drop_begin(All, &First - All.data() + 1))
      if (First.Address == Second.Address && copiesIn(Second.Item->Clause) &&
          !copiesIn(First.Item->Clause))
        std::swap(First, Second);
  // NVHPC takes a bare pointer to a record for that record.
  for (Section &Data : All)
    if (const Object *Known = M.objectAt(Data.Address);
        Known && Data.Item->Pointee > UnknownExpr && !isBuiltByGcc(M.build()) &&
        (Known->Declared ? Known->Declared->Bytes == 0 &&
                               T.root(Data.Address) == Data.Address
                         : Known->Bytes == value(Data.Item->Pointee)))
      Data.Bytes = value(Data.Item->Pointee);
  // The end of a region repeats the sections of its start.
  if (const auto *Exit = M.At->Op->as<op::ExitData>();
      Exit && (Exit->Holds != Lifetime::Dynamic))
    return All;
  const auto Number = [&](ExprId Id) {
    return Id <= UnknownExpr ? NoTerm : single(T, value(Id));
  };
  for (const DataItem &Item : Items)
    for (const Dimension &Part : Item.Dimensions)
      if (Part.Count > UnknownExpr && Part.First != UnknownExpr &&
          (Part.Length > UnknownExpr || M.In.InLoop) &&
          Item.Clause != ClauseKind::Delete)
        checkDimension(M, Item,
                       Part.First == NoExpr ? Zero : Number(Part.First),
                       Number(Part.Count), Number(Part.Length));
  return All;
}

/// OpenACC 3.3, 2.7.1: each pointer in \p Table leads to a row. They are
/// visited as a loop would: the first, and one that stands for the others.
void Executor::forEachRow(const Section &Table, size_t Dimension,
                          llvm::function_ref<void(const Section &)> Visit) {
  if (Dimension >= Table.Item->Rows.size())
    return;
  const RowSection &Row = Table.Item->Rows[Dimension];
  const Term Stride = single(T, value(Row.Stride));
  const Term Offset = single(T, value(Row.Offset));
  const Term Bytes = Row.Bytes == UnknownExpr ? NoTerm : value(Row.Bytes);
  const auto At = [&](Term Number) {
    const auto Moved = [&](Term Address, Term By) {
      return mapLeaves(T, Address,
                       [&](Term Leaf) { return offsetBy(T, Leaf, By); });
    };
    Section Inner = Table;
    Inner.Holder = Moved(Table.Address, multiply(T, Number, Stride));
    Inner.Address = Moved(load(M, Inner.Holder), Offset);
    Inner.Bytes = Bytes;
    if (Watch)
      surveyRow(Table, Inner, Row);
    Visit(Inner);
    forEachRow(Inner, Dimension + 1, Visit);
  };
  const Term Last =
      Table.Bytes == NoTerm
          ? NoTerm
          : subtract(T, divide(T, single(T, Table.Bytes), Stride), One);
  const int64_t Known =
      Last == NoTerm ? INT64_MAX : T.number(Last).value_or(INT64_MAX);
  // As few rows as a loop would unroll.
  if (Known < MostUnrolled) {
    for (int64_t Number = 0; Number <= Known; ++Number)
      At(T.constant(Number));
    return;
  }
  At(Zero);
  const Cells Before = M.S.Memory;
  const Term Number = T.symbol(SymbolKind::Turn, One, Last);
  const FinishedLoop Rows{Number, T.next(), Number};
  At(Number);
  closeLoop(Before, Rows);
}

void Executor::enter(llvm::ArrayRef<Section> All, Lifetime Holds, Term Stream) {
  for (const Section &Data : All) {
    if (Watch)
      Watch->enter(Data, Stream);
    enterData(M, Data, Holds, Stream);
    forEachRow(Data, 0, [&](const Section &Row) {
      if (Watch)
        Watch->enter(Row, Stream, /*IsRow=*/true);
      enterData(M, Row, Holds, Stream);
      attach(M, Row);
    });
  }
  for (const Section &Data : All)
    attach(M, Data);
}

void Executor::leave(llvm::ArrayRef<Section> All, Lifetime Holds, Term Stream,
                     bool Finalize) {
  for (const bool Copies : {false, true})
    for (const Section &Data : All) {
      // What copies back goes last among the clauses that name the same data.
      const bool Waits =
          copiesOut(Data.Item->Clause) &&
          llvm::any_of(All, [&](const Section &Other) {
            return &Other != &Data && Other.Address == Data.Address;
          });
      if (Waits != Copies)
        continue;
      forEachRow(Data, 0, [&](const Section &Row) {
        if (Watch)
          Watch->exit(Row, Holds, Stream, Finalize, /*IsRow=*/true);
        exitData(M, Row, Holds, Stream, Finalize);
      });
      if (Watch)
        Watch->exit(Data, Holds, Stream, Finalize);
      exitData(M, Data, Holds, Stream, Finalize);
    }
}

void Executor::run(const op::EnterData &Op) {
  const auto All = sections(Op.Items);
  forEachStream(M, queue(Op.Queue), [&](Term Stream) {
    const auto Table = llvm::find_if(Op.Items, [](const DataItem &Item) {
      return llvm::any_of(Item.Rows, std::mem_fn(&RowSection::Pointers));
    });
    if (M.In.InTeam && Stream == NoTerm && Op.Holds == Lifetime::Dynamic &&
        Table != Op.Items.end() && RowsSeen.insert(M.At).second)
      M.Seen.RowsInTeams.push_back(
          {fromStart(M, M.Log->TeamStart, M.here()), &*Table});
    enter(All, Op.Holds, Stream);
  });
}

void Executor::run(const op::ExitData &Op) {
  const auto All = sections(Op.Items);
  forEachStream(M, queue(Op.Queue), [&](Term Stream) {
    leave(All, Op.Holds, Stream, Op.Finalize);
  });
}

void Executor::run(const op::Update &Op) {
  const auto All = sections(Op.Items);
  forEachStream(M, queue(Op.Queue), [&](Term Stream) {
    for (const Section &Data : All) {
      // The pointers of a table stay as they are on both sides.
      const auto Update = [&](const Section &Part) {
        if (Watch)
          Watch->enter(Part, Stream, /*IsRow=*/&Part != &Data);
        update(M, Part, Stream);
      };
      if (Data.Item->Rows.empty())
        Update(Data);
      forEachRow(Data, 0, Update);
    }
  });
}

/// Whether the loops around an access at \p Address, which is \p Value now, may
/// move it by a subscript that they do not count.
bool Executor::wanders(ExprId Address, Term Value) const {
  const ExprTable &Exprs = F->Code->exprs();
  if (!M.In.InLoop || T[Value].has(HasSweep))
    return false;
  for (ExprId Part = Address; Part > UnknownExpr; Part = Exprs[Part].A)
    if (Exprs[Part].Kind == ExprKind::Index && !Exprs.constant(Exprs[Part].B))
      return true;
  return false;
}

void Executor::clobber(Term Address, bool Deep, bool Maps) {
  llvm::SmallVector<Term, 8> All = {Address};
  if (Deep)
    llvm::copy_if(reachableFrom(M, Address), std::back_inserter(All),
                  [&](Term Object) {
                    return llvm::none_of(leavesOf(T, Address), [&](Term Leaf) {
                      return T.root(Leaf) == Object;
                    });
                  });
  if (M.In.InKernel) {
    for (const Term Own : All)
      Launched->Accesses.push_back(
          {.Address = Own, .At = M.At, .Nest = F->Nest, .Unseen = true});
    return;
  }
  for (const Term Own : All) {
    if (Watch)
      Watch->log().write(Own);
    if (!Maps) {
      noteUnknownWrite(M, Own, /*InKernel=*/false);
      continue;
    }
    forgetFreshness(M, Own);
    expose(T, Own);
    for (const Term Leaf : leavesOf(T, Own))
      doubtMappings(M, Leaf);
  }
  if (Maps || All.size() > MostReached)
    loseSight(M);
}

void Executor::run(const op::Access &Op) {
  if (!M.In.InKernel) {
    const Term Start = startOf(Op.Address);
    if (!Op.EitherSide)
      checkHostUse(M, {Start, Op.Address}, PointerMisuse::Kind::HostAccess);
    if (llvm::is_contained(Unwatched, T.root(Start)))
      return;
    if (!isWatched(M, Start))
      return Unwatched.push_back(T.root(Start));
    const Term Address = value(Op.Address);
    accessOnHost(
        M, Op,
        {.Address = Address,
         .Bytes = Op.Bytes <= UnknownExpr ? NoTerm : single(T, value(Op.Bytes)),
         .Stored = optional(Op.Stored),
         .Somewhere = Op.Perhaps || (T[Address].has(HasSweep) &&
                                     T[M.known()].Newest >= LoopStart),
         .Wanders = Op.Writes && wanders(Op.Address, Address),
         .OfPointer = Op.Pointer,
         .Written = Op.Address});
    return;
  }
  const Term Address = value(Op.Address);
  if (isOfKernel(M, Address))
    return noteOwnAccess(Op, Address);
  const ExprTable &Exprs = F->Code->exprs();
  const ExprId Pointer = Exprs.lastPointer(Op.Address);
  const ExprKind Held = Exprs[Pointer].Kind;
  const bool Always = M.known() == KnownAtLaunch;
  const bool Derived =
      Held == ExprKind::Variable && F->Code->local(Pointer) &&
      F->Code->unit().Variables[Exprs[Pointer].Number].Region >= F->Kernel;
  Launched->Accesses.push_back(
      {.Address = Address,
       .Pointer = Held == ExprKind::Field || Held == ExprKind::Deref
                      ? place(Pointer)
                      : NoTerm,
       .Bytes = Op.Bytes <= UnknownExpr ? One : single(T, value(Op.Bytes)),
       .At = M.At,
       .Stored = optional(Op.Stored),
       .Guard = Always ? True : bounded(T, M.S.Path),
       .Nest = F->Nest,
       .Wanders = Op.Writes && wanders(Op.Address, Address),
       .Derived = Derived,
       .ByValue = Op.ByUnnamed && (F->Code->local(Pointer) ||
                                   !hasCopies(M, T.root(place(Pointer)))),
       .Writes = Op.Writes,
       .Partial = Op.Atomic || !Always});
}

/// OpenACC 3.3, 3.2.26 to 3.2.28.
void Executor::run(const op::Transfer &Op) {
  const Term Stream = queue(Op.Queue);
  for (const Buffer *Data : {&Op.From, &Op.To}) {
    const Operand Used{value(Data->Address), Data->Address};
    if (Data->Side == MemoryKind::Device) {
      checkDeviceOperand(M, Used, /*Launches=*/false);
      checkDestroyed(M, Used);
      checkOwner(M, Used);
    } else if (Data->Side == MemoryKind::Host) {
      checkHostUse(M, Used, PointerMisuse::Kind::HostAccess);
    }
    useBuffer(M, *Data, Used.Address, optional(Data->Bytes), Stream,
              Actor::Transfer);
  }
}

void Executor::run(const op::StreamWork &Op) {
  const Term Stream = value(Op.Stream);
  if (T.number(Stream) == HostStream)
    return;
  for (const Buffer &Data : Op.Buffers) {
    // A scalar on the host's side is read or written before the call returns.
    if (Data.OnlyIf != NoExpr && M.possible(negate(T, condition(Data.OnlyIf))))
      continue;
    const Term Address = value(Data.Address);
    if (Data.Side == MemoryKind::Device)
      checkDeviceOperand(M, {Address, Data.Address}, Op.Launches);
    // The driver finds the device of what it copies or fills.
    if (Data.Side == MemoryKind::Device && Data.Bytes == NoExpr)
      checkOwner(M, {Address, Data.Address});
    useBuffer(M, Data, Address, optional(Data.Bytes), Stream, Actor::Cuda);
  }
}

/// Runs the kernel's code for what it accesses. Nothing that it writes is kept.
void Executor::collectAccesses(uint32_t Index, Kernel &Code) {
  const Region &Body = F->Code->Source->Regions[Index];
  const Step *Launch = M.At;
  State Host = M.S;
  Code.FirstMade = T.next();
  {
    const llvm::SaveAndRestore OnDevice(M.In.InKernel, true);
    const llvm::SaveAndRestore Collecting(Launched, &Code);
    const llvm::SaveAndRestore Known(KnownAtLaunch, M.known());
    const llvm::SaveAndRestore Own(F->Kernel, Index);
    F->Waiting[Body.First].push_back(std::move(M.S));
    sweep(Body.First, Body.Last, Index);
  }
  // A scalar may come back by a reduction, or from `kernels`.
  if (resume(Body.Last + 1)) {
    const PersistentMap Before = Host.Registers;
    Before.forEachDifference(M.S.Registers,
                             [&](uint32_t Slot, Term, Term After) {
                               if (After != NoTerm)
                                 Host.Registers.set(Slot, NoTerm);
                             });
  }
  M.S = std::move(Host);
  M.At = Launch;
}

/// OpenACC 3.3, 2.6.3: a compute construct is also a data region.
void Executor::launch(uint32_t Index, const op::Launch &Op, Term Stream) {
  Kernel Code;
  llvm::SmallVector<Section, 8> Entered;
  llvm::SmallVector<Section, 2> Idle;
  const auto Attaches = [&](const Section &Data) {
    if (Data.Holder != NoTerm)
      for (const Term Cell : leavesOf(T, Data.Holder))
        Code.Attached.push_back(shapeOf(T, Cell));
  };
  const auto All = sections(Op.Items);
  for (const Section &Data : All) {
    const ClauseKind Clause = Data.Item->Clause;
    if (Clause == ClauseKind::Private || Clause == ClauseKind::FirstPrivate) {
      for (const Term Leaf : leavesOf(T, Data.Address))
        Code.Private.push_back(T.root(Leaf));
      if (Watch)
        Watch->enter(Data, Stream);
      assertPresent(M, Data);
      continue;
    }
    if (Watch && !makesPresent(Clause))
      Watch->enter(Data, Stream);
    // Nothing can change a count while the kernel runs, so what is held already
    // needs none.
    bool Held = true;
    const auto Check = [&](const Section &Part) {
      Attaches(Part);
      assertPresent(M, Part);
      Held = Held && (!makesPresent(Clause) || isHeld(M, Part));
    };
    Check(Data);
    forEachRow(Data, 0, Check);
    if (Watch && Held && makesPresent(Clause))
      Watch->enter(Data, Stream);
    if (!Held)
      Entered.push_back(Data);
    else if (copiesOut(Clause))
      Idle.push_back(Data);
  }
  enter(Entered, Lifetime::Structured, Stream);
  for (const ExprId Aggregate : Op.Copied)
    for (const Term Leaf : leavesOf(T, value(Aggregate)))
      Code.Copied.push_back(T.root(Leaf));
  const State Launching = M.S;
  collectAccesses(Index, Code);
  if (Watch)
    Watch->launch(Code, All, Stream);
  checkSharing(Index, Launching, Code);
  runKernel(M, Code, Stream);
  for (const Section &Data : Idle)
    leaveHeld(M, Data);
  leave(Entered, Lifetime::Structured, Stream, /*Finalize=*/false);
}

void Executor::runKernelRegion(uint32_t Index) {
  const Region &Body = F->Code->Source->Regions[Index];
  const op::Launch &Op = *M.At->Op->as<op::Launch>();
  const Term Offloaded = condition(Op.Offloaded);
  // OpenACC 3.3, 2.5.6 and 2.5.7: otherwise the calling thread runs the code.
  if (M.In.InKernel || !M.possible(Offloaded)) {
    F->Waiting[Body.First].push_back(std::move(M.S));
    return sweep(Body.First, Body.Last, Index);
  }
  const auto RunUnchecked = [&] {
    Kernel Unchecked;
    collectAccesses(Index, Unchecked);
    runForeignKernel(M, Unchecked);
  };
  if (Op.Construct == op::Launch::Kind::OpenMpTarget) {
    RunUnchecked();
    return send(Body.Last + 1);
  }
  // A program that can do without its device keeps its pointers right for that,
  // in ways that we may not see.
  State OnHost{.Path = False};
  if (M.possible(negate(T, Offloaded))) {
    noteOffloading(M, Offloaded);
    State OnDevice = M.S;
    OnDevice.Path = both(T, M.S.Path, Offloaded);
    M.S.Path = both(T, M.S.Path, negate(T, Offloaded));
    RunUnchecked();
    OnHost = std::exchange(M.S, std::move(OnDevice));
  }
  fork(queue(Op.Queue), [&](Term Stream) {
    launch(Index, Op, Stream == synchronous(T) ? NoTerm : Stream);
  });
  send(Body.Last + 1);
  M.S = std::move(OnHost);
  send(Body.Last + 1);
}

} // namespace accthreadlint::engine
