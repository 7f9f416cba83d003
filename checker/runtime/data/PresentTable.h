// Which data each device has, and how often it is held (OpenACC 3.3, 2.6.7).
#pragma once

#include "checker/domain/Extent.h"
#include "checker/runtime/Machine.h"

namespace accthreadlint::runtime {

/// One entry of a device's table. With no count left, it is what remains of
/// one: it says that the data was there and has been removed.
struct Mapping {
  Extent Where;
  /// NoTerm if it is on every device.
  Term Device = NoTerm;
  /// Where it was made, or removed.
  Term Trace = NoTerm;
  /// It is in doubt once the state's Era is another.
  Term Era = False;

  uint16_t Structured = 0;
  uint16_t Dynamic = 0;
  /// A caller that is not in the run may hold it too.
  bool Assumed = false;
  /// Only a `present` has said that it is there.
  bool Asserted = false;
  /// Code that we cannot see may have removed it, or attached its pointers.
  bool Doubtful = false;
  /// The program has written the device's copy itself, pointers and all.
  bool Patched = false;
  /// It was still held when its memory was released.
  bool Abandoned = false;
  /// Its clause names a pointer without a section.
  bool Bare = false;

  static Mapping of(const Terms &T, Term Record);
  Term record(Machine &M) const;
  bool isLive() const { return Structured + Dynamic > 0; }
  bool isOfHostData() const { return !Asserted && !Doubtful; }
};

/// What a table says of some data on the current device.
struct Presence {
  /// The live entries that hold it. Their guards exclude each other.
  GuardedList Entries;
  /// The condition under which one does.
  Term Found = False;
  /// Where none does, it is surely absent.
  bool Complete = false;
};

/// The address of an extent is no Choice in any of these.
Presence presenceOf(Machine &M, const Extent &Wanted);
/// The entry that holds \p Data on every ordinary path, or NoTerm.
Term findMapping(Machine &M, const Extent &Data);
void addMapping(Machine &M, const Mapping &Added);
void replaceMapping(Machine &M, Term Old, const Mapping &New);
/// The mappings of the object at \p Address may have changed out of our sight.
void doubtMappings(Machine &M, Term Address);
void doubtAttachments(Machine &M, Term Address);
void doubtAllMappings(Machine &M);
/// \p Guard where \p Entry has any bytes: a symbolic length is large, so
/// `if (n > 0)` guards nothing.
Term whenNotEmpty(Terms &T, Term Guard, const Mapping &Entry);
/// Whether \p Entry may have ended out of our sight.
bool isInDoubt(Machine &M, const Mapping &Entry);

/// Counts a use of device data by the running step, in \p Item unless that is
/// null.
void countUse(Machine &M, const DataItem *Item, Knowledge Known);
/// What is known of \p Data, which \p Table is about.
Knowledge knowledgeOf(Machine &M, const Extent &Data, const Presence &Table);

} // namespace accthreadlint::runtime
