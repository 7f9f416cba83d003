#include "checker/domain/Terms.h"

#include "checker/support/Invariant.h"

#include <algorithm>

namespace accthreadlint::domain {
namespace {

constexpr size_t FirstBuckets = 1U << 10;

uint8_t flagOf(SymbolKind Kind) {
  switch (Kind) {
  case SymbolKind::Turn:
    return HasTurn;
  case SymbolKind::Sweep:
    return HasSweep;
  case SymbolKind::Elected:
    return HasElected;
  case SymbolKind::Lost:
    return HasLost;
  case SymbolKind::Unlikely:
    return HasUnlikely;
  default:
    return 0;
  }
}

} // namespace

Terms::Terms() : Cache(Arena.Allocate<CacheEntry>(CacheEntries)) {
  std::uninitialized_default_construct_n(Cache, CacheEntries);
  append(TermKind::None, {}, 0, 0);
  constant(0);
  constant(1);
  ACC_INVARIANT(constant(0) == Zero && constant(1) == One);
  Forgotten = symbol(SymbolKind::Lost);
}

size_t Terms::bytes() const {
  return Arena.getBytesAllocated() + (Count * sizeof(Bucket));
}

Term Terms::append(TermKind Kind, llvm::ArrayRef<Term> Operands, int64_t Number,
                   uint8_t Tag) {
  if (Count % ChunkSize == 0)
    Chunks.push_back(Arena.Allocate<Node>(ChunkSize));
  Term *Copy = Arena.Allocate<Term>(Operands.size());
  const Term Id = next();
  Node &N = *new (&Chunks.back()[Count++ % ChunkSize]) Node;
  N = {.Kind = Kind,
       .Tag = Tag,
       .Count = static_cast<uint32_t>(Operands.size()),
       .Root = Id,
       .Number = Number,
       .First = Copy};
  for (const Term Operand : Operands) {
    *Copy++ = Operand;
    N.Flags |= (*this)[Operand].Flags;
    N.Newest = std::max(N.Newest, (*this)[Operand].Newest);
  }
  if (Kind == TermKind::Symbol || Kind == TermKind::Object) {
    N.Newest = Id;
    N.Flags =
        Kind == TermKind::Symbol ? flagOf(static_cast<SymbolKind>(Tag)) : 0;
    return Id;
  }
  if (Kind == TermKind::Index)
    N.Flags |= HasIndex;
  else if (Kind == TermKind::Every)
    N.Flags |= HasEvery;
  else if (Kind == TermKind::Choice)
    N.Tests = std::min(1 + (*this)[N[1]].Tests + (*this)[N[2]].Tests,
                       int{UINT16_MAX});
  else if (Kind == TermKind::Field || Kind == TermKind::Element ||
           Kind == TermKind::DeviceAddress)
    N.Root = root(N[0]);
  else if (Kind == TermKind::IsEqual || Kind == TermKind::IsLess)
    ++TestsOf[N[0]];
  return Id;
}

void Terms::grow(Table &Full) {
  std::vector<Bucket> Larger(std::max(FirstBuckets, Full.Buckets.size() * 2));
  for (const Bucket &Old : Full.Buckets) {
    if (Old.Id == NoTerm)
      continue;
    size_t At = Old.Hash & (Larger.size() - 1);
    while (Larger[At].Id != NoTerm)
      At = (At + 1) & (Larger.size() - 1);
    Larger[At] = Old;
  }
  Full.Buckets = std::move(Larger);
}

template <size_t Extent>
Term Terms::intern(TermKind Kind, std::span<const Term, Extent> Operands,
                   int64_t Number, uint8_t Tag) {
  ACC_INVARIANT(Kind != TermKind::Symbol && "each symbol is a new one");
  ++Operations;
  uint64_t Wide = mix((static_cast<uint64_t>(Kind) << 8) | Tag, Number);
  Term Latest = NoTerm;
  for (const Term Operand : Operands) {
    Wide = mix(Wide, Operand);
    Latest = std::max(Latest, Operand);
  }
  const auto Hash = static_cast<uint32_t>(Wide >> 16);
  const auto Is = [&](Term Id) {
    const Node &N = (*this)[Id];
    return N.Kind == Kind && N.Tag == Tag && N.Number == Number &&
           N.Count == Operands.size() &&
           std::equal(Operands.begin(), Operands.end(), N.First,
                      std::equal_to());
  };
  const Node &Used = (*this)[Latest];
  if (Used.User == NoTerm) {
    Used.UserHash = Hash;
    return Used.User =
               append(Kind, {Operands.data(), Operands.size()}, Number, Tag);
  }
  if (Used.UserHash == Hash && Is(Used.User))
    return Used.User;
  if (Tables.size() < Chunks.size())
    Tables.resize(Chunks.size());
  Table &Own = Tables[Latest >> ChunkBits];
  if (Own.Used * 2 >= Own.Buckets.size())
    grow(Own);
  const llvm::MutableArrayRef<Bucket> Buckets = Own.Buckets;
  size_t At = Hash & (Buckets.size() - 1);
  for (; Buckets[At].Id != NoTerm; At = (At + 1) & (Buckets.size() - 1))
    if (Buckets[At].Hash == Hash && Is(Buckets[At].Id))
      return Buckets[At].Id;
  const Term Id = append(Kind, {Operands.data(), Operands.size()}, Number, Tag);
  Buckets[At] = {Hash, Id};
  ++Own.Used;
  return Id;
}

Term Terms::make(TermKind Kind, llvm::ArrayRef<Term> Operands, int64_t Number,
                 uint8_t Tag) {
  const std::span All(Operands.data(), Operands.size());
  return All.size() == 2 ? intern(Kind, All.first<2>(), Number, Tag)
                         : intern(Kind, All, Number, Tag);
}

Term Terms::unary(TermKind Kind, Term Operand, int64_t Number, uint8_t Tag) {
  return intern(Kind, std::span<const Term, 1>(&Operand, 1), Number, Tag);
}

Term Terms::choice(Term Test, Term Then, Term Else) {
  const std::array Operands = {Test, Then, Else};
  return intern(TermKind::Choice, std::span(Operands), 0, 0);
}

Term Terms::newConstant(int64_t Value) {
  if (Value < SmallestConstant || Value >= LargestConstant)
    return make(TermKind::Constant, {}, Value);
  return SmallConstants[Value - SmallestConstant] =
             make(TermKind::Constant, {}, Value);
}

Term Terms::symbol(SymbolKind Kind, Term Lowest, Term Highest) {
  const Term Bounds[] = {Lowest, Highest};
  const bool Bounded = Lowest != NoTerm || Highest != NoTerm;
  return append(TermKind::Symbol, llvm::ArrayRef(Bounds, Bounded ? 2 : 0), 0,
                static_cast<uint8_t>(Kind));
}

} // namespace accthreadlint::domain
