#include "checker/runtime/data/Bounds.h"

#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/data/History.h"
#include "checker/runtime/data/Sight.h"
#include "checker/runtime/memory/Pointers.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::runtime {
namespace {

using Kind = BadSection::Kind;

/// \p Value in the turn that takes it furthest, if every turn gets here.
Term furthest(Machine &M, Term Value, Side Which) {
  Terms &T = M.T;
  if (!T[Value].has(HasTurn) || T[both(T, M.S.Path, M.Guard)].has(HasTurn) ||
      T[M.Outer].has(HasTurn))
    return Value;
  const Term Extreme = extreme(T, Value, Which, [&](Term Variable) {
    return T[Variable].is(SymbolKind::Turn);
  });
  return Extreme == NoTerm ? Value : Extreme;
}

/// The fault, if [\p Start, \p End) has bytes outside \p Room.
std::optional<BadSection> overrun(Machine &M, const Ruler &Measure, Term Start,
                                  Term End, const Span &Room) {
  Terms &T = M.T;
  if (T[End].is(Builtin::Unbounded) || T[Room.End].is(Builtin::Unbounded))
    return std::nullopt;
  const Term Last = furthest(M, End, Side::Highest);
  const Term First = furthest(M, Start, Side::Lowest);
  const auto Passes = [&](Term A, Term B) {
    // A test on the way here may have seen to it.
    return Measure.isBeyond(A, B) && M.possible(isLess(T, B, A));
  };
  const bool After = Passes(End, Room.End) ||
                     (!T[Room.End].has(HasTurn) && Passes(Last, Room.End));
  if (!After && !Passes(Room.Start, Start) &&
      (T[Room.Start].has(HasTurn) || !Passes(Room.Start, First)))
    return std::nullopt;
  const Term Has = subtract(T, Room.End, Room.Start);
  const Term Wants = subtract(T, End, Start);
  BadSection Fault{.Before = !After,
                   .Excess = T.number(After ? subtract(T, Last, Room.End)
                                            : subtract(T, Room.Start, First)),
                   .Room = T.number(Has)};
  if (After && Start != Room.Start && !Measure.isBeyond(Wants, Room.End) &&
      Measure.isBeyond(Wants, Start))
    Fault.Likely = BadSection::Slip::EndForLength;
  return Fault;
}

/// Completes \p Fault, which is there under \p Holds, and observes it.
bool observe(Machine &M, BadSection Fault, Term Holds, Term Address,
             Term Cause) {
  if (Address != NoTerm && presumptionOf(M, Address) == Presumption::Faulted)
    return false;
  const Verdict Judged =
      judge(M, {.Fault = Holds,
                .Cured = negate(M.T, Holds),
                .Cause = Cause,
                .What = "whether this is within its bounds"});
  if (Judged == Verdict::Silent)
    return false;
  Fault.Use = M.pathOf(M.here());
  Fault.Certain &= Judged == Verdict::Certain;
  if (Fault.Item)
    Fault.Subject = subjectOf(*M.At, *Fault.Item);
  M.Seen.BadSections.push_back(std::move(Fault));
  if (Address != NoTerm) {
    presume(M, Address, Presumption::Faulted);
    forgetFreshness(M, M.T.root(Address));
  }
  return true;
}

/// The bytes of the object of \p Address, which may be a Choice, or NoTerm.
Term sizeOf(Machine &M, Term Address) {
  Terms &T = M.T;
  const Term Root = T.root(Address);
  const Object *Known = M.objectAt(Root);
  if (!Known || T.kind(Root) != TermKind::Object ||
      M.read(Slot::Resized, Root) != False)
    return NoTerm;
  if (Known->Declared)
    return Known->Declared->Bytes == 0 ? NoTerm
                                       : T.constant(Known->Declared->Bytes);
  return Known->Bytes == NoTerm ? NoTerm : given(T, Known->Bytes, M.known());
}

/// The routines take bytes where the directives take elements.
BadSection::Slip slipOf(Machine &M, const Mapping &Entry, Term Needed) {
  Terms &T = M.T;
  if (M.stepOf(Entry.Trace).Op->Directive != NoDirective)
    return BadSection::Slip::None;
  for (const int64_t Size : {2, 4, 8, 16})
    if (multiply(T, Entry.Where.Bytes, T.constant(Size)) == Needed)
      return BadSection::Slip::ElementsForBytes;
  return T.number(Entry.Where.Bytes) == sizeof(void *)
             ? BadSection::Slip::SizeOfPointer
             : BadSection::Slip::None;
}

using Inputs = llvm::SmallSetVector<Term, 4>;

/// The inputs that \p Value is computed from, on any path.
void addInputs(const Terms &T, Term Value, Inputs &Into) {
  for (const Term Leaf : leavesOf(T, Value))
    if (const Node &N = T[Leaf];
        N.Kind == TermKind::Symbol || N.Kind == TermKind::Initial)
      Into.insert(Leaf);
    else
      for (const Term Operand : N.operands())
        addInputs(T, Operand, Into);
}

/// Whether \p Entry is a row of `a[0:n][0:n]`, and the length of \p Used is
/// another size of that array, which nothing ties to `n`.
bool repeatsLength(Machine &M, const Mapping &Entry, const Extent &Used) {
  Terms &T = M.T;
  const DataItem *Item = M.itemOf(Entry.Trace);
  if (!Item || Item->Dimensions.size() < 2 ||
      Item->Dimensions.back().Count != Item->Dimensions.end()[-2].Count ||
      Used.Address != Entry.Where.Address || Entry.Assumed ||
      isInDoubt(M, Entry) || T[Used.Bytes].has(HasTurn | HasEvery | HasSweep) ||
      T[M.known()].has(HasLost))
    return false;
  const Term Size = sizeOf(M, Entry.Where.Address);
  const auto NamesAny = [&](Term Value, const Inputs &All) {
    return llvm::any_of(All,
                        [&](Term Input) { return mentions(T, Value, Input); });
  };
  Inputs OfEntry;
  addInputs(T, Entry.Where.Bytes, OfEntry);
  if (Size == NoTerm || OfEntry.empty())
    return false;
  return llvm::any_of(leavesOf(T, unsingled(T, Used.Bytes)), [&](Term Length) {
    Inputs OfUse;
    addInputs(T, Length, OfUse);
    return !NamesAny(Length, OfEntry) && NamesAny(Size, OfUse) &&
           llvm::none_of(testsOf(T, M.known()), [&](Term Test) {
             return NamesAny(Test, OfUse) && NamesAny(Test, OfEntry);
           });
  });
}

/// Checks \p Part, at \p Address, against the entries that hold some of it.
bool checkEntries(Machine &M, Term Address, const Box &Part,
                  const Presence &Table,
                  llvm::function_ref<void(BadSection &)> Describe) {
  Terms &T = M.T;
  if (Table.Entries.empty())
    return false;
  const Ruler Measure = rulerOf(M, Address);
  return llvm::any_of(Table.Entries, [&](Guarded Member) {
    const Mapping Entry = Mapping::of(T, Member.Value);
    const unsigned Depth = depthOf(T, Entry.Where.Address);
    if (Entry.Assumed || Entry.Asserted || isInDoubt(M, Entry) ||
        Depth >= Part.size() ||
        baseOf(T, ancestorOf(T, Address, Depth)) !=
            baseOf(T, Entry.Where.Address))
      return false;
    const Span &Own = Part[Depth];
    const Term From = offsetOf(T, Entry.Where.Address);
    if (T[Entry.Where.Bytes].is(Builtin::Unbounded))
      return false;
    const Span Room{From, add(T, From, Entry.Where.Bytes)};
    // The last of several runs of bytes is as sure as the first.
    const Term End = T[Own.Limit].is(Builtin::Unbounded) ? Own.End : Own.Limit;
    if (Own.isVague())
      return false;
    std::optional<BadSection> Fault = overrun(M, Measure, Own.Start, End, Room);
    if (!Fault)
      return false;
    Describe(*Fault);
    Fault->Mapping = actionAt(M, Entry.Trace);
    if (!Fault->Item || Fault->Likely == BadSection::Slip::None)
      Fault->Likely = slipOf(M, Entry, End);
    return observe(M, *Fault, whenNotEmpty(T, Member.Guard, Entry), Address,
                   Entry.Trace);
  });
}

/// The array of records that the member at \p Address is in.
ExprId recordsAround(const ExprTable &Exprs, ExprId Address) {
  const ExprId Pointer = Exprs.lastPointer(Address);
  return Pointer != NoExpr ? Pointer : Exprs.root(Address);
}

/// Whether a use might be in another entry than the one that it was found in.
bool hasSeveralParts(Machine &M, Term Address, const Presence &Table) {
  Terms &T = M.T;
  const Mapping Found = Mapping::of(T, Table.Entries.front().Value);
  return T[Found.Where.Address].has(HasEvery) ||
         llvm::any_of(M.members(Slot::Mappings, T.root(Address)),
                      [&](Guarded Member) {
                        const Mapping Entry = Mapping::of(T, Member.Value);
                        return Entry.isLive() && Entry.Device == Found.Device &&
                               Entry.Where.Address != Found.Where.Address &&
                               shapeOf(T, Entry.Where.Address) ==
                                   shapeOf(T, Found.Where.Address);
                      });
}

} // namespace

