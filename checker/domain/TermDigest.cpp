#include "checker/domain/TermDigest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/xxhash.h"

namespace accthreadlint::domain {

void TermDigest::add(Term Value) {
  const Node &N = T[Value];
  const uint64_t Head = (uint64_t{N.Count} << 16) | (uint64_t{N.Tag} << 8) |
                        static_cast<uint64_t>(N.Kind);
  if (N.Kind <= TermKind::Constant)
    return Words.append({Head, static_cast<uint64_t>(N.Number)});
  const auto [Entry, IsNew] = Numbers.try_emplace(Value, Numbers.size() + 1);
  if (!IsNew)
    return Words.push_back(~uint64_t{Entry->second});
  Words.push_back(Head);
  if (N.Kind == TermKind::Symbol || N.Kind == TermKind::Object)
    Names.emplace_back(Value, Entry->second);
  else
    Words.push_back(N.Number);
  for (const Term Operand : N.operands())
    add(Operand);
}

uint64_t TermDigest::digest() && {
  llvm::sort(Names);
  llvm::append_range(Words, llvm::make_second_range(Names));
  return llvm::xxh3_64bits(llvm::ArrayRef(
      reinterpret_cast<const uint8_t *>(Words.data()), Words.size_in_bytes()));
}

} // namespace accthreadlint::domain
