// The options are a table of our own because llvm::cl keeps one registry for
// the whole process, which libLLVM fills with its options, `--color` included.

#include "checker/driver/Options.h"

#include "checker/support/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"

#include <functional>

namespace accthreadlint::driver {
namespace {

using llvm::StringRef;
using Setter = std::function<llvm::Error(Options &, StringRef Value)>;

struct Option {
  /// With its dashes. A row with no name is a heading of the help.
  StringRef Spelling;
  /// What the help calls its value; empty if it takes none.
  StringRef Value;
  StringRef Help;
  Setter Set;
};

/// A setter that cannot fail.
template <typename Function> Setter setter(Function Set) {
  return [Set](Options &Into, StringRef Value) {
    Set(Into, Value.str());
    return llvm::Error::success();
  };
}

Setter flag(bool Options::*Field) {
  return setter([Field](Options &Into, const auto &) { Into.*Field = true; });
}

Setter text(std::string Options::*Field) {
  return setter(
      [Field](Options &Into, const auto &Value) { Into.*Field = Value; });
}

Setter readingText(std::string input::Options::*Field) {
  return setter([Field](Options &Into, const auto &Value) {
    Into.Reading.*Field = Value;
  });
}

template <typename T>
Setter choice(T Options::*Field,
              std::vector<std::pair<StringRef, std::type_identity_t<T>>> From) {
  return [Field, From = std::move(From)](Options &Into,
                                         StringRef Value) -> llvm::Error {
    std::string Known;
    for (const auto &[Word, Meaning] : From) {
      if (Word == Value) {
        Into.*Field = Meaning;
        return llvm::Error::success();
      }
      Known += (Known.empty() ? "" : ", ") + Word.str();
    }
    return failure("'" + Value + "' is not one of " + Known);
  };
}

Setter action(Action Task) {
  return [Task](Options &Into, StringRef Value) -> llvm::Error {
    if (Into.Task != Action::Lint && Into.Task != Task && Task != Action::Help)
      return failure("give only one of --fix, --diff, --write-baseline, "
                     "--at, --transfers, "
                     "--emit-model, --dump-config, --dump-ir, --dump-state, "
                     "--server, --list-checks, --explain and --version");
    Into.Task = Task;
    Into.Subject = Value;
    return llvm::Error::success();
  };
}

llvm::Error setDevices(Options &Into, StringRef Value) {
  return Into.Settings.setDevices(Value);
}

llvm::Error setJobs(Options &Into, StringRef Value) {
  if (Value.getAsInteger(10, Into.Reading.Jobs))
    return failure("'" + Value + "' is not a number of jobs");
  return llvm::Error::success();
}

llvm::Error dropShortcut(Options &Into, StringRef Value) {
  Shortcuts &Taken = Into.Reading.Taken;
  if (bool *Named = llvm::StringSwitch<bool *>(Value)
                        .Case("preamble", &Taken.Preamble)
                        .Case("prelude", &Taken.Prelude)
                        .Case("abridge", &Taken.Abridge)
                        .Case("replay", &Taken.Replay)
                        .Case("merge", &Taken.Merge)
                        .Case("skip", &Taken.Skip)
                        .Default(nullptr))
    *Named = false;
  else if (Value == "all")
    Taken = Shortcuts::none();
  else
    return failure(
        "'" + Value +
        "' is not one of preamble, prelude, abridge, replay, merge, skip, all");
  return llvm::Error::success();
}

llvm::Error setCompiler(Options &Into, StringRef Value) {
  return Compiler::parse(Value).moveInto(Into.Settings.With);
}

llvm::ArrayRef<Option> table() {
  // clang-format off
  static const std::vector<Option> Table = {
    {"", "", "Checks"},
    {"--checks", "GLOBS", "Checks to run, as in clang-tidy: '-*,acc-nvtx-*'",
     setter([](Options &Into, const auto &Value) { Into.Settings.Checks += Value + ","; })},
    {"--list-checks", "", "List the checks that are on, with their evidence", action(Action::ListChecks)},
    {"--explain", "CHECK", "Print a check's page of the manual", action(Action::Explain)},
    {"--devices", "N", "How many GPUs the process sees", setDevices},
    {"--compiler", "NAME[@VER]", "nvhpc, pgi, gcc, cray or clang, as in nvhpc@25.5", setCompiler},
    {"--config", "FILE", "Use FILE, not the nearest .accthreadlint.yaml",
     setter([](Options &Into, const auto &Value) { Into.Settings.File = Value; })},
    {"--dump-config", "", "Print the configuration in effect", action(Action::DumpConfig)},

    {"", "", "Input"},
    {"-p", "PATH", "compile_commands.json, or the folder that holds it", readingText(&input::Options::Database)},
    {"--sdk", "auto|none|DIR", "Where the CUDA or HPC SDK headers come from", readingText(&input::Options::Sdk)},
    {"--context", "DIR", "Also read DIR, but report only on the named files",
     setter([](Options &Into, const auto &Value) { Into.Context.push_back(Value); })},
    {"--stdin-filename", "FILE", "Check standard input as if it were FILE", text(&Options::StdinName)},
    {"--server", "", "Be a language server, on standard input and output", action(Action::Serve)},

    {"", "", "Output"},
    {"--format", "NAME", "text (default), json, sarif, html, gitlab or github",
     choice(&Options::Format, {{"text", report::writeText}, {"json", report::writeJson}, {"sarif", report::writeSarif},
                               {"gitlab", report::writeGitlab}, {"github", report::writeGithub}, {"html", report::writeHtml}})},
    {"-o", "FILE", "Write to FILE instead of standard output", text(&Options::Output)},
    {"--color", "WHEN", "auto (default), always or never",
     choice(&Options::Colour, {{"auto", std::nullopt}, {"always", true}, {"never", false}})},
    {"--verbose", "", "Name everything that was missed or left undecided", flag(&Options::Verbose)},
    {"--statistics", "", "Also count the findings of each check", flag(&Options::Statistics)},
    {"--fail-on", "LEVEL", "Exit 1 on: warning (default), error or never",
     choice(&Options::FailOn, {{"warning", Severity::Warning}, {"error", Severity::Error}, {"never", std::nullopt}})},
    {"--strict", "", "Exit 2 if a file was only partly analysed", flag(&Options::Strict)},

    {"", "", "What is on the device"},
    {"--at", "FILE:LINE", "Show the thread, device, data and queues at a line", action(Action::ShowLine)},
    {"--transfers", "", "List the transfers, and those that repeat unchanged", action(Action::ShowTransfers)},

    {"", "", "Existing code"},
    {"--fix", "", "Apply the fixes that are certain", action(Action::Fix)},
    {"--diff", "", "Print what --fix would change, as a patch", action(Action::Diff)},
    {"--unsafe-fixes", "", "Include fixes that change timing or guess a device", flag(&Options::UnsafeFixes)},
    {"--write-baseline", "FILE", "Record the present findings in FILE", action(Action::WriteBaseline)},
    {"--baseline", "FILE", "Report only findings that FILE does not hold", text(&Options::Baseline)},
    {"--report-unused-nolint", "", "Report NOLINT comments that suppress nothing", flag(&Options::UnusedNolint)},

    {"", "", "Speed"},
    {"-j", "N", "Parse N files at once (default: one for each core)", setJobs},
    {"--cache-dir", "DIR", "Keep the cache in DIR, not the user's cache folder", readingText(&input::Options::CacheFolder)},
    {"--no-cache", "", "Neither read nor write the cache", flag(&Options::NoCache)},
    {"--emit-model", "", "Write one file's model, for a later run to link", action(Action::EmitModel)},
    {"--timing", "", "Print the time of each phase", flag(&Options::Timing)},

    {"", "", "Looking inside"},
    {"--dump-ir", "", "Print the operations that each function was read as", action(Action::DumpIr)},
    {"--no-shortcut", "NAME", "Do without one way to save time, or all", dropShortcut},
    {"--dump-state", "FILE:LINE", "Print the model of the runtime as it reaches a line", action(Action::DumpState)},

    {"", "", "About"},
    {"--help", "", "Print this text", action(Action::Help)},
    {"--version", "", "Print the version", action(Action::Version)},
  };
  // clang-format on
  return Table;
}

bool isShort(const Option &Row) { return Row.Spelling.size() == 2; }

struct Match {
  const Option *Row = nullptr;
  /// The value, when it is in the same argument.
  std::optional<StringRef> Value;
};

/// Long options take one dash or two, as clang-tidy's do.
llvm::Expected<Match> match(StringRef Argument) {
  if (Argument == "-h")
    Argument = "--help";
  else if (Argument == "--color")
    Argument = "--color=always";
  const auto [Word, Value] = Argument.split('=');
  std::vector<StringRef> Spellings;
  for (const Option &Row : table()) {
    if (Row.Spelling.empty())
      continue;
    if (Word == Row.Spelling || Word == Row.Spelling.drop_front())
      return Match{&Row, Argument.contains('=') ? std::optional(Value)
                                                : std::nullopt};
    if (!isShort(Row))
      Spellings.push_back(Row.Spelling);
  }
  // Only -j may touch its value: -pthread and -openmp are a compiler's flags.
  if (Argument.starts_with("-j"))
    return Match{llvm::cantFail(match("-j")).Row, Argument.drop_front(2)};
  std::string Hint = spellingHint(Word, Spellings);
  if (Hint.empty())
    Hint = Argument.starts_with("--") ? "; --help lists the options"
                                      : "; compiler flags go after '--'";
  return failure("unknown option '" + Word + "'" + Hint);
}

llvm::Error validate(const Options &Given) {
  const bool Stdin = !Given.StdinName.empty();
  const bool Fixing = Given.Task == Action::Fix || Given.Task == Action::Diff;
  if (!Stdin && llvm::is_contained(Given.Inputs, "-"))
    return failure("'-' needs --stdin-filename=FILE to name the text");
  if (Stdin && Given.Task == Action::Fix)
    return failure("--fix cannot change standard input; use --diff");
  if (Given.Task == Action::Serve && (Stdin || !Given.Inputs.empty()))
    return failure("--server takes no files: it checks the projects of those "
                   "that the editor opens");
  if (Given.UnsafeFixes && !Fixing)
    return failure("--unsafe-fixes needs --fix or --diff");
  if (Given.Task == Action::Diff && Given.Format != report::writeText)
    return failure("--diff prints a patch, so it takes no --format");
  const bool OfLine = Given.Task == Action::ShowLine;
  if ((OfLine || Given.Task == Action::ShowTransfers) &&
      Given.Format != report::writeText && Given.Format != report::writeJson)
    return failure(llvm::Twine(OfLine ? "--at" : "--transfers") +
                   " takes only --format=text or --format=json");
  if (OfLine && !splitPlace(Given.Subject))
    return failure("--at: '" + Given.Subject +
                   "' is not FILE:LINE, with a line from 1");
  // Forgetting a value makes the first source the value.
  const std::string &Written =
      Given.Task == Action::WriteBaseline ? Given.Subject : Given.Output;
  if (input::isSourceName(Written) && !Written.ends_with(".accmodel"))
    return failure("will not write over '" + Written +
                   "', which has a source file's name");
  if (Given.Task <= Action::EmitModel && Given.Inputs.empty() && !Stdin &&
      !OfLine)
    return failure("no input: name files or folders, as in 'accthreadlint .'; "
                   "--help lists the options");
  return llvm::Error::success();
}

} // namespace

llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char *> Arguments) {
  Options Given;
  for (const auto *Next = Arguments.begin(); Next != Arguments.end();) {
    const StringRef Argument = *Next++;
    if (Argument == "--") {
      Given.Flags.assign(Next, Arguments.end());
      break;
    }
    if (Argument == "-" || !Argument.starts_with("-")) {
      Given.Inputs.push_back(Argument.str());
      continue;
    }
    auto Found = match(Argument);
    if (!Found)
      return Found.takeError();
    auto [Row, Value] = *Found;
    if (Row->Value.empty() && Value)
      return failure(Row->Spelling + " takes no value");
    if (!Row->Value.empty() && !Value && Next != Arguments.end() &&
        !StringRef(*Next).starts_with("--"))
      Value = *Next++;
    if (!Row->Value.empty() && Value.value_or("").empty())
      return failure(Row->Spelling + " needs a value: " + Row->Value);
    if (llvm::Error Fault = Row->Set(Given, Value.value_or("")))
      return failure(Row->Spelling + ": " + toString(std::move(Fault)));
    if (Given.Task == Action::Help)
      return Given;
  }
  if (llvm::Error Fault = validate(Given))
    return Fault;
  if (Given.Task == Action::ShowLine && Given.Inputs.empty() &&
      Given.StdinName.empty())
    Given.Inputs.push_back(splitPlace(Given.Subject)->first);
  std::erase(Given.Inputs, "-");
  for (const StringRef Argument : Arguments)
    if (Argument != "--server" && Argument != "-server")
      Given.Arguments.push_back(Argument.str());
  return Given;
}