/// OpenACC 3.3, 2.7.1: a subarray is a part of its array.
bool checkAllocation(Machine &M, const Section &Data, const Extent &Where) {
  Terms &T = M.T;
  const Term Size = sizeOf(M, Where.Address);
  if (Size == NoTerm || depthOf(T, Where.Address) != 0 ||
      T[Where.Bytes].is(Builtin::Unbounded))
    return false;
  const Term Start = offsetOf(T, Where.Address);
  // A length and a size that differ between paths mostly do so together.
  const Term Lengths = unsingled(T, Where.Bytes);
  std::optional<BadSection> Fault;
  Term Holds = False;
  GuardedList Sizes = alternatives(T, Size);
  if (Sizes.size() > 1)
    Sizes.push_back({single(T, Size), True});
  for (const auto &[Bytes, Guard] : Sizes) {
    const Term Length = single(T, given(T, Lengths, Guard));
    Ruler Measure(T);
    Measure.addSize(Bytes);
    if (std::optional<BadSection> Own = overrun(
            M, Measure, Start, add(T, Start, Length), {Zero, Bytes, Bytes})) {
      Fault = Fault.value_or(*Own);
      Holds = either(T, Holds, Guard);
    }
  }
  if (!Fault)
    return false;
  Fault->Item = Data.Item;
  Fault->Made = originOf(M, Where.Address);
  return observe(M, *Fault, Holds, Where.Address, NoTerm);
}

