#include "checker/engine/legs/Agenda.h"

#include "checker/engine/Limits.h"

namespace accthreadlint::engine {
namespace {

/// A new executor uses its predecessor's memory again, which is quicker than
/// to get more. But it has no calls to replay, and runs the initialisers anew.
constexpr size_t LegBytes = size_t{12} << 20;
constexpr size_t BytesPerInitialByte = 8;
/// Programs that share a library replay much of each other.
constexpr size_t SharingLegBytes = size_t{96} << 20;
/// A new executor would follow all of a recursion again.
constexpr size_t RecursionLegBytes = (MostMegabytes.Most / 2) << 20;

} // namespace

bool beginsLeg(const Task &Next, const Leg &Done) {
  if (!Next.Entry)
    return Done.Bytes > SharingLegBytes;
  if (Next.Entry->Cycle != 0)
    return Done.Bytes > RecursionLegBytes;
  return Done.Bytes >
         std::min(SharingLegBytes + Done.InitialBytes,
                  LegBytes + (Done.InitialBytes * BytesPerInitialByte));
}

Agenda::Place Agenda::placeOf(const link::Procedure &Code) {
  const Function &Body = *Code.Source;
  return {Body.Loc.At.File.key(), Body.Loc.At.Line, Body.Loc.At.Column,
          Body.Spelling.key()};
}

bool Agenda::covers(const link::Procedure &Code) const {
  return Called.contains(placeOf(Code)) ||
         Entered.contains({placeOf(Code), Code.Source->Key.key()});
}

std::optional<Task> Agenda::next() {
  if (Programs.empty())
    return std::nullopt;
  const link::Program &Whole = Programs.front();
  if (!Started)
    return Task{&Whole};
  for (; Member < Whole.Members.size(); ++Member)
    if (const link::Procedure *Code = Whole.Members[Member];
        !Code->Source->Initialiser && !Code->Source->Finaliser &&
        Code != Whole.Main && Wanted(Whole, *Code) && !covers(*Code))
      return Task{&Whole, Code};
  Programs = Programs.drop_front();
  Started = false;
  Member = 0;
  return next();
}

void Agenda::tick(const Stage &Done) {
  Started = true;
  for (const link::Procedure *Code : Done.Called)
    Called.insert(placeOf(*Code));
  for (const link::Procedure *Code : Done.Entered)
    Entered.insert({placeOf(*Code), Code->Source->Key.key()});
}

bool Agenda::skip(const Leg &Stored) {
  Agenda After = *this;
  for (const LegPart &Part : Stored.Programs)
    for (const Stage &Done : Part.Stages) {
      const std::optional<Task> Next = After.next();
      if (!Next || Next->Entry != Done.Entry)
        return false;
      After.tick(Done);
    }
  if (const std::optional<Task> Next = After.next();
      Next && !beginsLeg(*Next, Stored))
    return false;
  *this = std::move(After);
  return true;
}

} // namespace accthreadlint::engine
