#include "checker/engine/survey/Namer.h"

#include "checker/domain/Families.h"
#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/engine/survey/Spelling.h"
#include "checker/runtime/Witness.h"
#include "checker/runtime/async/Streams.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::engine {

using namespace runtime;

namespace {

constexpr unsigned DeepestName = 12;
constexpr size_t MostHolders = 4;
constexpr unsigned MostTests = 4;

/// All members of a family have one.
Term keyOf(const Terms &T, Term Value) {
  const Term Object = objectOf(T, Value);
  return Object != NoTerm ? Object : T.root(Value);
}

std::string lastWord(llvm::StringRef Path) {
  while (Path.ends_with("]") && Path.contains('['))
    Path = Path.take_front(Path.rfind('['));
  return Path.substr(Path.find_last_of(".>*") + 1).str();
}

} // namespace

void Namer::learn(Term Value, const link::Procedure &Code, ExprId Memory) {
  const ExprNode &Place = Code.exprs()[Memory];
  if (Memory <= UnknownExpr || T.number(Value) ||
      (Place.Kind == ExprKind::Variable &&
       Code.unit().Variables[Place.Number].Spelling.empty()))
    return;
  Firsts.try_emplace(Value, &Code, Memory);
  if (T.kind(Value) == TermKind::Choice && T[Value].Tests <= MostTests)
    for (const Term Leaf : leavesOf(T, Value))
      if (isKnownAddress(T, Leaf) || T.kind(Leaf) == TermKind::Symbol)
        Firsts.try_emplace(Leaf, &Code, Memory);
}

void Namer::learnCounter(Term Number, Term First, Term Step,
                         const link::Procedure &Code, ExprId Counter) {
  if (T.kind(Number) != TermKind::Symbol || (First == Zero && Step == One))
    return;
  const Term Own = T.symbol();
  learn(Own, Code, Counter);
  Counters[Number] = divide(T, subtract(T, Own, First), Step);
}

void Namer::learnStride(Term Pointer, int64_t Bytes) {
  if (Bytes != 0 && T.kind(Pointer) != TermKind::Choice)
    Strides.try_emplace(shapeOf(T, hostAddress(T, Pointer)), Bytes);
}

void Namer::look(Depth How) {
  Locals.clear();
  LocalPointers.clear();
  Holders.clear();
  Known.clear();
  if (How == Depth::None)
    return;
  const link::Procedure &Code = *M.At->In;
  M.S.Registers.forEachDifference({}, [&](uint32_t Slot, Term Value, Term) {
    const Name Spelling = Code.unit().Variables[Code.Variables[Slot]].Spelling;
    if (Spelling.empty() || T.number(Value))
      return;
    Value = ordinarily(T, given(T, Value, M.known()));
    Locals.try_emplace(Value, Spelling);
    for (const Term Leaf : leavesOf(T, Value))
      LocalPointers[keyOf(T, hostAddress(T, Leaf))].push_back(Spelling);
  });
  if (How == Depth::Function)
    return;
  M.S.Memory.forEachDifference({}, [&](uint32_t Id, Term Value, Term) {
    const auto Key = static_cast<Term>(Id);
    if (M.Memory.slotOf(Key) != Slot::Content || T.number(Value))
      return;
    auto Leaves = leavesOf(T, Value);
    llvm::erase_if(Leaves, [&](Term Leaf) { return T.number(Leaf); });
    for (const Term Leaf : Leaves)
      Holders[keyOf(T, Leaf)].push_back(
          {M.Memory.addressOf(Key), Leaf, Leaves.size() == 1});
  });
}

std::string Namer::remembered(Term Value) {
  const auto [Code, Memory] = Firsts.lookup(Value);
  return Code ? spell(*Code, Memory) : "";
}

