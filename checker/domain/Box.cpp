#include "checker/domain/Box.h"

#include "checker/domain/Addresses.h"
#include "checker/domain/Conditions.h"
#include "checker/domain/Polynomial.h"
#include "checker/domain/Substitution.h"
#include "checker/ir/Expr.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace accthreadlint::domain {
namespace {

bool isUnbounded(const Terms &T, Term Value) {
  return T[Value].is(Builtin::Unbounded);
}

/// `i % k` and `i / k` also go through every value of a range.
Term withPlainSweeps(Terms &T, Term Offset) {
  const auto Rule = [&](Term Part) {
    const Node &N = T[Part];
    if (!N.has(HasSweep) || N.Kind == TermKind::Initial)
      return Part;
    if (!N.is(Builtin::Operator) || !T[N[0]].is(SymbolKind::Sweep) ||
        T[N[1]].has(HasSweep))
      return NoTerm;
    const Term Last = boundOf(T, N[0], Side::Highest);
    if (Last == NoTerm)
      return Part;
    const auto Code = static_cast<Opcode>(N.Number);
    if (Code == Opcode::Divide)
      return T.symbol(SymbolKind::Sweep, Zero, divide(T, Last, N[1]));
    const Term Highest = subtract(T, N[1], One);
    return Code == Opcode::Remainder &&
                   isPositive(T, add(T, subtract(T, Last, Highest), One))
               ? T.symbol(SymbolKind::Sweep, Zero, Highest)
               : Part;
  };
  return T.remembered(Memoized::PlainSweeps, Offset, NoTerm,
                      [&] { return Substitution(T, Rule)(Offset); });
}

/// The least step of the loops in \p Offset.
Term strideOf(Terms &T, Term Offset) {
  int64_t Least = 0;
  for (const auto &[Monomial, Coefficient] : Polynomial(T, Offset).Monomials)
    if (T[Monomial].is(SymbolKind::Sweep) &&
        (Least == 0 || std::abs(Coefficient) < Least))
      Least = std::abs(Coefficient);
  return Least == 0 ? One : T.constant(Least);
}

/// The size of the records that \p Offset steps over, as far as it tells.
Term recordSize(Terms &T, Term Offset) {
  const Term Stride = strideOf(T, Offset);
  // A start between two steps shows that the loop passes records by.
  return Polynomial(T, Offset).Constant % T[Stride].Number == 0 ? Stride : One;
}

Span measureSpan(Terms &T, Term Address, Term Bytes) {
  const Term Rest = T.apply(Builtin::Unbounded);
  Term Offset = offsetOf(T, Address);
  if (T[Offset].has(HasSweep))
    Offset = withPlainSweeps(T, Offset);
  const Term Own = Bytes == NoTerm || T[Bytes].has(HasSweep) ? One : Bytes;
  const Extent All = sweptBy(T, offsetBy(T, baseOf(T, Address), Offset), Own);
  const Term Start = offsetOf(T, All.Address);
  if (T[Start].has(HasSweep))
    return {Zero, Zero, Rest};
  const auto After = [&](Term Length) {
    return isUnbounded(T, Length) ? Rest : add(T, Start, Length);
  };
  if (Own != Bytes)
    return {Start, Bytes == NoTerm ? After(One) : Start, Rest};
  return {Start, After(T[All.Bytes].has(HasSweep) ? Own : All.Bytes),
          After(All.Reach)};
}

Span spanOf(Terms &T, Term Address, Term Bytes) {
  const Node &Known = T[T.remembered(Memoized::Span, Address, Bytes, [&] {
    const Span Own = measureSpan(T, Address, Bytes);
    return T.make(TermKind::Record, {Own.Start, Own.End, Own.Limit});
  })];
  return {Known[0], Known[1], Known[2]};
}

} // namespace

Box boxOf(Terms &T, Term Address, Term Bytes) {
  Box Part = {spanOf(T, Address, Bytes)};
  while ((Address = parentOf(T, Address)) != NoTerm)
    Part.insert(Part.begin(),
                spanOf(T, Address, recordSize(T, offsetOf(T, Address))));
  return Part;
}

