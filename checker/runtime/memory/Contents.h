// The numbers and pointers that the host's memory holds. Every address here may
// differ between paths.
#pragma once

#include "checker/runtime/Machine.h"

namespace accthreadlint::runtime {

/// Whether \p Address, which is no Choice, can be that of anything.
inline bool isUsable(const Terms &T, Term Address) {
  return T.kind(T.root(Address)) != TermKind::Constant;
}

Term load(Machine &M, Term Address);
void store(Machine &M, Term Address, Term Value, bool Pointer);
/// With \p Elements, these act on the rest of the array too.
void copyContents(Machine &M, Term To, Term From, bool Elements);
void zeroContents(Machine &M, Term Address, bool Elements);
void forgetContents(Machine &M, Term Address, bool Elements);
/// The object then holds what it held before we first saw it.
void eraseContents(Machine &M, Term Root);
/// For memory that a transfer has written, which leaves its pointers as they
/// are (OpenACC 3.3, 2.7.2).
void forgetNumbers(Machine &M, Term Address);
/// Code that we cannot see has run, and may have set the globals that no file
/// of the run defines.
void forgetForeignNumbers(Machine &M);

/// \p Addresses, and the objects that the pointers in them lead to.
llvm::SmallVector<Term, 8> reachableFrom(Machine &M,
                                         llvm::ArrayRef<Term> Addresses);

/// The search for what is reachable ends once it has more than this.
constexpr size_t MostReached = 64;

} // namespace accthreadlint::runtime