/// The shortest path through memory to \p Value.
std::string Namer::held(Term Value) {
  std::string Best;
  std::vector<std::string> Possible;
  size_t Tried = 0;
  for (const Holder &Own : Holders.lookup(keyOf(T, Value))) {
    Subscripts Found;
    if (Own.Value != Value &&
        !(T[Own.Value].has(HasIndex) && matches(T, Own.Value, Value, Found)))
      continue;
    const std::string Text =
        object(Found.empty() ? Own.Cell : instantiate(T, Own.Cell, Found));
    if (!Text.empty() && !Own.Sure && !llvm::is_contained(Possible, Text))
      Possible.push_back(Text);
    if (!Text.empty() && Own.Sure &&
        (Best.empty() || Text.size() < Best.size()))
      Best = Text;
    if (++Tried == MostHolders)
      break;
  }
  return Best.empty() ? asOperand(llvm::join(Possible, " or ")) : Best;
}

std::string Namer::number(Term Value) {
  if (const std::optional<int64_t> Constant = T.number(Value))
    return std::to_string(*Constant);
  if (const Name Own = Locals.lookup(Value); !Own.empty())
    return Own.str();
  // It has no name while it is being named, which ends a cycle of pointers.
  if (const auto [Entry, IsNew] = Known.try_emplace(Value);
      !IsNew || Nesting == DeepestName)
    return Entry->second;
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  std::string Text = compute(Value);
  if (Text.empty() || Text.size() > LongestFormula)
    Text = simpler(Text, held(Value));
  if (Text.empty())
    Text = remembered(Value);
  return Known[Value] = Text;
}

std::string Namer::compute(Term Value) {
  if (const Term Counted = withCounters(Value); Counted != Value)
    return number(Counted);
  const Node &N = T[Value];
  switch (N.Kind) {
  case TermKind::Sum:
  case TermKind::Product:
    return sum(Value);
  case TermKind::Apply:
    return applied(Value);
  case TermKind::Initial:
    return object(N[0]);
  case TermKind::Index:
    return {static_cast<char>('i' + N.Number)};
  case TermKind::Every: {
    const std::string First = N[0] == NoTerm ? "" : number(N[0]);
    const std::string Last = N[1] == NoTerm ? "" : number(N[1]);
    return First.empty() || Last.empty()
               ? ""
               : "(each of " + First + " to " + Last + ")";
  }
  default:
    return "";
  }
}

Term Namer::withCounters(Term Value) {
  if (!T[Value].has(HasTurn | HasSweep) || T.kind(Value) == TermKind::Choice)
    return Value;
  const auto Rule = [&](Term Part) {
    if (T.kind(Part) == TermKind::Symbol)
      return Counters.contains(Part) ? Counters.lookup(Part) : Part;
    return T.kind(Part) == TermKind::Sum || T.kind(Part) == TermKind::Product
               ? NoTerm
               : Part;
  };
  return Substitution(T, Rule)(Value);
}

std::string Namer::sum(Term Value) {
  const Polynomial Parts(T, Value);
  std::string Text;
  const auto Append = [&](int64_t Factor, const std::string &Variables) {
    const std::string Digits =
        llvm::utostr(Factor < 0 ? 0 - static_cast<uint64_t>(Factor) : Factor);
    if (!Text.empty())
      Text += Factor < 0 ? " - " : " + ";
    else if (Factor < 0)
      Text += "-";
    if (Variables.empty() || Digits != "1")
      Text += Digits + (Variables.empty() ? "" : " * ");
    Text += Variables;
  };
  for (const bool Positive : {true, false}) {
    for (const auto &[Monomial, Factor] : Parts.Monomials) {
      if ((Factor > 0) != Positive)
        continue;
      std::vector<std::string> Variables;
      for (const Term Variable : T.kind(Monomial) == TermKind::Product
                                     ? T[Monomial].operands()
                                     : llvm::ArrayRef(Monomial))
        Variables.push_back(asOperand(number(Variable)));
      if (llvm::is_contained(Variables, ""))
        return "";
      Append(Factor, llvm::join(Variables, " * "));
    }
    if (Parts.Constant != 0 && (Parts.Constant > 0) == Positive)
      Append(Parts.Constant, "");
  }
  return Text;
}

