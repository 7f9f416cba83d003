#include "checker/engine/Twins.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::engine {
namespace {

using link::Procedure;
using link::Step;

/// Writes down a body without its places, and with its locals by slot.
class Fingerprint {
public:
  explicit Fingerprint(const Procedure &Code) : Code(Code) {}

  /// Empty if the procedure does more than launch kernels.
  std::string take() && {
    const Function &Body = *Code.Source;
    put(reinterpret_cast<uintptr_t>(Code.File), Body.This, Body.Result,
        Body.ReturnsInPlace, Body.Parameters, Body.Regions);
    for (const auto &[Source, Steps] : llvm::zip(Body.Blocks, Code.Blocks)) {
      put(Source.Region, Source.Ending, Source.Condition, Source.Successors,
          Steps.size());
      for (const Step &At : Steps) {
        if (!At.Op->is<op::UseDevice, op::Launch, op::LoopHead, op::Access,
                       op::ScalarAccess, op::Assign, op::Leave>())
          return "";
        put(At.Op->Does.index(), At.Op->What);
        std::visit([&](const auto &Op) { put(Op); }, At.Op->Does);
      }
    }
    return Plain ? std::move(Text) : "";
  }

private:
  template <typename... T> void put(const T &...Parts) { (putOne(Parts), ...); }

  template <typename T> void putOne(const T &Part) {
    if constexpr (std::is_same_v<T, ExprId>) {
      putExpression(Part);
    } else if constexpr (std::is_same_v<T, Name>) {
      put(Part.key());
    } else if constexpr (std::is_same_v<T, std::vector<Edit>>) {
      // A fix is taken from the step that a finding names.
    } else if constexpr (HasFields<T>) {
      Part.fields([&](const char *, const auto &...Field) { put(Field...); });
    } else if constexpr (std::is_scalar_v<T>) {
      const auto Number = static_cast<int64_t>(Part);
      Text.append(reinterpret_cast<const char *>(&Number), sizeof Number);
    } else {
      put(Part.size());
      for (const auto &Item : Part)
        put(Item);
    }
  }

  void putExpression(ExprId Id) {
    const auto [Known, IsNew] = Numbers.try_emplace(Id, Numbers.size());
    put(Known->second);
    if (!IsNew)
      return;
    const ExprNode &Node = Code.exprs()[Id];
    const link::Local *Place = Code.local(Id);
    if (!Place)
      return put(Node);
    Plain &= !Place->InMemory;
    put(Code.unit().Variables[Node.Number].Region);
  }

  const Procedure &Code;
  llvm::DenseMap<unsigned, size_t> Numbers;
  std::string Text;
  /// It has no variable in memory, which would be an object with a name.
  bool Plain = true;
};

} // namespace

const Procedure *Twins::eldestOf(const Procedure &Code) {
  const Procedure *&Known = Eldest[&Code];
  if (Known)
    return Known;
  const std::string Body =
      (Code.Does & link::UsesRuntime) != 0 ? Fingerprint(Code).take() : "";
  Known = Body.empty() ? &Code : ByBody.try_emplace(Body, &Code).first->second;
  return Known;
}

const Step &Twins::counterpart(const Step &At, const Procedure &Code) {
  return Code.Blocks[At.Block][&At - At.In->Blocks[At.Block].data()];
}

} // namespace accthreadlint::engine