Box recordsOf(Terms &T, Term Address, Term Bytes) {
  const Term Offset = offsetOf(T, Address);
  const int64_t Stride = T[strideOf(T, Offset)].Number;
  // A longer step is more likely a row of a grid than a record.
  constexpr int64_t MostNumbers = 16;
  const int64_t Size = Bytes == NoTerm ? 0 : T.number(Bytes).value_or(0);
  if (Stride <= Size || Stride > MostNumbers * Size)
    return boxOf(T, Address, Bytes);
  const int64_t Within = Polynomial(T, Offset).Constant % Stride;
  return boxOf(T,
               offsetBy(T, Address, T.constant(-std::max<int64_t>(Within, 0))),
               T.constant(Stride));
}

void Ruler::addSize(Term Bytes) {
  if (Bytes != NoTerm && !T.number(Bytes) && !llvm::is_contained(Sizes, Bytes))
    Sizes.push_back(Bytes);
}

void Ruler::addSection(const Extent &Mapped) {
  addSize(Mapped.Bytes);
  if (!llvm::is_contained(Sections, Mapped))
    Sections.push_back(Mapped);
}

bool Ruler::isOfSizes(Term Value) const {
  const Node &N = T[Value];
  if (N.Kind == TermKind::Constant)
    return true;
  if (N.Kind == TermKind::Sum || N.Kind == TermKind::Product ||
      (N.is(Builtin::Operator) &&
       N.Number == static_cast<int64_t>(Opcode::Divide)))
    return llvm::all_of(N.operands(),
                        [&](Term Part) { return isOfSizes(Part); });
  return llvm::any_of(Sizes,
                      [&](Term Size) { return mentions(T, Size, Value); });
}

bool Ruler::isBeyond(Term A, Term B) const {
  if (isUnbounded(T, A) || isUnbounded(T, B))
    return !isUnbounded(T, B);
  const Term Difference = subtract(T, A, B);
  if (const std::optional<int64_t> Known = T.number(Difference))
    return *Known > 0;
  // It must grow with the sizes: rounding could undo any fixed difference.
  constexpr int64_t AnyConstant = int64_t{1} << 40;
  return !T[Difference].has(HasTurn | HasEvery | HasSweep) &&
         isPositive(T, Difference) &&
         isPositive(T, subtract(T, Difference, T.constant(AnyConstant))) &&
         isOfSizes(Difference);
}

Term Ruler::whenLarge(Term Condition) const {
  return decide(T, Condition, [&](Term Test) -> std::optional<bool> {
    const Node &N = T[Test];
    if (N.Kind == TermKind::InRange)
      return std::nullopt;
    if (isBeyond(N[0], T.constant(N.Number)))
      return false;
    if (isBeyond(T.constant(N.Number), N[0]))
      return N.Kind == TermKind::IsLess;
    return std::nullopt;
  });
}

bool Ruler::isAtLeast(Term A, Term B) const {
  return A == B || B == Zero || isBeyond(A, B);
}

Span Ruler::spanAt(const Box &Part, size_t Depth) const {
  const Term Rest = T.apply(Builtin::Unbounded);
  return Depth < Part.size() ? Part[Depth] : Span{Zero, Rest, Rest, true};
}

Box Ruler::measured(Box Part) const {
  for (size_t Depth = 0; Depth < Part.size(); ++Depth) {
    Span &Own = Part[Depth];
    bool Known = false;
    bool Short = false;
    for (const Extent &Mapped : Sections) {
      if (depthOf(T, Mapped.Address) != Depth || isUnbounded(T, Mapped.Bytes))
        continue;
      Known = true;
      Short |= offsetOf(T, Mapped.Address) != Zero ||
               isBeyond(Mapped.Bytes, Own.End) ||
               (T.number(Own.End) && !T.number(Mapped.Bytes));
    }
    // What grows with a loop's turn may end at what the earlier turns wrote.
    Own.Whole = Own.Start == Zero && !Own.isVague() && Own.End == Own.Limit &&
                !T[Own.End].has(HasTurn) &&
                (Known ? !Short : !T.number(Own.End));
  }
  return Part;
}

