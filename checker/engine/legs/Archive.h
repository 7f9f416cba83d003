// Keeps legs between runs. One is used again while all the code that it could
// reach is the same, wherever that now stands.
#pragma once

#include "checker/engine/legs/Agenda.h"
#include "checker/engine/legs/Codec.h"

namespace accthreadlint::engine {

class Archive {
public:
  Archive(const link::Linker &Link, llvm::ArrayRef<link::Program> Programs,
          const Options &How, uint64_t MostDepth)
      : Link(Link), Programs(Programs), Store(*How.Kept), MostDepth(MostDepth),
        Hashes(Link, Programs, How), Book(Link, Hashes) {}

  /// The leg that starts with \p First, if one is kept and \p Fits accepts it.
  /// \p Spreads is as the leg finds it; see ProgramLog.
  std::optional<Leg> load(const Task &First, bool Spreads,
                          llvm::function_ref<bool(const Leg &)> Fits);
  void store(const Task &First, bool Spreads, Leg &Done);

private:
  std::string keyOf(const Task &First, bool Spreads) const;

  const link::Linker &Link;
  llvm::ArrayRef<link::Program> Programs;
  LegStore &Store;
  uint64_t MostDepth;
  Digests Hashes;
  AddressBook Book;
};

} // namespace accthreadlint::engine
