#include "checker/input/Reading.h"

#include "checker/input/SourceText.h"
#include "checker/input/Words.h"
#include "checker/input/workers/Schedule.h"
#include "checker/support/Reasons.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace accthreadlint::input {
namespace {

using llvm::StringRef;

HashedModel readStored(const Source &File) {
  const auto Text = readFile(File.Path, UINT64_MAX);
  return Text ? HashedModel::from((*Text)->getBuffer(), Name(File.Path))
              : HashedModel::failed(Name(File.Path),
                                    whyUnreadable(Text.getError()));
}

bool isHeader(const Job *File) { return !languageOf(File->File->Path, {}); }

/// A header that nobody named or includes, and in which nothing can be found.
bool isIdleHeader(const Job &File) {
  return File.File->Found && isHeader(&File) &&
         !File.Files.any(&DirectiveScan::MayMatter);
}

/// Leaves out the jobs whose file one of the others may include. Headers wait
/// until the sources have shown which they do.
std::vector<const Job *> outermost(std::vector<const Job *> Jobs) {
  if (!llvm::all_of(Jobs, isHeader))
    llvm::erase_if(Jobs, isHeader);
  // An includer has more headers than what it includes, unless that is mutual.
  const auto Rank = [](const Job *File) {
    return std::pair(-static_cast<ptrdiff_t>(File->ProjectHeaders.size()),
                     File);
  };
  llvm::sort(Jobs,
             [&](const Job *A, const Job *B) { return Rank(A) < Rank(B); });
  llvm::DenseSet<const DirectiveScan *> Included;
  std::vector<const Job *> Kept;
  for (const Job *File : Jobs) {
    if (Included.contains(File->Text))
      continue;
    Included.insert(File->ProjectHeaders.begin(), File->ProjectHeaders.end());
    Kept.push_back(File);
  }
  return Kept;
}

/// What the models so far hold of the files that they include.
class Inclusions {
public:
  void add(const Unit &Model) {
    const bool Sound = llvm::none_of(Model.Reasons, reasons::damagesCode);
    const auto Counts = analysedIn(Model);
    for (const Name File : Model.Sources) {
      Best &Known = ByFile[File.key()];
      Known.Sound |= Sound;
      Known.Analysed = std::max(Known.Analysed, Counts.lookup(File.key()));
    }
  }

  /// A source is also read by itself if all its includers have errors.
  bool covers(const Job &File) const {
    const auto Found = ByFile.find(File.Text->Path.key());
    return Found != ByFile.end() && (Found->second.Sound || isHeader(&File));
  }

  /// Whether \p Model is of a fragment, which means more in its includer.
  bool isFragment(const Unit &Model) const {
    const uintptr_t File = Model.File.key();
    return analysedIn(Model).lookup(File) < ByFile.lookup(File).Analysed;
  }

private:
  struct Best {
    bool Sound = false;
    size_t Analysed = 0;
  };

  static llvm::DenseMap<uintptr_t, size_t> analysedIn(const Unit &Model) {
    llvm::DenseMap<uintptr_t, size_t> Counts;
    for (const DirectiveText &Directive : Model.Directives)
      Counts[Directive.Loc.At.File.key()] +=
          Directive.IsAcc && Directive.Missed.empty() ? 1 : 0;
    return Counts;
  }

  llvm::DenseMap<uintptr_t, Best> ByFile;
};

/// Says which build file defines an undefined name. One that none does is put
/// down to a missing header, if there is one.
void explainUndefined(Unit &Model, Planner &Plan) {
  const bool LacksHeader = llvm::any_of(Model.Reasons, [](StringRef Reason) {
    return !reasons::MissingHeader.subjectOf(Reason).empty();
  });
  for (std::string &Reason : std::exchange(Model.Reasons, {})) {
    const StringRef Macro = reasons::Undefined.subjectOf(Reason);
    const std::string Definer =
        Macro.empty() ? "" : Plan.definerOf(Macro, Model.File.ref());
    if (!Definer.empty())
      Reason.insert(reasons::Undefined(Macro).size(),
                    "; " + Definer + " defines it");
    else if (!Macro.empty() && LacksHeader)
      continue;
    Model.Reasons.push_back(std::move(Reason));
  }
}

} // namespace

bool isSourceName(StringRef Path) {
  return languageOf(Path, {}) ||
         isOneOf(llvm::sys::path::extension(Path), ".h .hh .hpp .hxx .h++ .H");
}

llvm::Expected<Models> read(const std::vector<Source> &Sources,
                            const Options &Settings) {
  auto Installed = Installation::find(Settings.Sdk);
  if (!Installed)
    return Installed.takeError();
  Planner Plan(Sources, Settings, std::move(*Installed));

  std::map<const Source *, HashedModel> Read;
  std::vector<const Source *> Texts;
  for (const Source &File : Sources) {
    if (File.OnlyIncluded)
      continue;
    if (File.Path.ends_with(".accmodel"))
      Read[&File] = readStored(File);
    else if (const std::string &Why = Plan.Scanned.of(File.Path).Refusal;
             !Why.empty())
      Read[&File] = HashedModel::failed(Name(File.Path), Why);
    else
      Texts.push_back(&File);
  }
  llvm::Expected<std::vector<Job>> Jobs = Plan.plan(Texts);
  if (!Jobs)
    return Jobs.takeError();

  // The plan only predicts what is included. A file that no model turns out to
  // cover is read in a later round.
  Schedule Work(Plan, Settings);
  std::vector<const Job *> Waiting;
  for (const Job &File : *Jobs)
    if (!isIdleHeader(File))
      Waiting.push_back(&File);
  Inclusions Included;
  llvm::SetVector<const Job *> Done;
  while (!Waiting.empty()) {
    const Inclusions Earlier = Included;
    Work.run(outermost(Waiting), [&](const Job &File, HashedModel Result) {
      Done.insert(&File);
      if (Earlier.isFragment(Result.Model))
        return;
      Included.add(Result.Model);
      explainUndefined(Result.Model, Plan);
      Read[File.File] = std::move(Result);
    });
    llvm::erase_if(Waiting, [&](const Job *File) {
      return Done.contains(File) || Included.covers(*File);
    });
  }

  Cache(Settings.CacheFolder).prune();

  Models Result;
  Result.Units.reserve(Read.size());
  for (HashedModel &Each : llvm::make_second_range(Read)) {
    Result.Units.push_back(std::move(Each.Model));
    Result.Digest = digest(Result.Digest + Each.Digest);
  }
  Result.Assumptions = Plan.assumptions(Done.getArrayRef());
  Result.Consulted = Work.consulted();
  llvm::append_range(Result.Consulted, Plan.consulted());
  for (const Source &File : Sources)
    Result.Consulted.push_back(File.Path);
  Result.FromCache = Work.FromCache;
  Result.FromPreamble = Work.FromPreamble;
  Result.FromPrelude = Work.FromPrelude;
  return Result;
}

} // namespace accthreadlint::input