/// OpenACC 3.3, 2.7.2: data that is only partly present is an error.
bool checkEntry(Machine &M, const Section &Data, const Extent &Where,
                const Presence &Table) {
  Terms &T = M.T;
  if (llvm::all_of(Table.Entries,
                   [&](Guarded Member) {
                     return Mapping::of(T, Member.Value).Where == Where;
                   }) ||
      Data.Item->Implicit || Data.Item->Shape == DataItem::Form::Pointer)
    return false;
  const Box Part = boxOf(T, Where.Address, Where.Bytes);
  const Ruler Measure = rulerOf(M, Where.Address);
  Presence Sharing = Table;
  llvm::erase_if(Sharing.Entries, [&](Guarded Member) {
    const Extent Mapped = Mapping::of(T, Member.Value).Where;
    // A new section may lie beside the entry, and be no fault.
    return Mapped == Where || depthOf(T, Mapped.Address) + 1 != Part.size() ||
           ((makesPresent(Data.Item->Clause) ||
             hasSeveralParts(M, Where.Address, Table)) &&
            !Measure.meet(boxOf(T, Mapped.Address, Mapped.Bytes), Part,
                          /*Loosely=*/false));
  });
  return checkEntries(M, Where.Address, Part, Sharing, [&](BadSection &Fault) {
    Fault.Type = Kind::PartlyPresent;
    Fault.Item = Data.Item;
  });
}

bool checkReach(Machine &M, const Contact &Made, const Presence &Table) {
  Terms &T = M.T;
  const Extent Used = sweptBy(T, Made.Address, Made.Bytes);
  // Most accesses are plainly within their entry.
  const auto Holds = [&](Guarded Member) {
    const Mapping Entry = Mapping::of(T, Member.Value);
    return Entry.Assumed ||
           (Entry.Where.Address == baseOf(T, Used.Address) &&
            T.number(offsetOf(T, Used.Address)) >= 0 &&
            T.number(subtract(T, Entry.Where.Bytes,
                              add(T, offsetOf(T, Used.Address), Used.Reach))) >=
                0);
  };
  if (Made.Somewhere || llvm::all_of(Table.Entries, Holds))
    return false;
  const auto [Record, Guard] = Table.Entries.front();
  const Mapping Entry = Mapping::of(T, Record);
  const auto Describe = [&](BadSection &Fault) {
    Fault.Type = Kind::PastMapping;
    Fault.Access = Made.Source;
    const Step &At = Made.Source ? *Made.Source : *M.At;
    const bool InRecord =
        depthOf(T, Made.Address) > depthOf(T, Entry.Where.Address);
    Fault.Subject =
        subjectOf(At, InRecord ? recordsAround(At.In->exprs(), Made.Written)
                               : Made.Written);
  };
  if (repeatsLength(M, Entry, Used)) {
    BadSection Fault{.Likely = BadSection::Slip::RepeatedLength,
                     .Mapping = actionAt(M, Entry.Trace),
                     .Certain = false};
    Describe(Fault);
    return observe(M, Fault, Guard, Made.Address, Entry.Trace);
  }
  return !hasSeveralParts(M, Made.Address, Table) &&
         checkEntries(M, Made.Address, boxOf(T, Made.Address, Made.Bytes),
                      Table, Describe);
}

void checkDimension(Machine &M, const DataItem &Item, Term First, Term Count,
                    Term Length) {
  Terms &T = M.T;
  if (Length != NoTerm) {
    Ruler Measure(T);
    Measure.addSize(Length);
    if (std::optional<BadSection> Fault = overrun(
            M, Measure, First, add(T, First, Count), {Zero, Length, Length})) {
      Fault->Type = Kind::PastDimension;
      Fault->Item = &Item;
      observe(M, *Fault, True, NoTerm, NoTerm);
      return;
    }
  }
  // A length that grows in step with its start is an end.
  if (T[First].has(HasTurn) && !T[subtract(T, Count, First)].has(HasTurn) &&
      !M.In.InTeam)
    observe(M,
            {.Type = Kind::GrowingLength,
             .Item = &Item,
             .Likely = BadSection::Slip::EndForLength,
             .Certain = false},
            True, NoTerm, NoTerm);
}

} // namespace accthreadlint::runtime
