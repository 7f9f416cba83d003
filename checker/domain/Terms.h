// The values that the executor computes with. Numbers, addresses, conditions
// and the runtime's records are all terms, and equal terms have equal ids.
#pragma once

#include "checker/support/HugePages.h"
#include "checker/support/Invariant.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace accthreadlint::domain {

/// A later term has a higher id. The constants 0 and 1 are also the conditions.
enum Term : uint32_t { NoTerm, False, True };
constexpr Term Zero = False;
constexpr Term One = True;

enum class TermKind : uint8_t {
  None,
  Constant, ///< Number.
  Sum,      ///< Number, plus each coefficient times its monomial.
  Product,  ///< Of two or more variables.
  Symbol,   ///< An unknown of a SymbolKind, between two optional bounds.
  Apply,    ///< A Builtin function of its operands.

  Object,        ///< The address of the variable or allocation Number.
  Member,        ///< One of a family: what made operand 0, at these indices.
  Initial,       ///< What an address held before we first saw it.
  Field,         ///< The member Number of the record at an address.
  Element,       ///< An address, moved by some bytes.
  DeviceAddress, ///< The device's copy of an address, and where it was taken.
  Callable,      ///< The procedure Number, and its object if it has one.

  IsEqual, ///< Whether a polynomial is Number.
  IsLess,  ///< Whether a polynomial is less than Number.
  InRange, ///< Whether a family's index is between two bounds.
  Choice,  ///< If the test holds, the second operand, else the third.

  Index, ///< Stands for any subscript, in the key and the value of a family.
  Every, ///< Each value that a finished loop's counter had, between two bounds.

  Record, ///< A fact of the runtime, of the kind in Tag.
  Set,    ///< Records, each with the condition under which it holds.
  Key,    ///< Names a cell of the state: the Slot in Tag, of an address.
  Trace,  ///< The step Number, the trace of its call, and one of its items.
};

enum class SymbolKind : uint8_t {
  Unknown,
  /// What a caller that is not in the run has passed.
  Argument,
  /// The number of any turn of a loop but the first, or of a team's worker.
  Turn,
  /// The number of every turn at once, in a loop that is run only once.
  Sweep,
  /// Whether this thread of a team is the one that runs a block.
  Elected,
  /// Stands for a condition that grew too large to keep.
  Lost,
  /// Whether an allocation failed or an exception was thrown.
  Unlikely,
};

enum class Builtin : uint8_t {
  Operator, ///< Number is the Opcode.
  Pure,     ///< Number is the Name.
  Literal,  ///< Number is the Name.
  QueueStream,
  DeviceCount,
  /// The device of the first thread, and of any other, until it chooses.
  FirstDevice,
  ThreadDevice,
  /// A length that reaches the end of its object.
  Unbounded,
};
constexpr Builtin LastBuiltin = Builtin::Unbounded;

/// What a term has anywhere within it, but for the bounds of symbols.
enum TermFlag : uint8_t {
  HasIndex = 1U << 0,
  HasTurn = 1U << 1,
  HasSweep = 1U << 2,
  HasEvery = 1U << 3,
  HasElected = 1U << 4,
  HasLost = 1U << 5,
  HasUnlikely = 1U << 6,
};

enum TermMark : uint8_t {
  Satisfiable = 1U << 0,
  /// An allocation of host memory that nothing has mapped. A choice among many
  /// of these is not worth keeping: most are the nodes of lists and trees.
  Plain = 1U << 1,
  /// An object that an unknown pointer may lead to.
  Escaped = 1U << 2,
  /// An object that has been mapped, in whole or in part.
  Mapped = 1U << 3,
  /// An unknown that stands for a value which the model does not keep, and
  /// which may well be a constant.
  Opaque = 1U << 4,
  /// A shape that some state has held a family of cells for.
  HasFamily = 1U << 5,
  /// An unknown that stands for what a loop has added up after any turn.
  Accumulated = 1U << 6,
  /// A key that some state has held a value for.
  HasValue = 1U << 7,
};

struct Node {
  TermKind Kind = TermKind::None;
  uint8_t Tag = 0;
  uint8_t Flags = 0;
  /// What has been learnt of it since it was made.
  mutable uint8_t Marks = 0;
  /// How many tests a Choice has, counted as a tree. It saturates.
  uint16_t Tests = 0;
  uint32_t Count = 0;
  /// The latest symbol or object within it.
  Term Newest = NoTerm;
  /// The object that an address lies in; any other term is its own.
  Term Root = NoTerm;
  /// Kept by shapeOf.
  mutable Term Shape = NoTerm;
  /// The first term that has this one for its latest operand, and that term's
  /// hash. Most have no other, and so need no table.
  mutable Term User = NoTerm;
  mutable uint32_t UserHash = 0;
  int64_t Number = 0;
  const Term *First = nullptr;

  llvm::ArrayRef<Term> operands() const { return {First, Count}; }
  Term operator[](size_t Index) const {
    ACC_INVARIANT(Index < Count && "no such operand");
    return First[Index];
  }
  bool has(unsigned Flag) const { return (Flags & Flag) != 0; }
  bool is(SymbolKind Wanted) const {
    return Kind == TermKind::Symbol && Tag == static_cast<uint8_t>(Wanted);
  }
  bool is(Builtin Wanted) const {
    return Kind == TermKind::Apply && Tag == static_cast<uint8_t>(Wanted);
  }
  template <typename T> const T *pointer() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it was made from one.
    return reinterpret_cast<const T *>(Number);
  }
};

/// The functions whose results are kept in the cache of conditions.
enum class Memoized : uint8_t {
  Sum = 2,
  Difference,
  Product,
  Positive,
  FirstTurn,
  Swept,
  Span,
  Weakened,
  WithinGuard,
  PlainSweeps,
  Reach,
  RoughQuotient,
  Linear,
  Equal,
  Less,
  Single
};

