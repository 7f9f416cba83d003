#include "checker/project/Project.h"

#include "checker/input/flags/Flags.h"
#include "checker/project/Abridging.h"
#include "checker/project/CachedChecks.h"
#include "checker/project/Definitions.h"
#include "checker/report/Nolint.h"
#include "checker/support/Paths.h"
#include "checker/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::project {
namespace {

/// The files in which a comment might suppress a finding that we missed.
llvm::StringSet<> doubtfulFiles(const Scope &Within,
                                const report::Coverage &Covered) {
  llvm::StringSet<> Doubtful;
  for (const auto &[Model, File] :
       llvm::zip(Within.reported(), Covered.Files)) {
    if (File.Status == FileStatus::Complete)
      continue;
    Doubtful.insert(File.File.ref());
    for (const Name Header : Model->Sources)
      Doubtful.insert(Header.ref());
  }
  return Doubtful;
}

/// Tells each of \p Units how its settings say that it is built.
std::vector<const Unit *> describeBuilds(std::vector<Unit> &Units,
                                         const Scope &Within) {
  std::vector<const Unit *> Described;
  for (Unit &Model : Units) {
    Within.settings(Model.File).describe(Model.BuiltBy);
    Described.push_back(&Model);
  }
  return Described;
}

} // namespace

Project::Project(Request Asked, Listener &Out)
    : Given(std::move(Asked)), Out(Out),
      Configs(config::namesOf(allChecks()), Given.Settings) {
  for (const auto &Buffer : Given.Reading.Buffers)
    Files.setText(Name(Buffer.getKey()), Buffer.getValue());
}

llvm::Error Project::prepare() {
  if (!Given.Baseline.empty())
    if (llvm::Error Fault =
            report::Baseline::read(Given.Baseline).moveInto(Known))
      return Fault;
  llvm::Error Fault = gatherInputs(Given, Configs, Files, Out).moveInto(Named);
  Out.finished("inputs");
  return Fault;
}

llvm::Expected<std::vector<Unit>>
Project::read(const std::vector<input::Source> &Sources) {
  input::Options Settings = Given.Reading;
  Settings.CacheFolder = Given.cacheFolder();
  Settings.Progress = std::bind_front(&Listener::progress, &Out);
  Out.progress(0, Sources.size());
  auto Read = input::read(Sources, Settings);
  Out.progress(0, 0);
  if (!Read)
    return Read.takeError();
  for (const std::string &Assumption : Read->Assumptions)
    if (Said.insert(Assumption).second)
      Out.say(Assumption);
  if (Given.Timing)
    Out.say(llvm::Twine(Read->FromCache) + " of " +
            counted(Read->Units.size(), "file") + " came from the cache, " +
            llvm::Twine(Read->FromPreamble) + " shared a preamble and " +
            llvm::Twine(Read->FromPrelude) + " a prelude");
  Digest += Read->Digest;
  Consulted.insert(Read->Consulted.begin(), Read->Consulted.end());
  return std::move(Read->Units);
}

llvm::Expected<std::vector<Unit>> Project::readNamed() {
  Digest.clear();
  Unread.emplace();
  auto Units = read(Named.Sources);
  if (Units)
    llvm::append_range(*Units, Named.Unreadable);
  return Units;
}

llvm::Expected<std::vector<Unit>> Project::read() {
  auto Units = readNamed();
  Out.finished("reading");
  return Units;
}

llvm::Expected<std::vector<Unit>> Project::readProgram() {
  const llvm::SaveAndRestore Sharing(Given.Reading.Kept,
                                     std::make_shared<input::KeptPreamble>());
  auto Units = addDefinitions(readNamed());
  Out.finished("reading");
  return Units;
}

llvm::Expected<std::vector<Unit>>
Project::addDefinitions(llvm::Expected<std::vector<Unit>> Units) {
  // Stored models may be far from their checkout.
  if (!Units || llvm::any_of(Named.Sources, [](const input::Source &File) {
        return File.Path.ends_with(".accmodel");
      }))
    return Units;
  Definitions Checkout(Configs);
  Abridger Needs(Given.Reading.Taken.Abridge);
  while (true) {
    auto Missing = Checkout.lookFor(*Units);
    if (!Missing)
      return Missing.takeError();
    Unread = std::move(Missing->Functions);
    for (const std::string &File : Missing->Files)
      Needs.add(File);
    IdleFunctions Changed = Needs.changes(*Units);
    if (Changed.empty())
      return Units;
    auto More = gatherContext(llvm::to_vector(llvm::make_first_range(Changed)),
                              Given, Configs, Files, Out);
    if (!More)
      return More.takeError();
    for (input::Source &File : More->Sources)
      File.Idle = std::move(Changed[File.Path]);
    auto Added = read(More->Sources);
    if (!Added)
      return Added.takeError();
    for (Unit &Model : *Added) {
      const auto Earlier = std::ranges::find(*Units, Model.File, &Unit::File);
      if (Earlier != Units->end())
        Units->erase(Earlier);
      else if (Given.Verbose)
        Out.say(Files.shown(Model.File) +
                ": read for a function that the run calls");
      Named.Context.insert(Model.File.ref());
      Units->push_back(std::move(Model));
    }
  }
}

llvm::Expected<report::Report> Project::analyse(const view::Request *Asked,
                                                view::Answer *Seen) {
  auto Units = readProgram();
  if (!Units)
    return Units.takeError();
  return check(std::move(*Units), {.Asked = Asked, .Answered = Seen});
}