bool Ruler::areApart(const Box &A, const Box &B) const {
  const auto Follows = [&](const Span &Later, const Span &Earlier) {
    return Later.Start == Earlier.Limit || isBeyond(Later.Start, Earlier.Limit);
  };
  return llvm::any_of(llvm::zip(A, B), [&](const auto &Both) {
    const auto &[First, Second] = Both;
    return Follows(First, Second) || Follows(Second, First);
  });
}

bool Ruler::meet(const Span &A, const Span &B, bool Loosely) const {
  if ((A.Whole && !A.isVague()) || (B.Whole && !B.isVague()))
    return true;
  if (A.isVague() || B.isVague())
    return Loosely && A.Whole && B.Whole;
  return A.Start == B.Start ||
         (isBeyond(A.End, B.Start) && isBeyond(B.End, A.Start));
}

bool Ruler::meet(const Box &A, const Box &B, bool Loosely) const {
  return !areApart(A, B) &&
         llvm::all_of(llvm::zip(A, B), [&](const auto &Both) {
           return meet(std::get<0>(Both), std::get<1>(Both), Loosely);
         });
}

bool Ruler::covers(const Box &Outer, const Box &Inner) const {
  return llvm::all_of(llvm::seq(Outer.size()), [&](size_t Depth) {
    const Span Own = spanAt(Inner, Depth);
    return isAtLeast(Own.Start, Outer[Depth].Start) &&
           isAtLeast(Outer[Depth].End, Own.Limit);
  });
}

llvm::SmallVector<Box, 2> Ruler::without(const Box &From,
                                         const Box &Gone) const {
  if (areApart(From, Gone))
    return {From};
  llvm::SmallVector<Box, 2> Left;
  for (size_t Depth = 0; Depth < Gone.size(); ++Depth) {
    const Span Own = spanAt(From, Depth);
    const Span &Cut = Gone[Depth];
    if (Own.isVague())
      continue;
    const auto Keep = [&](Term Start, Term End) {
      Box &Piece = Left.emplace_back(From);
      while (Piece.size() <= Depth)
        Piece.push_back(spanAt(From, Piece.size()));
      Piece[Depth] = {Start, End, End};
    };
    if (isBeyond(Cut.Start, Own.Start) && isAtLeast(Own.End, Cut.Start))
      Keep(Own.Start, Cut.Start);
    // Where one record ends is not known.
    const bool OneRecord =
        Depth + 1 < Gone.size() && Cut.Limit == add(T, Cut.Start, One);
    if (!OneRecord && !isUnbounded(T, Own.End) &&
        isBeyond(Own.End, Cut.Limit) && isAtLeast(Cut.Limit, Own.Start))
      Keep(Cut.Limit, Own.End);
  }
  return Left;
}

std::optional<Box> Ruler::clipped(const Box &Part, const Box &Within) const {
  if (!meet(Part, Within, /*Loosely=*/false))
    return std::nullopt;
  Box Shared = Part;
  for (size_t Depth = 0; Depth < Within.size(); ++Depth) {
    const Span &Frame = Within[Depth];
    if (Depth == Shared.size())
      Shared.push_back(Frame);
    Span &Own = Shared[Depth];
    if (Frame.Whole && !Frame.isVague())
      continue;
    if (Own.Whole && !Own.isVague()) {
      Own = Frame;
      continue;
    }
    Own.Start = isAtLeast(Own.Start, Frame.Start) ? Own.Start : Frame.Start;
    Own.End = Own.Limit = isAtLeast(Frame.End, Own.End) ? Own.End : Frame.End;
  }
  return Shared;
}

} // namespace accthreadlint::domain
