// acc-present-device-pointer
#include "checks/Checks.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

#include <set>

namespace accthreadlint::checks {

using namespace runtime;

namespace {

struct Faults {
  const PointerMisuse *First = nullptr;
  /// The `present` items that are device memory wherever the directive runs.
  std::set<uint32_t> Always;
};

/// Whether the item is the object of a method, or lies within it.
bool isOfThis(const PointerMisuse &Fault) {
  const link::Procedure &Code = *Fault.Use.back()->In;
  return Code.Source->This != NoExpr &&
         Code.exprs().lastPointer(Fault.Item->Address) == Code.Source->This;
}

/// Takes the items out of their `present` clauses and into a `deviceptr`.
std::vector<Edit> toDevicePointer(const DirectiveText &Text,
                                  const std::set<uint32_t> &Always) {
  const Name File = Text.Loc.At.File;
  const auto Moves = [&](const PresentItem &Item) {
    return Always.contains(&Item - Text.Present.data()) &&
           !Item.Pointer.empty();
  };
  std::vector<Edit> Edits;
  for (llvm::ArrayRef<PresentItem> Rest = Text.Present; !Rest.empty();) {
    const directives::Span Clause = Rest.front().Clause;
    const auto Items = Rest.take_while([&](const PresentItem &Item) {
      return Item.Clause.Begin == Clause.Begin;
    });
    Rest = Rest.drop_front(Items.size());
    std::string Moved;
    for (const PresentItem &Item : llvm::make_filter_range(Items, Moves))
      Moved += (Moved.empty() ? "deviceptr(" : ", ") + Item.Pointer.str();
    if (Moved.empty() || !Clause.valid())
      continue;
    if (llvm::all_of(Items, Moves)) {
      Edits.push_back({File, Clause.Begin, Clause.End, Moved + ")"});
      continue;
    }
    // An item goes with the comma on the side of one that stays.
    bool AfterKept = false;
    for (const auto &[Index, Item] : llvm::enumerate(Items))
      if (!Moves(Item))
        AfterKept = true;
      else if (AfterKept)
        Edits.push_back({File, Items[Index - 1].Where.End, Item.Where.End, ""});
      else
        Edits.push_back(
            {File, Item.Where.Begin, Items[Index + 1].Where.Begin, ""});
    Edits.push_back({File, Clause.End, Clause.End, " " + Moved + ")"});
  }
  return Edits;
}

} // namespace

void presentDevicePointer(CheckContext &C) {
  std::set<std::pair<const DirectiveText *, uint32_t>> OnHost;
  for (const auto &[Item, At] : C.Seen.PresentOnHost)
    OnHost.emplace(&directiveOf(*At), Item->Ordinal);
  llvm::MapVector<const DirectiveText *, Faults> ByDirective;
  for (const PointerMisuse &Fault : C.Seen.Misuses) {
    if (Fault.Type != PointerMisuse::Kind::Present)
      continue;
    const DirectiveText &Text = directiveOf(*Fault.Use.back());
    Faults &Found = ByDirective[&Text];
    if (!Found.First || (Fault.Certain && !Found.First->Certain))
      Found.First = &Fault;
    if (!Fault.Item->Implicit && !OnHost.contains({&Text, Fault.Item->Ordinal}))
      Found.Always.insert(Fault.Item->Ordinal);
  }
  for (const auto &[Text, Found] : ByDirective) {
    const PointerMisuse &Fault = *Found.First;
    C.report(FindingBuilder(
                 *Fault.Use.back(), severityOf(Fault),
                 (Fault.Item->Implicit ? "'default(present)' applies to "
                                       : "'present' names ") +
                     subject(Fault.Subject, "memory") + ", which is in " +
                     (Fault.Made.Memory == MemoryKind::Device ? "device"
                                                              : "managed") +
                     " memory and has no mapping, so the runtime aborts")
                 .addOrigin(Fault)
                 .fix("use 'deviceptr'", /*Safe=*/true,
                      toDevicePointer(*Text, Found.Always))
                 .advise(isOfThis(Fault)
                             ? "use 'deviceptr(this)' instead"
                             : "name the pointer in 'deviceptr' instead"));
  }
}

} // namespace accthreadlint::checks
