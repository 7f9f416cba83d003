// The entry point of the command line.

#include "checker/config/Selection.h"
#include "checker/driver/Options.h"
#include "checker/report/Paths.h"

using namespace accthreadlint;

int main(int Count, char **Arguments) {
  llvm::ExitOnError Must("accthreadlint: error: ", 2);
  auto Given = Must(driver::parseOptions({Arguments + 1, Arguments + Count}));
  if (Given.Task == driver::Action::Help) {
    driver::writeHelp(llvm::outs());
    return 0;
  }
  const auto Enabled = Must(config::selectChecks(Given.Checks));
  if (Given.Task == driver::Action::ListChecks) {
    for (const Check *One : Enabled)
      llvm::outs() << One->Id << "  " << One->Summary << '\n';
    return 0;
  }
  report::SourceFiles Files;
  std::vector<reading::Source> Sources;
  for (const std::string &Input : Given.Inputs) {
    Sources.push_back({realPath(Input), Given.Flags});
    Files.addSpelling(Sources.back().Path, Input);
  }
  auto Models = Must(reading::read(Sources, Given.Reading));
  std::vector<const Unit *> Units;
  for (Unit &Model : Models.Units) {
    Model.BuiltBy.Devices = Given.Devices.value_or(0);
    Model.BuiltBy.With = Given.With.value_or(Model.BuiltBy.With);
    Units.push_back(&Model);
  }
  const Outcome Result = runChecks(Units, Enabled, {});
  const report::Report Run{Result.Findings,
                           report::measureCoverage(Units, Result)};
  Given.Format(Run, Files, llvm::outs());
  llvm::outs().flush();
  for (const auto &File : Run.Covered.Files)
    for (const std::string &Reason : File.Reasons)
      llvm::errs() << Files.shown(File.File) << ": "
                   << report::spelling(File.Status) << ": " << Reason << '\n';
  for (const auto &Thread : Run.Covered.Undecided)
    llvm::errs() << Files.shown(Thread.Call) << ": undecided: " << Thread.Callee
                 << '\n';
  if (Run.Covered.count(FileStatus::Failed) != 0)
    return 2;
  return Run.Findings.empty() ? 0 : 1;
}
