// Gets the findings of one file, under the settings of clang-tidy and of
// `.accthreadlint.yaml`.
#pragma once

#include "checker/config/Selection.h"
#include "clang-tidy-plugin/Host.h"

namespace accthreadlint::plugin {

/// What clang-tidy's configuration asks for. An empty option is not set.
struct Request {
  config::CheckList Checks;
  std::string Compiler;
  std::string Devices;
};

llvm::Expected<std::vector<Finding>>
analyse(Host &Parsed, clang::ASTContext &Context, const Request &Asked);

} // namespace accthreadlint::plugin