std::string Namer::applied(Term Value) {
  const Node &N = T[Value];
  if (N.is(Builtin::DeviceCount))
    return "acc_get_num_devices()";
  std::vector<std::string> Operands;
  for (const Term Operand : N.operands())
    if (Operand != NoTerm)
      Operands.push_back(number(Operand));
  if (Operands.empty() || llvm::is_contained(Operands, ""))
    return "";
  if (N.is(Builtin::Operator))
    return asOperand(Operands[0]) + " " +
           spelling(static_cast<Opcode>(N.Number)).str() + " " +
           asOperand(Operands[1]);
  if (!N.is(Builtin::Pure))
    return "";
  // A value that differs between paths.
  if (N.Number == 0)
    return Operands[0];
  const llvm::StringRef Routine = Name::ofKey(N.Number).ref();
  return Routine.starts_with(HiddenMark)
             ? ""
             : (Routine + "(" + llvm::join(Operands, ", ") + ")").str();
}

std::string Namer::elements(Term Bytes, int64_t Stride) {
  if (Stride == 0)
    return "";
  bool Whole = true;
  const Term Count = mapLeaves(T, unsingled(T, Bytes), [&](Term Leaf) {
    const Term Part = divideExactly(T, Leaf, Stride);
    Whole &= Part != NoTerm;
    return Part == NoTerm ? Zero : Part;
  });
  return Whole ? number(Count) : "";
}

std::string Namer::bytes(Term Value, int64_t Stride) {
  if (Value == NoTerm)
    return "";
  // A count that starts with a factor of its own is better multiplied out.
  if (const std::string Count = elements(Value, Stride);
      Stride > 1 && !Count.empty() && !llvm::isDigit(Count.front()))
    return std::to_string(Stride) + " * " +
           (Count.find_first_of("+-/%") == std::string::npos
                ? Count
                : asOperand(Count));
  return number(Value);
}

std::string Namer::bounds(Term Address, Term Bytes, int64_t Stride) {
  if (Stride == 0)
    Stride = Strides.lookup(shapeOf(T, Address));
  const std::string First = elements(offsetOf(T, Address), Stride);
  const std::string Count = elements(Bytes, Stride);
  return First.empty() || Count.empty() ? "" : "[" + First + ":" + Count + "]";
}

std::string Namer::array(Term Address) {
  const Term Base = baseOf(T, hostAddress(T, Address));
  if (T.kind(Base) != TermKind::Field) {
    const Object *Made =
        T.kind(Base) == TermKind::Object ? M.objectAt(Base) : nullptr;
    return Made && Made->Declared && !Locals.contains(Base) &&
                   !Made->Declared->Spelling.empty()
               ? Made->Declared->Spelling.str()
               : number(Base);
  }
  if (const Name Own = Locals.lookup(Base); !Own.empty())
    return Own.str();
  const Name Label = Name::ofKey(T[Base].Number);
  const std::string Owner = object(T[Base][0]);
  return Owner.starts_with('*') ? spellMember(Owner.substr(1), "->", Label)
                                : spellMember(Owner, ".", Label);
}

/// The variable, member or element at \p Address.
std::string Namer::object(Term Address) {
  if (const Name Pointer = Locals.lookup(Address);
      !Pointer.empty() && !Strides.contains(shapeOf(T, Address)))
    return "*" + Pointer.str();
  const std::string Array = array(Address);
  const Term Offset = offsetOf(T, Address);
  const int64_t Stride = Strides.lookup(shapeOf(T, Address));
  if (Array.empty())
    return "";
  if (Offset != Zero || Stride != 0) {
    const std::string Subscript = elements(Offset, Stride);
    return Array + "[" + (Subscript.empty() ? "..." : Subscript) + "]";
  }
  const Object *Made = M.objectAt(Address);
  return T.kind(Address) == TermKind::Field || (Made && Made->Declared)
             ? Array
             : "*" + Array;
}

bool Namer::isLocal(Term Address) const {
  const Object *Made = M.objectAt(Address);
  const link::Procedure &Code = *M.At->In;
  return LocalPointers.contains(keyOf(T, Address)) ||
         (Made && llvm::any_of(Code.Variables, [&](uint32_t Index) {
            return &Code.unit().Variables[Index] == Made->Declared;
          }));
}

