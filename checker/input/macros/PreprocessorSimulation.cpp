#include "checker/input/macros/PreprocessorSimulation.h"

namespace accthreadlint::input {
namespace {

using Kind = HashLine::Kind;

constexpr int64_t KeyCallScore = 1;
constexpr int64_t DirectiveScore = 100;
constexpr int64_t ErrorScore = -100000000;

/// Headers without guards may include each other.
constexpr unsigned MaxVisits = 16;
constexpr unsigned MaxIncludeDepth = 200;

} // namespace

PreprocessorSimulation::PreprocessorSimulation(
    const IncludeGraph &Files, llvm::ArrayRef<MacroFlag> Macros) {
  for (const MacroFlag &Flag : Macros) {
    if (!Flag.Value) {
      Defined.erase(Flag.name());
    } else if (Files.Tested.contains(Flag.name())) {
      Predefined.emplace_back().Value = parseCondition(*Flag.Value);
      Defined[Flag.name()] = &Predefined.back();
    }
  }
  for (const DirectiveScan *Root :
       llvm::ArrayRef(Files.Files).take_front(Files.Roots))
    enter(Files, *Root, 0);

  // A macro that is undefined again after its last use still wrote them.
  std::vector<const HashLine *> InForce;
  for (const llvm::StringRef Macro : Files.PragmaMacros.keys())
    for (const LineRef &Line : Files.Definitions.at(Macro))
      if (takes({Line.first, lineAt(Line).Parent}))
        InForce.push_back(&lineAt(Line));
  PragmaMacros = pragmaMacros(InForce);

  for (const auto &[File, Place] : Files.Sites)
    if (takes({File, Place->Branch}) && yields(*Place))
      Score += DirectiveScore;
  for (const DirectiveScan *File : Files.Files)
    for (const uint32_t Branch : File->KeyCalls)
      KeyCalls += takes({File, Branch}) ? 1 : 0;
  Score += KeyCallScore * static_cast<int64_t>(KeyCalls);
}

void PreprocessorSimulation::include(const IncludeGraph &Files, LineRef Line,
                                     unsigned Depth) {
  const auto Header = Files.Included.find(Line);
  if (Header == Files.Included.end())
    return;
  if (!Header->second) {
    SystemHeaders.emplace_back(lineAt(Line).Text);
    return;
  }
  if (const auto Known = Places.find(Header->second); Known != Places.end())
    Entered[Places.at(Line.first)].Repeats.push_back(Known->second);
  if (Depth < MaxIncludeDepth)
    enter(Files, *Header->second, Depth + 1);
}

void PreprocessorSimulation::enter(const IncludeGraph &Files,
                                   const DirectiveScan &File, unsigned Depth) {
  const size_t Place = Entered.size();
  const bool IsNew = Places.try_emplace(&File, Place).second;
  if (IsNew)
    Entered.push_back({&File});
  walk(Files, File, Depth);
  if (IsNew)
    Entered[Place].End = Entered.size();
}

void PreprocessorSimulation::walk(const IncludeGraph &Files,
                                  const DirectiveScan &File, unsigned Depth) {
  if (Once.contains(&File) || ++Visits[&File] > MaxVisits)
    return;
  Taken.insert({&File, NoLine});
  const auto Lookup = [&](llvm::StringRef Macro) -> const Syntax * {
    const HashLine *Definition = definition(Macro);
    return Definition ? &Definition->Value : nullptr;
  };
  // Whether we came to this line by skipping the branch before it.
  bool Searching = false;
  for (uint32_t At = 0; At < File.Lines.size();) {
    const HashLine &Line = File.Lines[At];
    switch (Line.Type) {
    case Kind::Branch:
      Searching |= Line.Previous == NoLine;
      if (!Searching || evaluate(Line.Value, Lookup) == 0) {
        At = Line.End;
        continue;
      }
      Taken.insert({&File, At});
      break;
    case Kind::Define:
      Defined[Line.Text] = &Line;
      break;
    case Kind::Undef:
      Defined.erase(Line.Text);
      break;
    case Kind::Include:
      include(Files, {&File, At}, Depth);
      break;
    case Kind::Error:
      Score += ErrorScore;
      Errors.emplace_back(&File, At);
      break;
    case Kind::Once:
      Once.insert(&File);
      break;
    case Kind::Endif:
      break;
    }
    Searching = false;
    ++At;
  }
}

} // namespace accthreadlint::input
