// A YAML document as a tree. LLVM's parser gives each node once, in order; a
// tree lets the reader look at the version before anything else.
#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace accthreadlint::config {

struct YamlNode {
  enum class Kind : uint8_t { Null, Scalar, List, Map };
  Kind Type = Kind::Null;
  /// "file:line:column".
  std::string Place;
  std::string Text;
  /// Of a map: one for each of the items.
  std::vector<YamlNode> Keys;
  std::vector<YamlNode> Items;

  const YamlNode *find(llvm::StringRef Key) const;
  /// An error at this node.
  llvm::Error fault(const llvm::Twine &Message) const;
};

/// \p Path only names the text in errors.
llvm::Expected<YamlNode> parseYaml(llvm::StringRef Text, llvm::StringRef Path);

} // namespace accthreadlint::config
