// An address is a path from an object through members and byte offsets. An
// unknown that is used as a pointer is the start of an object of its own.
#pragma once

#include "checker/domain/Terms.h"
#include "checker/support/Name.h"

namespace accthreadlint::domain {

Term fieldOf(Terms &T, Term Address, Name Label);
Term offsetBy(Terms &T, Term Address, Term Bytes);
/// The device's copy of \p Host. \p Taken is a trace, for notes.
Term deviceAddress(Terms &T, Term Host, Term Taken);
/// The host's address for the device's; any other is its own.
inline Term hostAddress(const Terms &T, Term Address) {
  return T.kind(Address) == TermKind::DeviceAddress ? T[Address][0] : Address;
}

/// The start of the array that \p Address is in, and how far in it is.
inline Term baseOf(const Terms &T, Term Address) {
  return T.kind(Address) == TermKind::Element ? T[Address][0] : Address;
}
inline Term offsetOf(const Terms &T, Term Address) {
  return T.kind(Address) == TermKind::Element ? T[Address][1] : Zero;
}
/// The record that the array of \p Address is a member of, or NoTerm.
inline Term parentOf(const Terms &T, Term Address) {
  const Node &Base = T[baseOf(T, Address)];
  return Base.Kind == TermKind::Field ? Base[0] : NoTerm;
}

/// Whether \p Value is surely an address or a function, and so not null.
bool isKnownAddress(const Terms &T, Term Value);
/// The variable or allocation behind \p Address, or NoTerm if it is unknown.
inline Term objectOf(const Terms &T, Term Address) {
  Term Root = T.root(Address);
  while (T.kind(Root) == TermKind::Member)
    Root = T[Root][0];
  return T.kind(Root) == TermKind::Object ? Root : NoTerm;
}

/// Marks the object of \p Address, if it is known.
void markObject(const Terms &T, Term Address, TermMark Mark, bool Set = true);
bool isMarked(const Terms &T, Term Address, TermMark Mark);
/// The variable, allocation or unknown from which \p Address was reached.
Term sourceOf(const Terms &T, Term Address);
/// \p Address without any subscript, also in the path to its object. All
/// members of a family have one shape.
Term shapeOf(Terms &T, Term Address);
/// \p Address without the subscripts within its object.
Term memberOf(Terms &T, Term Address);
/// \p Address with each many-dimensional array on its way as one array.
Term flattened(Terms &T, Term Address);
/// How many members lie between \p Address and its object.
unsigned depthOf(const Terms &T, Term Address);
/// The address on the path to \p Address that is \p Depth members deep.
Term ancestorOf(const Terms &T, Term Address, unsigned Depth);
/// \p Address, which lies in the array that \p From is in, for the same place
/// reckoned from \p To.
Term rebase(Terms &T, Term Address, Term From, Term To);

} // namespace accthreadlint::domain
