#include "checker/link/Containment.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::link {
namespace {

/// Whether \p Address is a register's, or moved from there.
bool isFromRegister(const Procedure &Code, ExprId Address) {
  while (Code.exprs()[Address].Kind == ExprKind::Index)
    Address = Code.exprs()[Address].A;
  return Code.isOfRegisters(Address);
}

bool isContained(const Step &At) {
  const Procedure &Code = *At.In;
  if (const auto *Use = At.Op->as<op::Access>())
    return isFromRegister(Code, Use->Address);
  const ExprId Target = targetOf(*At.Op);
  if (Target != NoExpr && !Code.registerAt(Target))
    return false;
  if (const auto *Store = At.Op->as<op::Assign>())
    return Store->Value == UnknownExpr || isFromRegister(Code, Store->Value);
  if (const auto *Call = At.Op->as<op::Call>())
    return Call->Object == NoExpr &&
           (At.Callee ? At.Callee->Contained : At.Undefined) &&
           llvm::all_of(Call->Arguments, [&](const Argument &Given) {
             return !Given.Points ||
                    (At.Callee && isFromRegister(Code, Given.Value));
           });
  return At.Op->is<op::ScalarAccess, op::Leave, op::LoopHead>();
}

} // namespace

bool isContained(const Procedure &Code) {
  return Code.onlyComputes() && Code.Cycle == 0 &&
         ((Code.Does & MayStop) == 0 ||
          llvm::all_of(Code.Source->Blocks,
                       [&](const Block &Own) {
                         return Own.Condition <= UnknownExpr ||
                                Code.isOfRegisters(Own.Condition);
                       })) &&
         llvm::all_of(Code.Blocks, [](const std::vector<Step> &Steps) {
           return llvm::all_of(Steps,
                               [](const Step &At) { return isContained(At); });
         });
}

} // namespace accthreadlint::link
