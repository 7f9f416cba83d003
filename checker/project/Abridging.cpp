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
  if (!IsNew)
    return;
  auto Text = llvm::MemoryBuffer::getFile(Path);
  if (!Text)
    return;
  File &Own = Entry->second;
  Own.Text = std::move(*Text);
  Own.Left = input::outlineOf(Own.Text->getBuffer());
  Needed.insert(Own.Left.Elsewhere.begin(), Own.Left.Elsewhere.end());
  for (const auto &[Function, Body] : Own.Left.Functions)
    if (hasWideEffects(Body, Own.Left.Variables))
      Needed.insert(Function);
}

IdleFunctions Abridger::changes(llvm::ArrayRef<Unit> Units) {
  if (Files.empty())
    return {};
  for (const Unit &Model : Units)
    addNamed(Model, Needed);
  for (bool Grown = true; std::exchange(Grown, false);)
    for (File &Own : llvm::make_second_range(Files))
      for (const StringRef Function :
           llvm::to_vector(llvm::make_first_range(Own.Left.Functions)))
        if (Needed.contains(Function)) {
          const input::Outline::Words &Body = Own.Left.Functions[Function];
          Needed.insert(Body.begin(), Body.end());
          Own.Left.Functions.erase(Function);
          Grown = Own.Changed = true;
        }
  IdleFunctions Changed;
  for (auto &[Path, Own] : Files)
    if (std::exchange(Own.Changed, false)) {
      std::vector<std::string> &Idle = Changed[Path];
      for (const StringRef Function :
           llvm::make_first_range(Own.Left.Functions))
        Idle.push_back(Function.str());
      llvm::sort(Idle);
    }
  return Changed;
}

} // namespace accthreadlint::project
