#include "checker/frontend/UnitLowering.h"

#include "checker/frontend/BodyLowering.h"
#include "checker/frontend/Frontend.h"
#include "checker/ir/Verifier.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

namespace accthreadlint::frontend {

using namespace clang;

namespace {

bool isAcc(const Pragma &P) {
  return P.Text.Language == directives::Family::OpenAcc;
}

/// The text between the brackets of \p Written, if it is on one line.
llvm::StringRef argumentOf(const directives::Clause &Written, const Pragma &P,
                           const SourceManager &SM) {
  const llvm::StringRef Text =
      SM.getBufferData(SM.getFileID(P.Loc))
          .slice(Written.Where.Begin, Written.Where.End);
  return Text.contains('\n') ? ""
                             : Text.split('(').second.rsplit(')').first.trim();
}

std::string linkName(const NamedDecl &D) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  D.getNameForDiagnostic(Out, D.getASTContext().getPrintingPolicy(),
                         /*Qualified=*/true);
  return Text;
}

} // namespace

UnitLowering::UnitLowering(ASTContext &Context, const PragmaLog &Log)
    : Context(Context), Log(Log),
      Files(Context.getSourceManager(), Context.getLangOpts()) {}

Unit UnitLowering::run() && {
  describePragmas();
  // What a precompiled header holds is lowered only when it is referred to.
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    collect(*D);
  drain();
  for (const FunctionDecl *Pattern : Patterns)
    if (!Instantiated.contains(Pattern->getCanonicalDecl()))
      key(*Pattern);
  drain();
  lowerGlobals();
  finishStatus();
  Model.Exprs.dropIndex();
  if (llvm::Error Flaw = verify(Model))
    return Unit::failed(Model.File, "internal error: its IR is malformed: " +
                                        toString(std::move(Flaw)));
  return std::move(Model);
}

void UnitLowering::describePragmas() {
  for (const Pragma &P : Log.Directives) {
    DirectiveText &Text = Model.Directives.emplace_back();
    Text.Loc = Files.locate(P.Loc);
    Text.IsAcc = isAcc(P);
    if (const directives::Clause *Listed = P.Text.find("threadprivate"))
      for (const directives::Syntax &Item : Listed->Arguments)
        ThreadPrivate.insert(Item.Text);
    if (const directives::Clause *Async = P.Text.find("async");
        Async && !Async->Arguments.empty() && P.End != 0)
      Text.Queue = Name(argumentOf(*Async, P, Context.getSourceManager()));
    Text.End = P.End;
    Text.Stop = P.Stop;
    Text.Indent = Name(Files.indent(P.Loc));
    Text.LineEnd = Name(Files.lineEnd(P.Loc));
    const bool Declares = P.Text.named("routine") || P.Text.named("declare") ||
                          P.Text.named("shape") || P.Text.named("policy");
    if (Text.IsAcc && !Declares)
      Text.Missed = "not attached to code that parsed";
  }
  for (const Pragma &P : llvm::concat<const Pragma>(Log.Directives, Log.Strays))
    for (const directives::Problem &Fault : P.Text.Problems)
      Model.Ignored.push_back({Files.locate(P.Loc), Fault});
}

void UnitLowering::account(const Pragma &P, std::string Missed) {
  std::string &SoFar = Model.Directives[indexOf(P)].Missed;
  if (!SoFar.empty())
    SoFar = std::move(Missed);
}

void UnitLowering::finishStatus() {
  const SourceManager &SM = Context.getSourceManager();
  Model.File = Files.path(SM.getMainFileID());
  Model.Sources = {Model.File};
  llvm::DenseSet<uintptr_t> Listed = {Model.File.key()};
  for (unsigned Index = 1; Index < SM.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
    if (!Entry.isFile() ||
        SrcMgr::isSystem(Entry.getFile().getFileCharacteristic()))
      continue;
    const Name Path = Files.path(
        SM.getFileID(SourceLocation::getFromRawEncoding(Entry.getOffset())));
    if (!Path.empty() && Listed.insert(Path.key()).second)
      Model.Sources.push_back(Path);
  }
  for (const DirectiveText &Text : Model.Directives)
    if (!Text.Missed.empty())
      Model.markPartial("a directive was missed: " + Text.Missed);
}

