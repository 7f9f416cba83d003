// What a front end asks of a project, and how it hears of the work.
#pragma once

#include "checker/config/Finder.h"
#include "checker/input/Reading.h"

#include <string>
#include <vector>

namespace accthreadlint::project {

struct Request {
  /// Files and folders.
  std::vector<std::string> Inputs;
  /// Folders that are read, and not reported on.
  std::vector<std::string> Context;
  std::string StdinName;
  /// For every file, as any compiler spells them.
  std::vector<std::string> Flags;
  /// With an empty CacheFolder for the user's own, unless NoCache.
  input::Options Reading;
  bool NoCache = false;

  /// If it is set, only the functions of this file are entry points.
  Name EntriesIn;

  config::Overrides Settings;

  /// The findings to leave out.
  std::string Baseline;
  bool UnusedNolint = false;
  bool Verbose = false;
  bool Timing = false;

  /// Empty for no cache.
  std::string cacheFolder() const;
};

/// Hears nothing, unless a front end overrides it.
class Listener {
public:
  virtual ~Listener() = default;

  /// One line on what was assumed or left out.
  virtual void say(const llvm::Twine & /*Message*/) {}
  /// Called as files are read, and with 0 of 0 when that ends.
  virtual void progress(size_t /*Done*/, size_t /*Total*/) {}
  virtual void finished(llvm::StringRef /*Phase*/) {}
};

} // namespace accthreadlint::project
