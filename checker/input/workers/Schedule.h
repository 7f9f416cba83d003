// Gets the models of planned jobs: from the cache where that is still right,
// and from worker processes otherwise.
#pragma once

#include "checker/input/cache/Cache.h"
#include "checker/input/cache/Inputs.h"
#include "checker/input/preamble/PreambleGroups.h"
#include "checker/input/workers/Workers.h"

namespace accthreadlint::input {

class Preamble;
struct Parsed;
struct Prelude;

/// A model, and a hash that is the same only for the same model.
struct HashedModel {
  Unit Model;
  std::string Digest;

  /// Reads what writeModel wrote; the model is a failed one if it cannot.
  static HashedModel from(llvm::StringRef Text, Name File);
  static HashedModel failed(Name File, std::string Reason);
};

class Schedule {
public:
  using Receiver = llvm::function_ref<void(const Job &, HashedModel)>;

  Schedule(Planner &Plan, const Options &Settings)
      : Plan(Plan), Settings(Settings), Stored(Settings.CacheFolder),
        Pool(Settings.Jobs) {}

  /// Calls \p Receive once for each job, in any order.
  void run(llvm::ArrayRef<const Job *> Jobs, Receiver Receive);

  /// The paths that the models so far depend on.
  std::vector<std::string> consulted() const { return Disk.paths(); }

  size_t FromCache = 0;
  size_t FromPreamble = 0;
  size_t FromPrelude = 0;

private:
  using Leftover = std::pair<const Job *, std::shared_ptr<const Preamble>>;

  std::optional<HashedModel> cachedModel(const Job &File);
  bool keyCoversBuffers(const Job &File, const Unit &Model) const;
  std::string build(const Batch &Group);
  std::shared_ptr<const Preamble> preambleFor(const Batch &Group);
  void start(const Job &File, const Preamble *Shared, Receiver Receive);
  void start(const Prelude &Common,
             const std::shared_ptr<const Preamble> &Shared, Receiver Receive,
             std::vector<Leftover> &Left);
  void serve(const Prelude &Common, const Preamble *Shared, const Outlet &Back);
  std::string output(const Job &File, const Parsed &Result,
                     const Preamble *Shared);
  HashedModel modelIn(llvm::StringRef Output, const Job &File);

  Planner &Plan;
  const Options &Settings;
  Cache Stored;
  Workers Pool;
  InputChecker Disk;
  /// By the hash of a preamble's inputs, whether they are unchanged.
  llvm::StringMap<bool> Preambles;
  size_t Done = 0;
  size_t Total = 0;
};

} // namespace accthreadlint::input
