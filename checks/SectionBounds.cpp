// acc-section-bounds
#include "checker/support/Text.h"
#include "checks/Checks.h"

namespace accthreadlint::checks {

using namespace runtime;

namespace {

using Kind = BadSection::Kind;
using Slip = BadSection::Slip;

/// How far the fault reaches out of \p Room.
std::string reachOf(const BadSection &Fault, const std::string &Room) {
  const char *Unit = Fault.Type == Kind::PastDimension ? "element" : "byte";
  return (Fault.Before ? "starts " : "reaches ") +
         (Fault.Excess ? counted(*Fault.Excess, Unit) + " " : "") +
         (Fault.Before ? "before " : "past ") + Room;
}

std::string messageOf(const BadSection &Fault) {
  const Step &At = *Fault.Use.back();
  const std::string Data = subject(Fault.Subject, "this data");
  const std::string Section =
      "the section of " + Data + " in " + clauseOf(At, Fault.Item) + " ";
  switch (Fault.Type) {
  case Kind::PastAllocation:
    return Section + reachOf(Fault, "its memory");
  case Kind::PastDimension:
    return Section + reachOf(Fault, "a dimension of its array");
  case Kind::PartlyPresent:
    return Section + reachOf(Fault, "the part that is mapped");
  case Kind::PastMapping:
    return (Fault.Access ? "the kernel" : action(At)) + " " +
           reachOf(Fault, "the mapped part of " + Data);
  case Kind::GrowingLength:
    break;
  }
  return Section + "has a length that grows with its start";
}

const char *cureOf(const BadSection &Fault) {
  switch (Fault.Likely) {
  case Slip::EndForLength:
    return "a section is 'start:length'; if the second number is an end, "
           "subtract the start";
  case Slip::ElementsForBytes:
    return "the routine takes bytes: multiply by the size of an element";
  case Slip::SizeOfPointer:
    return "that is the size of a pointer: give the size of what it points to";
  case Slip::RepeatedLength:
    return "the section gives two dimensions the same length: give each its "
           "own";
  case Slip::None:
    break;
  }
  return Fault.Mapping.Path.empty()
             ? "keep the section within the array, or make the array larger"
             : "map all that is used, or use only what is mapped";
}

} // namespace

void sectionBounds(CheckContext &C) {
  for (const BadSection &Fault : C.Seen.BadSections) {
    if (!C.isNewCause(below(Fault.Mapping.Path, Fault.Use), Fault.Mapping.Item))
      continue;
    FindingBuilder Built(*Fault.Use.back(), severityOf(Fault),
                         messageOf(Fault));
    if (Fault.Mapping.Path.empty())
      Built.addOrigin(Fault.Made, Fault.Use);
    else
      Built
          .addPath(below(Fault.Mapping.Path, Fault.Use),
                   Fault.Room
                       ? "the mapping here has " + counted(*Fault.Room, "byte")
                       : "it is mapped here")
          .addPath(below(Fault.Use, Fault.Mapping.Path));
    if (Fault.Access)
      Built.note(*Fault.Access, "it is used here");
    C.report(Built.advise(cureOf(Fault)));
  }
}

} // namespace accthreadlint::checks
