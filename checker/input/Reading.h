// Gets the model of each file of a run: works out its flags, then takes it
// from the cache or has a worker process parse it.
#pragma once

#include "checker/ir/Unit.h"
#include "checker/support/Shortcuts.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace accthreadlint::input {

struct Source {
  /// An absolute path without symbolic links.
  std::string Path;
  /// The user's flags, as any compiler spells them: those of the configuration,
  /// then those after `--`.
  std::vector<std::string> Flags;
  /// The text of an unsaved buffer.
  std::optional<std::string> Contents;
  /// The user did not name it: it was found in a folder.
  bool Found = false;
  /// It may not be C or C++, so it is read only where another source includes
  /// it.
  bool OnlyIncluded = false;
  /// The compiler, if it is known. It overrides a compilation database's.
  Compiler With;
  /// Its functions that nothing in the run needs, whose bodies are not parsed.
  /// In order.
  std::vector<std::string> Idle;
};

class Preamble;

/// The latest preamble, for later files with the same flags.
struct KeptPreamble {
  std::string Flags;
  std::shared_ptr<const Preamble> Made;
};

struct Options {
  /// The folder or file given to `-p`; empty to search for a database.
  std::string Database;
  /// "auto", "none" or the folder of a CUDA toolkit or HPC SDK.
  std::string Sdk = "auto";
  /// 0 for all cores.
  unsigned Jobs = 0;
  Shortcuts Taken;
  /// Empty for no cache.
  std::string CacheFolder;
  /// Unsaved text by real path, for sources and headers alike.
  llvm::StringMap<std::string> Buffers;
  std::function<void(size_t Done, size_t Total)> Progress;
  /// Readings with no change on disk between them may share this.
  std::shared_ptr<KeptPreamble> Kept;
};

struct Models {
  /// One for each source, in order; a file that could not be read has a failed
  /// one. A file that another of the sources includes has none, unless it is a
  /// source and that one has errors; nor has a header found in a folder that
  /// has nothing to check.
  std::vector<Unit> Units;
  /// What was guessed, one line each.
  std::vector<std::string> Assumptions;
  /// A hash that is the same only for the same units.
  std::string Digest;
  /// Each path that was read, or looked for in vain.
  std::vector<std::string> Consulted;
  size_t FromCache = 0;
  /// How many were parsed after a shared preamble.
  size_t FromPreamble = 0;
  /// And after a shared parse of some of the project's headers.
  size_t FromPrelude = 0;
};

/// Whether a folder's file is one to check, by its name.
bool isSourceName(llvm::StringRef Path);

/// Fails only for a fault of the whole run, such as a damaged database.
llvm::Expected<Models> read(const std::vector<Source> &Sources,
                            const Options &Settings);

} // namespace accthreadlint::input
