#include "checker/runtime/Machine.h"

#include "checker/support/Invariant.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>

namespace accthreadlint::runtime {

namespace {

/// Whether \p Condition, which is short, has no test of what \p Test is about.
bool isUntested(const Terms &T, Term Test, Term Condition) {
  const Node &N = T[Condition];
  if (N.Kind != TermKind::Choice)
    return Condition == True;
  const auto Rest = [&](Term Arm) {
    return Arm == False || isUntested(T, Test, Arm);
  };
  constexpr unsigned MostTests = 48;
  return N.Tests <= MostTests && T[N[0]][0] != T[Test][0] && Rest(N[1]) &&
         Rest(N[2]);
}

} // namespace

Term Machine::read(Term Key) {
  touch(Key);
  const Term Value = Memory.get(S.Memory, Key);
  return isConditional(T, Value)
             ? Memory.given(Memory.slotOf(Key), Value, known())
             : Value;
}

void Machine::write(Term Key, Term Value) {
  ACC_INVARIANT(Value != NoTerm);
  touch(Key);
  if (Guard != True)
    Value = Memory.join(Memory.slotOf(Key), bounded(T, given(T, Guard, S.Path)),
                        Value, Memory.get(S.Memory, Key));
  Memory.set(S.Memory, Key, Value);
}

void Machine::erase(Term Key) {
  ACC_INVARIANT(Guard == True);
  touch(Key);
  S.Memory.set(Key, NoTerm);
}

void Machine::add(Term Key, Term Member) {
  GuardedList Members = membersOf(T, read(Key));
  Members.push_back({Member, True});
  write(Key, setOf(T, std::move(Members)));
}

llvm::SmallVector<Term, 8> Machine::list(Footprint::Listing Question) {
  if (Recording && Recording->Valid != Footprint::Validity::None)
    Recording->Listings.push_back(Question);
  return answer(S.Memory, Question);
}

llvm::SmallVector<Term, 8> Machine::answer(const Cells &Earlier,
                                           Footprint::Listing Question) {
  using enum Footprint::Listing::Kind;
  if (Question.Type == Aliases)
    return llvm::to_vector<8>(Memory.aliasesOf(Earlier, Question.Of));
  if (Question.Type == Claims)
    return Memory.claimsWithin(Earlier, Question.Of);
  return Memory.keysWithin(Earlier, Question.Of, Question.Type == Array);
}

Term Machine::local() {
  if (const std::array Now = {S.Path, Assumed, Guard, Outer}; Now != Last.Of)
    Last = {Now, both(T, both(T, S.Path, Assumed), Guard)};
  return Last.Local;
}

Term Machine::known() {
  const Term Local = local();
  if (Last.All == NoTerm)
    Last.All = both(T, Outer, Local);
  return Last.All;
}

bool Machine::possible(Term Condition) {
  if (Condition == True || Condition == False)
    return Condition == True;
  // The path itself is possible, and says nothing of what it does not test.
  if (T[Condition].Tests == 1 && isUntested(T, T[Condition][0], known()))
    return isSatisfiable(T, Condition);
  const Term Within = both(T, local(), Condition);
  if (Within == False)
    return false;
  if (isSatisfiable(T, both(T, Outer, Within)))
    return true;
  if (Recording && isSatisfiable(T, Within))
    Recording->Excluded.insert(Within);
  return false;
}

void Machine::under(Term Condition, llvm::function_ref<void()> Body) {
  if (!possible(Condition))
    return;
  const Term Before = std::exchange(Guard, both(T, Guard, Condition));
  Body();
  Guard = Before;
}

void Machine::split(Term Value, llvm::function_ref<void(Term)> Body) {
  if (T.kind(Value) != TermKind::Choice)
    return Body(Value);
  for (const Guarded &Case : alternatives(T, given(T, Value, local())))
    under(Case.Guard, [&] { Body(Case.Value); });
}

void Machine::settle(const Cells &Before, Term Condition) {
  if (Condition == True)
    return;
  const Cells After = S.Memory;
  Before.forEachDifference(After, [&](uint32_t Key, Term, Term Value) {
    if (Value != NoTerm)
      S.Memory.set(Key, Memory.given(Memory.slotOf(static_cast<Term>(Key)),
                                     Value, Condition));
  });
  S.Ranges = given(T, S.Ranges, Condition);
}

Term Machine::here(uint16_t Item) {
  return T.make(TermKind::Trace, {Caller, T.constant(Item)},
                reinterpret_cast<int64_t>(At));
}

const DataItem *Machine::itemOf(Term Trace) const {
  const auto Number = static_cast<size_t>(T[T[Trace][1]].Number);
  return std::visit(
      [&](const auto &Op) -> const DataItem * {
        if constexpr (requires { Op.Items; })
          return Number < Op.Items.size() ? &Op.Items[Number] : nullptr;
        return nullptr;
      },
      stepOf(Trace).Op->Does);
}

Term Machine::cause(uint16_t Item) {
  const Term Trace = here(Item);
  KnownAt[Trace] = known();
  return Trace;
}

Term Machine::knownAt(Term Trace) const {
  // A replayed call has told only what was known at the call.
  for (; T.kind(Trace) == TermKind::Trace; Trace = T[Trace][0])
    if (const Term Known = KnownAt.lookup(Trace))
      return Known;
  return True;
}

CallPath Machine::pathOf(Term Trace) const {
  CallPath Path;
  for (; T.kind(Trace) == TermKind::Trace; Trace = T[Trace][0])
    Path.push_back(&stepOf(Trace));
  std::ranges::reverse(Path);
  return Path;
}

Term Machine::makeObject(Object Made, bool Allocated) {
  Objects.push_back(Made);

  return T.make(TermKind::Object, {}, static_cast<int64_t>(Objects.size() - 1),
                Allocated ? AllocatedTag : 0);
}

} // namespace accthreadlint::runtime
