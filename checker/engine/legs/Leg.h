// A leg is a row of entry points that one executor runs. What it gives depends
// on nothing that ran before, so it can be kept for a later run.
#pragma once

#include "checker/link/Linker.h"
#include "checker/runtime/ProgramNotes.h"
#include "checker/runtime/memory/Pointers.h"

namespace accthreadlint::engine {

/// Asks for the procedure that a Call names, that a Key means From a file, or
/// that is Held in a field or global.
struct Lookup {
  const link::LinkedFile *Main = nullptr;
  const link::Step *Call = nullptr;
  const link::LinkedFile *From = nullptr;
  Name Key;
  runtime::Holder Held = runtime::Holder::None;
  ACC_FIELDS(Main, Call, From, Key, Held)

  const link::Procedure *answer(const link::Linker &Link) const;
};

/// What the linker has told an executor.
class Answers {
public:
  const link::Procedure *ask(const link::Linker &Link, const Lookup &Question);
  bool stillHold(const link::Linker &Link) const;
  ACC_FIELDS(All)

private:
  std::vector<std::pair<Lookup, const link::Procedure *>> All;
  llvm::DenseMap<std::tuple<const void *, const void *, const void *, uintptr_t,
                            runtime::Holder>,
                 const link::Procedure *>
      Known;
};

/// The start of a program, or one of its other entry points.
struct Stage {
  /// Null for the start.
  const link::Procedure *Entry = nullptr;
  std::vector<const link::Procedure *> Entered;
  /// Those that the leg had not called before.
  std::vector<const link::Procedure *> Called;
  ACC_FIELDS(Entry, Entered, Called)
};

/// The stages of a leg that are in one program.
struct LegPart {
  std::vector<Stage> Stages;
  runtime::ProgramNotes Notes;
  ACC_FIELDS(Stages, Notes)
};

struct Leg {
  std::vector<LegPart> Programs;
  /// The executor's symbolic values at its end, and after the initialisers of
  /// its last program.
  size_t Bytes = 0;
  size_t InitialBytes = 0;
  runtime::Observations Seen;
  runtime::PointerLog Pointers;
  Answers Lookups;
  ACC_FIELDS(Programs, Bytes, InitialBytes, Seen, Pointers, Lookups)
};

// Each adds what a later leg has given.
void merge(runtime::Observations &Into, runtime::Observations &&Later);
void merge(runtime::PointerLog &Into, runtime::PointerLog &&Later);
void merge(runtime::ProgramNotes &Into, runtime::ProgramNotes &&Later);

} // namespace accthreadlint::engine
