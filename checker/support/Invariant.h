// An assertion that stays on in every build: a wrong answer costs more than it
// does.
#pragma once

#include "llvm/Support/ErrorHandling.h"

#define ACC_INVARIANT(...)                                                     \
  ((__VA_ARGS__)                                                               \
       ? void()                                                                \
       : llvm::llvm_unreachable_internal(#__VA_ARGS__, __FILE__, __LINE__))