llvm::Expected<report::Report> Project::analyseAlone(Unit Model) {
  Digest.clear();
  Unread.reset();
  std::vector<Unit> Units;
  Units.push_back(std::move(Model));
  return check(std::move(Units));
}

llvm::Expected<report::Report> Project::check(std::vector<Unit> Units,
                                              engine::Options How) {
  auto Within = Scope::make(Units, Named, !Given.Context.empty(), Configs);
  if (!Within)
    return Within.takeError();
  const std::vector<const Check *> Checks = Within->checks();
  if (Checks.empty() && !Units.empty())
    Out.say("no check is on for these files");
  const std::vector<const Unit *> Linked = describeBuilds(Units, *Within);
  How.Taken = Given.Reading.Taken;
  How.EntriesIn = Given.EntriesIn;
  How.Unread = Unread;
  const std::string Folder = Digest.empty() ? "" : Given.cacheFolder();
  const input::Cache Stored(Folder);
  engine::LegStore Legs{std::bind_front(&input::Cache::get, &Stored),
                        std::bind_front(&input::Cache::put, &Stored)};
  if (!Folder.empty())
    How.Kept = &Legs;
  Outcome Result =
      runChecksCached(Stored, Digest, Linked, Checks, Within->routines(), How);
  if (Given.Timing && Legs.Legs != 0)
    Out.say(llvm::Twine(Legs.Reused) + " of " + counted(Legs.Legs, "leg") +
            " of the analysis came from the cache");
  Out.finished("checks");

  report::Report Run;
  Run.Covered = report::measureCoverage(Within->reported(), Result);
  for (const Check *One : Checks)
    Run.Rules.push_back({One->Id, One->Summary});
  sift(std::move(Result.Findings), Linked, *Within, Run);
  Owned.clear();
  Included.clear();
  for (const Name File : Within->files()) {
    Owned.insert(File.ref());
    if (input::languageOf(File.ref(), {}) &&
        std::ranges::find(Units, File, &Unit::File) == Units.end())
      Included.push_back(File);
  }
  Out.finished("report");
  return Run;
}

llvm::Expected<std::string> Project::statesAt(Position Line) {
  auto Units = readProgram();
  if (!Units)
    return Units.takeError();
  auto Within = Scope::make(*Units, Named, !Given.Context.empty(), Configs);
  if (!Within)
    return Within.takeError();
  std::string Text;
  llvm::raw_string_ostream Dump(Text);
  runChecks(describeBuilds(*Units, *Within), {}, Within->routines(),
            {.Taken = Shortcuts::none(),
             .DumpAt = Line,
             .Dump = &Dump,
             .Unread = Unread});
  return Text;
}

llvm::Expected<Survey> Project::survey(const view::Request &Asked) {
  auto Units = readProgram();
  if (!Units)
    return Units.takeError();
  auto Within = Scope::make(*Units, Named, !Given.Context.empty(), Configs);
  if (!Within)
    return Within.takeError();
  Survey Run;
  runChecks(describeBuilds(*Units, *Within), {}, Within->routines(),
            {.Taken = Given.Reading.Taken,
             .Unread = Unread,
             .Asked = &Asked,
             .Answered = &Run.Seen});
  Out.finished("checks");
  llvm::erase_if(Run.Seen.Transfers, [&](const view::Transfer &Own) {
    return !Within->owns(Own.At.File) &&
           llvm::none_of(Own.Calls, [&](const view::Call &Made) {
             return Within->owns(Made.At.File);
           });
  });
  Run.Files = report::measureCoverage(Within->reported(), {}).Files;
  for (const Unit &Model : *Units)
    for (const Name File : Model.Sources)
      Run.Sources.insert(File.ref());
  return Run;
}

void Project::sift(std::vector<Finding> Findings,
                   llvm::ArrayRef<const Unit *> Units, const Scope &Within,
                   report::Report &Run) {
  report::Suppressions Comments(Files, Configs.knownChecks(), Units);
  for (Finding &Found : Findings) {
    const config::Config &Settings = Within.settings(Found.Loc.At.File);
    if (!Settings.reports(Found.Check, Found.Loc.At.File.ref()) ||
        !Within.touches(Found))
      continue;
    Found.Level = Settings.severity(Found.Check, Found.Level);
    if (Comments.suppress(Found))
      ++Run.Suppressed;
    else
      Run.Findings.push_back(std::move(Found));
  }

  std::vector<Finding> Faults;
  const llvm::StringSet<> Doubtful = doubtfulFiles(Within, Run.Covered);
  for (const Name File : Within.files()) {
    llvm::append_range(Faults, Comments.unmatched(File));
    if (Given.UnusedNolint && !Doubtful.contains(File.ref()))
      llvm::append_range(Faults,
                         Comments.unused(File, Within.settings(File).Checks));
  }
  if (!Faults.empty())
    Run.Rules.push_back(report::NolintRule);
  const auto Place = [](const Finding &Found) { return Found.Loc.At; };
  for (Finding &Fault : Faults) {
    const auto After = std::ranges::upper_bound(Run.Findings, Place(Fault),
                                                std::less(), Place);
    Run.Findings.insert(After, std::move(Fault));
  }

  if (Known)
    Run.Baselined = Known->filter(Run.Findings, Files);
}

void Project::substitute(Name File, const std::string &Text) {
  Given.Reading.Buffers[File.ref()] = Text;
  for (input::Source &Source : Named.Sources)
    if (Source.Contents && Source.Path == File.ref())
      Source.Contents = Text;
}

} // namespace accthreadlint::project
