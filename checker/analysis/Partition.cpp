#include "checker/analysis/Partition.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace accthreadlint::analysis {
namespace {

using Procedures = std::vector<const Procedure *>;

class Builder {
public:
  Builder(Linker &Link, llvm::function_ref<void(Program &)> Visit)
      : Link(Link), Visit(Visit) {}

  /// Starts from \p Main, if any, then from whichever of \p Own are left over.
  void build(const Procedure *Main, const Procedures &Own) {
    Program Made(Link, Main ? Main->File : nullptr);
    if (Main)
      enter(Made, *Main, Instance::Entry::Main);
    for (const bool Referenced : {false, true})
      for (const Procedure *Each : Own)
        if (Link.isReferenced(*Each) == Referenced && !isCovered(*Each))
          enter(Made, *Each,
                Referenced ? Instance::Entry::Unfollowed
                           : Instance::Entry::Unused);
    Made.complete();
    Visit(Made);
  }

private:
  using Place = std::tuple<uintptr_t, uint32_t, uint32_t, uintptr_t>;

  static Place placeOf(const Procedure &Code) {
    const Function &Body = *Code.Source;
    return {Body.Loc.At.File.key(), Body.Loc.At.Line, Body.Loc.At.Column,
            Body.Spelling.key()};
  }

  /// A function in a header is covered by its copy in any file, and a template
  /// by any of its instantiations that something calls.
  bool isCovered(const Procedure &Code) const {
    return Covered.contains(&Code) || Called.contains(placeOf(Code)) ||
           Entered.contains({placeOf(Code), Code.Source->Key.key()});
  }

  void enter(Program &Made, const Procedure &Code, Instance::Entry Reached) {
    Entered.insert({placeOf(Code), Code.Source->Key.key()});
    for (const Instance *Each : Made.addEntry(Code, Reached)) {
      Covered.insert(Each->Code);
      if (Each->Code != &Code)
        Called.insert(placeOf(*Each->Code));
    }
  }

  Linker &Link;
  llvm::function_ref<void(Program &)> Visit;
  llvm::DenseSet<const Procedure *> Covered;
  llvm::DenseSet<Place> Called;
  llvm::DenseSet<std::pair<Place, uintptr_t>> Entered;
};

} // namespace

void forEachProgram(Linker &Link, llvm::function_ref<void(Program &)> Visit) {
  Procedures All;
  Procedures Mains;
  for (const Procedure &Each : Link.procedures()) {
    All.push_back(&Each);
    if (Each.Source->isMain())
      Mains.push_back(&Each);
  }
  Builder Programs(Link, Visit);
  if (Mains.size() <= 1)
    return Programs.build(Mains.empty() ? nullptr : Mains.front(), All);

  // With several, what no `main` reaches is taken as one library per folder.
  llvm::DenseMap<const Unit *, Procedures> ByFile;
  llvm::MapVector<llvm::StringRef, Procedures> ByFolder;
  for (const Procedure *Each : All)
    (Link.hasMain(*Each->File)
         ? ByFile[Each->File]
         : ByFolder[llvm::sys::path::parent_path(Each->File->File.ref())])
        .push_back(Each);
  for (const Procedure *Main : Mains)
    Programs.build(Main, ByFile[Main->File]);
  for (const auto &[Folder, Own] : ByFolder)
    Programs.build(nullptr, Own);
}

} // namespace accthreadlint::analysis
