// Makes values in their simplest form. Aliasing.cpp compares addresses.
#include "checker/analysis/Values.h"

#include "checker/analysis/Linker.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::analysis {

using enum ValueKind;

namespace {

/// Both bound the number of values, so that every loop settles.
constexpr unsigned DeepestValue = 12;
constexpr size_t MostAlternatives = 4;

bool isAddress(const Node &N) {
  return N.Kind >= ValueKind::Variable || N.Kind == ValueKind::Function ||
         N.Kind == Pick;
}

} // namespace

Values::Values() : Nodes(2) {
  Nodes[UnknownValue].Kind = Unknown;
  Nodes[UnknownValue].Root = UnknownValue;
  Nodes[UnknownValue].Vague = true;
}

Value Values::intern(Node Shape) {
  const bool IsLeaf = Shape.Kind == Fresh || Shape.Kind == Opaque;
  const Node &A = Nodes[IsLeaf ? NoValue : Shape.A];
  const Node &B = Nodes[Shape.B];
  Shape.Depth = std::max(A.Depth, B.Depth) + 1;
  if (Shape.Depth > DeepestValue)
    return UnknownValue;
  uintptr_t Detail = Shape.Label.key();
  if (Shape.Site)
    Detail = reinterpret_cast<uintptr_t>(Shape.Site);
  else if (Shape.Code)
    Detail = reinterpret_cast<uintptr_t>(Shape.Code);
  else if (Shape.Declared)
    Detail = identity(*Shape.Declared);
  const auto [Entry, IsNew] =
      Known.try_emplace({(uint64_t{Shape.A} << 32) | Shape.B,
                         (static_cast<uint64_t>(Shape.Number) << 8) |
                             static_cast<uint8_t>(Shape.Kind),
                         Detail},
                        Nodes.size());
  if (!IsNew)
    return Entry->second;
  Shape.Root =
      Shape.Kind == Field || Shape.Kind == Element ? A.Root : Entry->second;
  // A loop with an unknown end still has one counter.
  Shape.Vague = Shape.Kind != Counter && (A.Vague || B.Vague);
  Shape.FromCaller = A.FromCaller || B.FromCaller;
  if (Shape.Kind == Content && is(A.Root, ValueKind::Variable)) {
    const auto &Holder = *Nodes[A.Root].Declared;
    Shape.FromCaller |=
        Holder.isGlobal() ||
        Holder.Kind == accthreadlint::Variable::Storage::Parameter;
  }
  Nodes.push_back(Shape);
  return Entry->second;
}

Value Values::make(ValueKind Kind, Value A, Value B) {
  if (Kind == Payload && is(A, ValueKind::Function))
    return Nodes[A].A;
  if (A == UnknownValue && Kind != QueueStream)
    return UnknownValue;
  if (Kind == Pick && (is(A, Constant) || is(A, ValueKind::Function)))
    return A;
  return intern({Kind, Kind == Pick && is(A, Pick) ? Nodes[A].A : A, B});
}

Value Values::constant(int64_t Number) {
  if (Number < -LargestInteger || Number > LargestInteger)
    return UnknownValue;
  return intern({.Kind = Constant, .Number = Number});
}

Value Values::variable(const accthreadlint::Variable &Declared) {
  return intern({.Kind = ValueKind::Variable, .Declared = &Declared});
}

Value Values::fresh(const Event &Site, MemoryKind Memory) {
  return intern({.Kind = Fresh, .Site = &Site, .Memory = Memory});
}

Value Values::opaque(const Event &Site, Value Inner) {
  return intern({.Kind = Opaque, .A = Inner, .Site = &Site});
}

Value Values::field(Value Object, Name Label) {
  const Node &N = Nodes[Object];
  if (Object <= UnknownValue || N.Kind == Constant)
    return UnknownValue;
  if (N.Kind == Either)
    return either(field(N.A, Label), field(N.B, Label));
  return intern({.Kind = Field, .A = Object, .Label = Label});
}

Value Values::element(Value Start, Value Offset) {
  const Node &N = Nodes[Start];
  if (Start <= UnknownValue || N.Kind == Constant)
    return UnknownValue;
  if (Offset == NoValue || number(Offset) == 0)
    return Start;
  if (N.Kind == Either && is(N.A, Constant))
    return element(N.B, Offset);
  if (N.Kind == Either)
    return either(element(N.A, Offset), element(N.B, Offset));
  if (N.Kind == Element)
    return element(N.A, binary("+", N.B, Offset));
  return intern({Element, Start, is(Offset, Either) ? UnknownValue : Offset});
}

Value Values::deviceAddress(Value Host) {
  const Node &N = Nodes[Host];
  if (N.Kind == Field || N.Kind == Element || N.Kind == Either)
    return rebuild(N, deviceAddress(N.A),
                   N.Kind == Either ? deviceAddress(N.B) : N.B);
  if (N.Kind == Constant || N.Kind == DeviceAddress ||
      N.Memory == MemoryKind::Device || N.Memory == MemoryKind::Managed)
    return Host;
  return intern({DeviceAddress, std::max(Host, UnknownValue)});
}

Value Values::function(const Procedure *Code, Name Key, Value Object) {
  return intern(
      {.Kind = ValueKind::Function, .A = Object, .Label = Key, .Code = Code});
}

