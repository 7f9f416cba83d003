#include "checker/project/Abridging.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::project {
namespace {

using llvm::StringRef;

/// What such a function does may bear on others, whether or not they call it.
bool hasWideEffects(const input::Outline::Words &Body,
                    const input::Outline::Words &Variables) {
  return llvm::any_of(Body, [&](StringRef Word) {
    return Variables.contains(Word) || Word == "acc" || Word == "_Pragma" ||
           Word.starts_with("acc_") || Word.starts_with("cuda") ||
           Word.starts_with("nvtx");
  });
}

/// \p Function is a qualified name, which in a key has its type after it.
StringRef lastPartOf(Name Function) {
  const StringRef Qualified = Function.ref().take_until(
      [](char Own) { return Own == ' ' || Own == '<'; });
  return Qualified.drop_front(Qualified.rfind(':') + 1);
}

void addNamed(const Unit &Model, input::Outline::Words &Into) {
  for (const ExprNode &Node : Model.Exprs.nodes())
    if (Node.Kind == ExprKind::Function)
      Into.insert(lastPartOf(Node.Label));
  for (const Function &Body : Model.Functions)
    for (const Block &Part : Body.Blocks)
      for (const Operation &Op : Part.Operations)
        if (Op.is<op::Call>())
          Into.insert(lastPartOf(Op.What));
}

} // namespace

void Abridger::add(const std::string &Path) {
  const auto [Entry, IsNew] = Files.try_emplace(Path);
  if (!IsNew || !Abridges)
    return;
  auto Text = llvm::MemoryBuffer::getFile(Path);
  if (!Text)
    return;
  File &Own = Entry->second;
  Own.Text = std::move(*Text);
  Own.Parts = input::outlineOf(Own.Text->getBuffer());
  Needed.insert(Own.Parts.Elsewhere.begin(), Own.Parts.Elsewhere.end());
  for (const auto &[Function, Body] : Own.Parts.Functions) {
    Own.Idle.insert(Function);
    if (hasWideEffects(Body, Own.Parts.Variables))
      Needed.insert(Function);
  }
}

/// Whether more functions have turned out to be needed, or to lead to a
/// finding.
bool Abridger::takeNeeded(File &Own) {
  const size_t Before = Needed.size() + Reported.size();
  for (const auto &[Function, Body] : Own.Parts.Functions) {
    if (llvm::any_of(Body,
                     [&](StringRef Word) { return Reported.contains(Word); })) {
      Reported.insert(Function);
      Needed.insert(Function);
    }
    if (Needed.contains(Function) && Own.Idle.erase(Function)) {
      Needed.insert(Body.begin(), Body.end());
      Own.Changed = true;
    }
  }
  return Needed.size() + Reported.size() != Before;
}

IdleFunctions Abridger::changes(llvm::ArrayRef<Unit> Units) {
  if (Files.empty())
    return {};
  for (const Unit &Model : Units) {
    addNamed(Model, Needed);
    if (!Files.contains(Model.File.str()))
      for (const Function &Body : Model.Functions)
        if (Body.Loc.At.File == Model.File)
          Reported.insert(lastPartOf(Body.Spelling));
  }
  for (bool Grown = true; std::exchange(Grown, false);)
    for (File &Own : llvm::make_second_range(Files))
      Grown |= takeNeeded(Own);
  IdleFunctions Changed;
  for (auto &[Path, Own] : Files)
    if (std::exchange(Own.Changed, false))
      Changed[Path] = {Own.Idle.begin(), Own.Idle.end()};
  return Changed;
}

} // namespace accthreadlint::project
