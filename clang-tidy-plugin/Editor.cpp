#include "clang-tidy-plugin/Editor.h"

#include "checker/support/Text.h"

#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Basic/FileManager.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace accthreadlint::plugin {
namespace {

using namespace clang;
using namespace clang::ast_matchers;

/// The names in the `threadprivate` lists of \p Text.
void addThreadPrivate(StringRef Text, llvm::StringSet<> &Names) {
  const llvm::Regex Listing("omp[ \t]+threadprivate[ \t]*\\(([^)]*)");
  for (llvm::SmallVector<StringRef> Groups;
       Text.contains("threadprivate") && Listing.match(Text, &Groups);
       Text = Text.drop_front(Groups[0].end() - Text.begin())) {
    llvm::SmallVector<StringRef> Listed;
    llvm::SplitString(Groups[1], Listed, ",:\\ \t\r\n");
    Names.insert(Listed.begin(), Listed.end());
  }
}

} // namespace

llvm::Error requireOpenMpConstructs(const Unit &Model, ASTContext &Context) {
  if (!Context.getLangOpts().OpenMP ||
      !Context.getDiagnostics().hasUncompilableErrorOccurred())
    return llvm::Error::success();
  const SourceManager &SM = Context.getSourceManager();
  llvm::DenseSet<unsigned> Constructs;
  std::vector<std::pair<unsigned, unsigned>> Blocks;
  for (const BoundNodes &Found :
       match(stmt(anyOf(compoundStmt(), ompExecutableDirective()),
                  isExpansionInMainFile())
                 .bind("it"),
             Context)) {
    const auto *Statement = Found.getNodeAs<Stmt>("it");
    const unsigned First = SM.getExpansionLineNumber(Statement->getBeginLoc());
    if (isa<CompoundStmt>(Statement))
      Blocks.emplace_back(First,
                          SM.getExpansionLineNumber(Statement->getEndLoc()));
    else
      Constructs.insert(First);
  }
  for (const DirectiveText &Text : Model.Directives) {
    const Position &At = Text.Loc.At;
    if (!Text.IsAcc && At.File == Model.File && !Constructs.contains(At.Line) &&
        llvm::any_of(Blocks, [&](const auto &Lines) {
          return Lines.first <= At.Line && At.Line <= Lines.second;
        }))
      return failure("an error made Clang drop the OpenMP construct on line " +
                     llvm::Twine(At.Line));
  }
  return llvm::Error::success();
}

void markThreadPrivate(Unit &Model, ASTContext &Context) {
  const SourceManager &SM = Context.getSourceManager();
  llvm::StringSet<> Declaring;
  for (const Variable &Each : Model.Variables)
    if (Each.Kind == Variable::Storage::Static &&
        Each.Loc.At.File != Model.File)
      Declaring.insert(Each.Loc.At.File.ref());
  // The file may define what a header declares.
  for (const BoundNodes &Found :
       match(varDecl(hasGlobalStorage()).bind("it"), Context))
    for (const VarDecl *Each : Found.getNodeAs<VarDecl>("it")->redecls())
      if (SM.isLoadedSourceLocation(Each->getLocation()))
        Declaring.insert(
            SM.getFilename(SM.getExpansionLoc(Each->getLocation())));
  llvm::StringSet<> Names;
  for (const StringRef Header : Declaring.keys())
    if (const auto Text = SM.getFileManager().getBufferForFile(Header))
      addThreadPrivate((*Text)->getBuffer(), Names);
  for (Variable &Each : Model.Variables)
    if (Each.Kind == Variable::Storage::Static &&
        Names.contains(Each.Spelling.ref()))
      Each.Kind = Variable::Storage::ThreadLocal;
}

} // namespace accthreadlint::plugin
