// What a compute construct does to the data that its code uses.
#pragma once

#include "checker/runtime/data/DataActions.h"

namespace accthreadlint::runtime {

struct KernelAccess {
  /// These two may differ between paths. Pointer is the cell of the last
  /// pointer on the way, or NoTerm.
  Term Address = NoTerm;
  Term Pointer = NoTerm;
  Term Bytes = NoTerm;
  const Step *At = nullptr;
  /// The constant that it stores, or NoTerm.
  Term Stored = NoTerm;
  /// The condition under which the kernel makes it.
  Term Guard = True;
  /// The loops and calls that it is in; see kernels/Nests.h.
  Term Nest = NoTerm;
  /// Its loops may move it in a way that Address does not show.
  bool Wanders = false;
  /// Its pointer was computed in the kernel, perhaps from one that it read.
  bool Derived = false;
  /// Its pointer is passed by value, being in no clause and not mapped itself.
  bool ByValue = false;
  bool Writes = false;

  /// Only some turns make it, or it is atomic.
  bool Partial = false;
  /// It only says that a pointer is stored there.
  bool SetsPointer = false;
  /// It only says that code which we cannot see is given the address.
  bool Unseen = false;
  /// It is of the kernel's own memory, or of a register, so only the kernel's
  /// threads can tell.
  bool Internal = false;
};

struct Kernel {
  /// In the order that the code makes them.
  std::vector<KernelAccess> Accesses;
  /// The objects that each gang or turn has its own copy of.
  llvm::SmallVector<Term, 4> Private;
  /// The shapes of the pointers that the construct's own clauses attach.
  llvm::SmallVector<Term, 4> Attached;
  /// The objects that are copied because no clause names them.
  llvm::SmallVector<Term, 4> Copied;
  /// The unknowns from this one on may differ between its turns.
  Term FirstMade = NoTerm;
  /// The places of the construct's private copies.
  llvm::SmallVector<Term, 4> Copies;
  /// How many gangs, workers and vector lanes it asks for, or NoTerm.
  Term Gangs = NoTerm;
  Term Workers = NoTerm;
  Term Lanes = NoTerm;
};

/// Whether \p Address is in memory that the running kernel has made itself.
bool isOfKernel(Machine &M, Term Address);
void runKernel(Machine &M, const Kernel &Code, Term Stream);
/// For a kernel whose mappings we do not follow, or that stays on the host.
void runForeignKernel(Machine &M, const Kernel &Code);

} // namespace accthreadlint::runtime