std::vector<std::string> Namer::namesOf(Term Address) {
  std::vector<std::string> Names;
  const auto Add = [&](const std::string &Word) {
    if (!Word.empty() && Word.find(' ') == std::string::npos &&
        !llvm::is_contained(Names, Word))
      Names.push_back(Word);
  };
  for (const Name Pointer : LocalPointers.lookup(keyOf(T, Address)))
    Add(Pointer.str());
  Add(lastWord(array(Address)));
  const auto All = Holders.lookup(keyOf(T, Address));
  for (const Holder &Own : llvm::ArrayRef(All).take_front(MostHolders))
    Add(lastWord(object(Own.Cell)));
  return Names;
}

std::string Namer::test(Term Test, bool Holds) {
  const Node &N = T[Test];
  if (N.Kind != TermKind::IsEqual && N.Kind != TermKind::IsLess &&
      N.Kind != TermKind::InRange)
    return "";
  const std::string Subject = number(N[0]);
  if (Subject.empty())
    return "";
  if (N.Kind == TermKind::IsEqual)
    return Subject + (Holds ? " == " : " != ") + std::to_string(N.Number);
  if (N.Kind == TermKind::IsLess)
    return Subject + (Holds ? " < " : " >= ") + std::to_string(N.Number);
  const std::string First = N[1] == NoTerm ? "" : number(N[1]);
  const std::string Last = N[2] == NoTerm ? "" : number(N[2]);
  return First.empty() || Last.empty()
             ? ""
             : Subject + (Holds ? " is from " : " is not from ") + First +
                   " to " + Last;
}

bool Namer::addCases(Term Condition, const std::string &Before,
                     std::vector<std::string> &Cases) {
  if (Condition == True)
    Cases.push_back(Before);
  const Node &N = T[Condition];
  if (N.Kind != TermKind::Choice)
    return true;
  return llvm::all_of(std::array{true, false}, [&](bool Holds) {
    const std::string Own = test(N[0], Holds);
    // `a || b`, and not `a || !a && b`.
    const bool Implied = N[Holds ? 2 : 1] == True;
    const std::string Joined = Before + (Before.empty() ? "" : " && ") + Own;
    return !Own.empty() &&
           addCases(N[Holds ? 1 : 2], Implied ? Before : Joined, Cases);
  });
}

std::string Namer::condition(Term Condition) {
  Condition = ordinarily(T, Condition);
  std::vector<std::string> Cases;
  return T[Condition].Tests <= MostTests && addCases(Condition, "", Cases)
             ? llvm::join(Cases, " || ")
             : "";
}

std::string Namer::when(Term Condition) {
  if (ordinarily(T, Condition) == True)
    return "";
  const std::string Text = condition(Condition);
  return Text.empty() ? "on some paths" : "if " + Text;
}

std::string Namer::device(Term Number) {
  if (Number == NoTerm)
    return "every device";
  if (T[Number].is(Builtin::FirstDevice) && !M.In.FromMain)
    return "the caller's device";
  if (T[Number].is(Builtin::FirstDevice) || T[Number].is(Builtin::ThreadDevice))
    return "the default device";
  const std::string Text = number(Number);
  if (Text.empty())
    return UnknownDevice;
  if (T.kind(Number) == TermKind::Every)
    return "each device from " + number(T[Number][0]) + " to " +
           number(T[Number][1]);
  return "device " + Text;
}

std::string Namer::queue(Term Stream) {
  if (isLegacy(T, Stream))
    return "the default stream";
  const bool OfAcc = isQueue(T, Stream);
  if (OfAcc && T.number(T[Stream][0]) == NoValueQueue)
    return "the default queue";
  const std::string Kind = OfAcc ? "queue" : "stream";
  const std::string Text = number(OfAcc ? T[Stream][0] : Stream);
  return Text.empty() ? "an unknown " + Kind : Kind + " " + Text;
}

} // namespace accthreadlint::engine