Value Values::binary(Name Operator, Value A, Value B) {
  const llvm::StringRef Sign = Operator.ref();
  if ((Sign == "+" || Sign == "*" || Sign == "==") && number(A))
    std::swap(A, B);
  const std::optional<int64_t> Left = number(A);
  const std::optional<int64_t> Right = number(B);
  if (Left && Right) {
    const std::optional<int64_t> Folded = fold(Sign, *Left, *Right);
    return Folded ? constant(*Folded) : UnknownValue;
  }
  if (Sign == "-" && Right)
    return binary("+", A, constant(-*Right));
  if ((Sign == "*" && Right == 0) ||
      ((Sign == "/" || Sign == "%") && Left == 0))
    return constant(0);
  if ((Sign == "+" && Right == 0) || (Sign == "*" && Right == 1))
    return A;
  const Node &N = Nodes[A];
  if (N.Kind == Counter && Right && number(N.A) &&
      ((Sign == "==" && *Right < number(N.A)) ||
       (Sign == "<" && *Right <= number(N.A))))
    return constant(0);
  if (Sign == "+" && isAddress(N) && N.Kind != Pick)
    return element(A, B);
  if (Sign == "+" && Right && N.Kind == ValueKind::Operator &&
      N.Label == Operator && number(N.B))
    return binary(Operator, N.A, binary(Operator, N.B, B));
  // A test of a flag stays one; any other sum of alternatives is unknown.
  const auto Blurred = [&](Value V) {
    return V <= UnknownValue || (is(V, Either) && Sign != "==");
  };
  if (Blurred(B) || (Blurred(A) && Sign != "%"))
    return UnknownValue;
  return intern({.Kind = ValueKind::Operator,
                 .A = Blurred(A) ? UnknownValue : A,
                 .B = B,
                 .Label = Operator});
}

Value Values::either(Value A, Value B) {
  if (A == B || B == NoValue)
    return A;
  if (A == NoValue)
    return B;
  llvm::SmallVector<Value, 8> All;
  llvm::SmallVector<Value, 8> Given(alternatives(A));
  Given.append(alternatives(B));
  const bool Points =
      llvm::any_of(Given, [&](Value V) { return isAddress(Nodes[V]); });
  for (const Value Each : Given) {
    if (Each == UnknownValue || is(Each, Operator) || is(Each, Counter))
      return UnknownValue;
    if (Points && number(Each) == 0)
      continue;
    const auto Start = [&](Value V) { return is(V, Element) ? Nodes[V].A : V; };
    // A pointer that moves stays in its array.
    Value *Sibling =
        llvm::find_if(All, [&](Value V) { return Start(V) == Start(Each); });
    if (Sibling == All.end())
      All.push_back(Each);
    else if (*Sibling != Each)
      *Sibling = element(Start(Each), UnknownValue);
  }
  if (All.size() > MostAlternatives)
    return UnknownValue;
  // Constants go first. The rest keep their order, so that two pointers which
  // a loop swaps stay apart.
  llvm::SmallVector<Value, 8> Ordered(
      llvm::make_filter_range(All, [&](Value V) { return is(V, Constant); }));
  llvm::sort(Ordered);
  llvm::copy_if(All, std::back_inserter(Ordered),
                [&](Value V) { return !is(V, Constant); });
  Value Joined = Ordered.pop_back_val();
  for (const Value Each : llvm::reverse(Ordered))
    Joined = make(Either, Each, Joined);
  return Joined;
}

Value Values::rebuild(const Node &Like, Value A, Value B) {
  switch (Like.Kind) {
  case Field:
    return field(A, Like.Label);
  case Element:
    return element(A, B);
  case DeviceAddress:
    return deviceAddress(A);
  case Operator:
    return binary(Like.Label, A, B);
  case Either:
    return either(A, B);
  case Pick:
  case Payload:
  case Content:
    return make(Like.Kind, A, B);
  default:
    Node Shape = Like;
    Shape.A = A;
    Shape.B = B;
    return intern(Shape);
  }
}

std::optional<int64_t> Values::number(Value V) const {
  return is(V, Constant) ? std::optional(Nodes[V].Number) : std::nullopt;
}

llvm::SmallVector<Value, 4> Values::alternatives(Value V) const {
  llvm::SmallVector<Value, 4> All;
  for (; is(V, Either); V = Nodes[V].B)
    All.push_back(Nodes[V].A);
  All.push_back(V);
  return All;
}

Value Values::condition(Value V, bool &Holds) const {
  while (is(V, Operator) && Nodes[V].Label.ref() == "==" &&
         number(Nodes[V].B) == 0) {
    V = Nodes[V].A;
    Holds = !Holds;
  }
  return V;
}

bool Values::contains(Value V,
                      llvm::function_ref<bool(const Node &)> Test) const {
  const Node &N = Nodes[V];
  return V != NoValue &&
         (Test(N) || (N.Kind != Fresh && N.Kind != Opaque &&
                      (contains(N.A, Test) || contains(N.B, Test))));
}

bool Values::contains(Value V, ValueKind Kind) const {
  return contains(V, [&](const Node &N) { return N.Kind == Kind; });
}

void Values::setTaken(Value Address, const Event *Where) {
  if (Where && is(Nodes[Address].Root, DeviceAddress))
    Taken.try_emplace(Nodes[Address].Root, Where);
}

} // namespace accthreadlint::analysis
