#include "checker/input/preamble/ProjectUses.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "clang/Index/IndexDataConsumer.h"
#include "clang/Index/IndexingAction.h"
#include "clang/Lex/Preprocessor.h"

namespace accthreadlint::input {
namespace {

using namespace clang;
using Visitor = llvm::function_ref<bool(const Decl &, SourceLocation)>;

class References : public index::IndexDataConsumer {
public:
  explicit References(Visitor Visit) : Visit(Visit) {}

  bool handleDeclOccurrence(const Decl *Named, index::SymbolRoleSet,
                            ArrayRef<index::SymbolRelation>, SourceLocation Use,
                            ASTNodeInfo Node) override {
    visit(*Named, Use);
    // <math.h> brings std::abs into the global namespace; <cmath> does not.
    const auto *Reference = dyn_cast_or_null<DeclRefExpr>(Node.OrigE);
    const auto *Alias =
        Reference ? dyn_cast<UsingShadowDecl>(Reference->getFoundDecl())
                  : nullptr;
    if (Alias && Alias->getDeclContext()->getRedeclContext() !=
                     Named->getDeclContext()->getRedeclContext())
      visit(*Alias, Use);
    return GoesOn;
  }

private:
  void visit(const Decl &Named, SourceLocation Use) {
    if (GoesOn && !isa<NamespaceDecl>(Named) && Seen.insert(&Named).second)
      GoesOn = Visit(Named, Use);
  }

  Visitor Visit;
  llvm::DenseSet<const Decl *> Seen;
  bool GoesOn = true;
};

} // namespace

bool isInProject(const SourceManager &SM, SourceLocation Place) {
  Place = SM.getExpansionLoc(Place);
  return !SM.isInSystemHeader(Place) &&
         SM.getFileEntryRefForID(SM.getFileID(Place));
}

void forEachReference(ASTContext &Context, Preprocessor &PP,
                      ArrayRef<const Decl *> Declarations, Visitor Visit) {
  index::IndexingOptions Options;
  Options.SystemSymbolFilter =
      index::IndexingOptions::SystemSymbolFilterKind::All;
  Options.IndexMacros = false;
  Options.IndexImplicitInstantiation = true;
  References Found(Visit);
  index::indexTopLevelDecls(Context, PP, Declarations, Found, Options);
}

} // namespace accthreadlint::input
