// Of a file that is read only for what the run calls, most functions are of no
// concern. This tells which from the text, before the file is parsed.
#pragma once

#include "checker/input/DefinedNames.h"
#include "checker/ir/Unit.h"

#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <set>

namespace accthreadlint::project {

/// By path, the functions whose bodies need no parse.
using IdleFunctions = std::map<std::string, std::vector<std::string>>;

class Abridger {
public:
  /// Unless it \p Abridges, each file is needed whole, and so is read once.
  explicit Abridger(bool Abridges) : Abridges(Abridges) {}

  void add(const std::string &Path);
  /// For the files that have been added since the last time, and those of which
  /// \p Units turn out to need more.
  IdleFunctions changes(llvm::ArrayRef<Unit> Units);

private:
  struct File {
    std::unique_ptr<llvm::MemoryBuffer> Text;
    input::Outline Parts;
    std::set<llvm::StringRef> Idle;
    bool Changed = true;
  };

  bool takeNeeded(File &Own);

  const bool Abridges;
  std::map<std::string, File> Files;
  input::Outline::Words Needed;
  /// The functions of the files that are read whole, and those that call them.
  input::Outline::Words Reported;
};

} // namespace accthreadlint::project