void UnitLowering::collectMembers(const DeclContext &Scope) {
  for (const Decl *Member : Scope.decls())
    collect(*Member);
}

void UnitLowering::collect(const Decl &D) {
  if (isSystem(D))
    return;
  if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
    collectFunction(*F);
  } else if (const auto *V = dyn_cast<VarDecl>(&D)) {
    if (V->hasInit() && !V->isTemplated() &&
        V->getTLSKind() == VarDecl::TLS_None)
      Initialised.insert(V);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D)) {
    collectFunction(*Template->getTemplatedDecl());
    for (const FunctionDecl *Instance : Template->specializations())
      collectFunction(*Instance);
  } else if (const auto *Class = dyn_cast<ClassTemplateDecl>(&D)) {
    collectMembers(*Class->getTemplatedDecl());
    if (Class->isThisDeclarationADefinition())
      for (const CXXRecordDecl *Instance : Class->specializations())
        collectMembers(*Instance);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
    if (Friend->getFriendDecl())
      collect(*Friend->getFriendDecl());
  } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    collectMembers(cast<DeclContext>(D));
  }
}

void UnitLowering::collectFunction(const FunctionDecl &D) {
  const Stmt *Body = D.getBody();
  if (!Body || D.isImplicit())
    return;
  const SourceManager &SM = Context.getSourceManager();
  // Header libraries have thousands of templates. Those without directives
  // matter only when something that we lower refers to them.
  if ((D.isTemplated() || D.isTemplateInstantiation()) &&
      !SM.isWrittenInMainFile(SM.getExpansionLoc(Body->getBeginLoc())) &&
      between(Log.Directives, Body->getBeginLoc(), Body->getEndLoc(), SM)
          .empty())
    return;
  if (D.isTemplated())
    Patterns.push_back(&D);
  else
    key(D);
}

/// An initialiser may name a function whose static locals need another.
void UnitLowering::lowerGlobals() {
  std::vector<const Pragma *> Declared;
  for (const Pragma &P : Log.Directives)
    if (isAcc(P) && P.Text.Name == "declare" && !LocalDeclares.contains(&P))
      Declared.push_back(&P);
  for (size_t Done = 0; Done < Initialised.size() || !Declared.empty();) {
    const std::vector Next(Initialised.begin() + Done, Initialised.end());
    Done = Initialised.size();
    BodyLowering(*this).lowerInitialisers(Next, std::exchange(Declared, {}));
    drain();
  }
  std::vector<const VarDecl *> Destroyed;
  llvm::copy_if(Initialised, std::back_inserter(Destroyed),
                [](const VarDecl *D) {
                  return D->getType().isDestructedType() != QualType::DK_none;
                });
  if (!Destroyed.empty())
    BodyLowering(*this).lowerFinalisers(Destroyed);
  drain();
}

void UnitLowering::drain() {
  while (!Waiting.empty() || !WaitingClasses.empty()) {
    for (const CXXRecordDecl *Class : std::exchange(WaitingClasses, {}))
      BodyLowering(*this).lowerDestructor(*Class, destructorKey(*Class));
    for (const FunctionDecl *D : std::exchange(Waiting, {})) {
      const FunctionDecl *Definition = definitionOf(*D);
      if (!Definition || !Frontend::needsBody(*Definition) ||
          !sawDirectivesOf(*Definition))
        continue;
      if (const FunctionDecl *Pattern = D->getTemplateInstantiationPattern())
        Instantiated.insert(Pattern->getCanonicalDecl());
      BodyLowering(*this).lowerFunction(*Definition, key(*D));
    }
  }
}

bool UnitLowering::isPrecompiled(SourceLocation Loc) const {
  const SourceManager &SM = Context.getSourceManager();
  return Loc.isValid() && SM.isLoadedSourceLocation(SM.getExpansionLoc(Loc));
}

bool UnitLowering::sawDirectivesOf(const FunctionDecl &Definition) const {
  return Definition.isDefaulted() ||
         !isPrecompiled(Definition.getBody()->getBeginLoc());
}

Name UnitLowering::uniqueKey() {
  return Name(PrivateMark + std::to_string(++PrivateKeys));
}

