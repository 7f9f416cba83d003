// The part of a member that is meant, as a span in each array around it.
#pragma once

#include "checker/domain/Extent.h"

#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace accthreadlint::domain {

/// Offsets in bytes.
struct Span {
  Term Start = Zero;
  /// All from Start to here is in it. It is Start if no byte is sure to be.
  Term End = Zero;
  /// Nothing from here on is.
  Term Limit = Zero;
  /// It reaches over all that is mapped, so an unknown subscript lies within.
  bool Whole = false;

  bool isVague() const { return End == Start; }
  bool operator==(const Span &) const = default;
};

/// The outermost array comes first. Arrays that it has no span for are whole.
using Box = llvm::SmallVector<Span, 2>;

/// What an access of \p Bytes touches over all turns of the loops that it
/// sweeps. \p Bytes is NoTerm if it is not known.
Box boxOf(Terms &T, Term Address, Term Bytes);

/// The same, but an access to every few numbers has the small records that
/// those are in.
Box recordsOf(Terms &T, Term Address, Term Bytes);

/// Compares the offsets in one object. The unknowns in its sizes are taken to
/// be large; of any other, such as a subscript, nothing is assumed.
class Ruler {
public:
  explicit Ruler(Terms &T) : T(T) {}

  void addSize(Term Bytes);
  /// A part of the object that is mapped.
  void addSection(const Extent &Mapped);

  bool isBeyond(Term A, Term B) const;
  bool isAtLeast(Term A, Term B) const;
  /// \p Condition with its tests of the sizes decided.
  Term whenLarge(Term Condition) const;

  /// \p Part with its whole spans marked.
  Box measured(Box Part) const;
  bool areApart(const Box &A, const Box &B) const;
  /// Whether some byte is in both. With \p Loosely, it is enough that each has
  /// unknown elements from all over.
  bool meet(const Box &A, const Box &B, bool Loosely) const;
  bool covers(const Box &Outer, const Box &Inner) const;
  /// What is surely left of \p From without \p Gone.
  llvm::SmallVector<Box, 2> without(const Box &From, const Box &Gone) const;
  /// What \p Part surely shares with \p Within.
  std::optional<Box> clipped(const Box &Part, const Box &Within) const;

private:
  bool isOfSizes(Term Value) const;
  bool meet(const Span &A, const Span &B, bool Loosely) const;
  Span spanAt(const Box &Part, size_t Depth) const;

  Terms &T;
  llvm::SmallVector<Term, 4> Sizes;
  llvm::SmallVector<Extent, 2> Sections;
};

} // namespace accthreadlint::domain