class Terms {
public:
  Terms();

  /// The reference holds as long as the table.
  const Node &operator[](Term Id) const {
    return Chunks[Id >> ChunkBits][Id & (ChunkSize - 1)];
  }
  TermKind kind(Term Id) const { return (*this)[Id].Kind; }
  Term root(Term Id) const { return (*this)[Id].Root; }
  /// The one unknown that all claims with a forgotten condition share.
  Term forgotten() const { return Forgotten; }
  /// The id that the next term will have.
  Term next() const { return static_cast<Term>(Count); }
  /// How many terms have been looked up or combined, for the limit on time.
  uint64_t operations() const { return Operations; }
  /// An estimate, which is the same in each run of the same code.
  size_t bytes() const;

  Term make(TermKind Kind, llvm::ArrayRef<Term> Operands, int64_t Number = 0,
            uint8_t Tag = 0);
  /// These two are the same, but quicker.
  Term make(TermKind Kind, std::same_as<Term> auto Operand, int64_t Number = 0,
            uint8_t Tag = 0) {
    return unary(Kind, Operand, Number, Tag);
  }
  Term choice(Term Test, Term Then, Term Else);
  Term constant(int64_t Value) {
    const bool IsSmall = Value >= SmallestConstant && Value < LargestConstant;
    const Term Known =
        IsSmall ? SmallConstants[Value - SmallestConstant] : NoTerm;
    return Known != NoTerm ? Known : newConstant(Value);
  }
  std::optional<int64_t> number(Term Id) const {
    const Node &N = (*this)[Id];
    return N.Kind == TermKind::Constant ? std::optional(N.Number)
                                        : std::nullopt;
  }
  /// A new one at each call.
  Term symbol(SymbolKind Kind = SymbolKind::Unknown, Term Lowest = NoTerm,
              Term Highest = NoTerm);
  Term apply(Builtin Name) {
    Term &Known = Nullary[static_cast<size_t>(Name)];
    return Known != NoTerm ? Known : Known = apply(Name, {});
  }
  Term apply(Builtin Name, llvm::ArrayRef<Term> Operands, int64_t Number = 0) {
    return make(TermKind::Apply, Operands, Number, static_cast<uint8_t>(Name));
  }

  /// A lossy cache for the operations on conditions. The entry of these
  /// operands holds NoTerm unless it has their result.
  Term &cached(Term A, Term B, Term C) {
    ++Operations;
    // The entries of recent terms lie side by side, and so stay in the
    // processor's cache.
    const size_t Spread =
        (mix((uint64_t{A} << 32) | B, uint64_t{C} << 16) >> 16) % CacheWindow;
    CacheEntry &Entry =
        Cache[((size_t{std::max({A, B, C})} * 2) + Spread) % CacheEntries];
    if (Entry.A != A || Entry.B != B || Entry.C != C)
      Entry = {A, B, C, NoTerm};
    return Entry.Result;
  }

  /// The same for the result of \p Compute, which is a function of \p A and \p
  /// B alone.
  template <typename F>
  Term remembered(Memoized Which, Term A, Term B, F Compute) {
    const Term Tag = constant(static_cast<int64_t>(Which));
    if (const Term Known = cached(Tag, A, B))
      return Known;
    const Term Result = Compute();
    return cached(Tag, A, B) = Result;
  }
  /// Whether more than one test has been made of \p Polynomial, so that they
  /// may contradict each other.
  bool hasSeveralTests(Term Polynomial) const {
    return TestsOf.lookup(Polynomial) > 1;
  }

private:
  static constexpr unsigned ChunkBits = 12;
  static constexpr uint32_t ChunkSize = 1U << ChunkBits;
  static constexpr size_t CacheEntries = 1U << 15;
  static constexpr size_t CacheWindow = 1U << 12;
  static constexpr int64_t SmallestConstant = -64;
  static constexpr int64_t LargestConstant = 448;
  struct Bucket {
    uint32_t Hash = 0;
    Term Id = NoTerm;
  };
  /// The terms whose latest operand is in one chunk. Most terms are made of
  /// recent ones, so the tables in use stay in the processor's cache.
  struct Table {
    std::vector<Bucket> Buckets;
    size_t Used = 0;
  };
  struct CacheEntry {
    Term A = NoTerm;
    Term B = NoTerm;
    Term C = NoTerm;
    Term Result = NoTerm;
  };

  static uint64_t mix(uint64_t Hash, uint64_t Value) {
    Hash = (Hash ^ Value) * 0x9E3779B97F4A7C15ULL;
    return Hash ^ (Hash >> 29);
  }
  Term newConstant(int64_t Value);
  Term unary(TermKind Kind, Term Operand, int64_t Number, uint8_t Tag);
  template <size_t Extent>
  Term intern(TermKind Kind, std::span<const Term, Extent> Operands,
              int64_t Number, uint8_t Tag);
  Term append(TermKind Kind, llvm::ArrayRef<Term> Operands, int64_t Number,
              uint8_t Tag);
  void grow(Table &Full);

  /// Holds the chunks, the operands and the cache.
  HugeArena Arena;
  std::vector<Node *> Chunks;
  uint32_t Count = 0;

  /// By chunk.
  std::vector<Table> Tables;

  Term Forgotten = NoTerm;
  uint64_t Operations = 0;
  std::array<Term, LargestConstant - SmallestConstant> SmallConstants = {};
  std::array<Term, static_cast<size_t>(LastBuiltin) + 1> Nullary = {};
  CacheEntry *Cache;
  llvm::DenseMap<Term, unsigned> TestsOf;
};

} // namespace accthreadlint::domain