Name UnitLowering::destructorKey(const CXXRecordDecl &Class) {
  Name &Key = Keys[Class.getCanonicalDecl()];
  if (Key.empty()) {
    Key = uniqueKey();
    WaitingClasses.push_back(&Class);
  }
  return Key;
}

ExprId UnitLowering::guardOf(const VarDecl &D) {
  const Variable Guarded = Model.variable(global(D));
  ExprId &Id = Guards[D.getCanonicalDecl()];
  if (Id == NoExpr)
    Id = addVariable({.Kind = Guarded.Kind,
                      .Key = Guarded.Key.empty()
                                 ? Name()
                                 : Name(HiddenMark + Guarded.Key.str()),
                      .Defined = true});
  return Id;
}

Name UnitLowering::key(const FunctionDecl &D) {
  Name &Key = Keys[D.getCanonicalDecl()];
  if (!Key.empty())
    return Key;
  if (isSystem(D) || D.isMain() ||
      (D.isExternallyVisible() &&
       (D.isExternC() || !Context.getLangOpts().CPlusPlus)))
    Key = Name(qualifiedName(D));
  else if (!D.isExternallyVisible() || isLambdaCallOperator(&D))
    Key = uniqueKey();
  else
    Key =
        Name(linkName(D) + " " + D.getType().getCanonicalType().getAsString());
  // A lambda is lowered where it is written, since it needs that scope.
  if (!isLambdaCallOperator(&D))
    Waiting.push_back(&D);
  return Key;
}

ExprId UnitLowering::addVariable(Variable Added) {
  Model.Variables.push_back(std::move(Added));
  return Model.Exprs.variable(Model.Variables.size() - 1);
}

ExprId UnitLowering::global(const VarDecl &D) {
  ExprId &Id = Globals[D.getCanonicalDecl()];
  if (Id != NoExpr)
    return Id;
  const bool PerThread = D.getTLSKind() != VarDecl::TLS_None ||
                         ThreadPrivate.contains(D.getName());
  Id = addVariable(
      {PerThread ? Variable::Storage::ThreadLocal : Variable::Storage::Static,
       Name(D.getName()),
       D.isExternallyVisible() && !D.isStaticLocal() ? Name(linkName(D))
                                                     : Name(),
       Files.locate(D.getLocation())});
  Variable &Added = Model.Variables.back();
  Added.Aggregate = isAggregate(D.getType());
  Added.Bytes = arrayBytes(D.getType(), Context);
  // The initialisers of templates and of `threadprivate` are not run.
  const VarDecl *Initialiser = D.getInitializingDeclaration();
  const bool Unrun = Initialiser && Initialiser->hasInit() &&
                     !D.isStaticLocal() &&
                     D.getTLSKind() == VarDecl::TLS_None &&
                     (PerThread || !Initialised.contains(Initialiser));
  Added.Defined = D.hasDefinition() != VarDecl::DeclarationOnly &&
                  !isSystem(D) && !D.isInvalidDecl() && !Unrun;
  return Id;
}

bool UnitLowering::isRoutine(const FunctionDecl &D) const {
  const SourceManager &SM = Context.getSourceManager();
  // `routine` stands on the lines above a declaration, or names it below.
  constexpr unsigned Reach = 3;
  return llvm::any_of(D.redecls(), [&](const FunctionDecl *Each) {
    const SourceLocation Start = SM.getExpansionLoc(Each->getLocation());
    if (Start.isInvalid())
      return false;
    // We cannot tell, and a routine is the quieter guess.
    if (isPrecompiled(Start))
      return !isSystem(*Each);
    const Pragma *Next =
        llvm::partition_point(Pragmas(Log.Directives), [&](const Pragma &P) {
          return SM.isBeforeInTranslationUnit(P.Loc, Start);
        });
    const Pragma *Begin = Log.Directives.data();
    if (Next != Begin + Log.Directives.size())
      if (const directives::Clause *Named = Next->Text.find("routine"))
        if (!Named->Arguments.empty() &&
            Named->Arguments[0].Text == D.getNameAsString())
          return true;
    return Next != Begin && Next[-1].Text.named("routine") &&
           SM.getExpansionLineNumber(Start) -
                   SM.getExpansionLineNumber(Next[-1].Loc) <=
               Reach;
  });
}

} // namespace accthreadlint::frontend