std::optional<std::pair<std::string, uint32_t>> splitPlace(StringRef Text) {
  auto [File, Last] = Text.rsplit(':');
  uint32_t Line = 0;
  if (Last.getAsInteger(10, Line))
    return std::nullopt;
  if (uint32_t Earlier = 0;
      !File.rsplit(':').second.getAsInteger(10, Earlier)) {
    Line = Earlier;
    File = File.rsplit(':').first;
  }
  if (File.empty() || Line == 0)
    return std::nullopt;
  return std::pair(File.str(), Line);
}

void writeHelp(llvm::raw_ostream &Out) {
  constexpr unsigned HelpColumn = 25;
  Out << "Finds host-thread, multi-GPU, CUDA-pointer and NVTX faults in "
         "OpenACC code.\n\n"
         "Usage: accthreadlint [options] FILE|DIR... [-- compiler flags]\n";
  for (const Option &Row : table()) {
    if (Row.Spelling.empty()) {
      Out << '\n' << Row.Help << ":\n";
      continue;
    }
    std::string Usage = Row.Spelling.str();
    if (!Row.Value.empty())
      Usage += (isShort(Row) ? " " : "=") + Row.Value.str();
    Out << "  " << llvm::left_justify(Usage, HelpColumn) << Row.Help << '\n';
  }
  Out << "\nExit status: 0 no finding; 1 findings; 2 could not do the job.\n";
}

} // namespace accthreadlint::driver
