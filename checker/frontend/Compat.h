// Every difference between the versions of LLVM that we build on.
//
// One needs no code. In LLVM 19, a structured binding to a StringMap's entry
// copies the value, so use getValue() where a reference to it is kept.
#pragma once

#include "llvm/Config/llvm-config.h"

// These headers are large, so only the files that need one include it.
#if LLVM_VERSION_MAJOR >= 22
#define ACCTHREADLINT_DRIVER_OPTIONS_HEADER "clang/Options/Options.h"
#define ACCTHREADLINT_TIDY_REGISTRY_HEADER "clang-tidy/ClangTidyModule.h"
#else
#define ACCTHREADLINT_DRIVER_OPTIONS_HEADER "clang/Driver/Options.h"
#define ACCTHREADLINT_TIDY_REGISTRY_HEADER                                     \
  "clang-tidy/ClangTidyModuleRegistry.h"
#endif

namespace clang::driver {}

namespace accthreadlint::compat {

#if LLVM_VERSION_MAJOR >= 22
namespace options = clang;
#else
namespace options = clang::driver;
#endif

} // namespace accthreadlint::compat
