// Clang drops some statements that have errors. The calls in them are read
// from the text, so that a binding or a wait there still counts.
#include "checker/frontend/BodyLowering.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace accthreadlint::frontend {

using namespace clang;

namespace {

/// The tokens after \p After and before \p Before, but not those of
/// preprocessor lines, skipped blocks and macros.
std::vector<Token> tokensBetween(SourceLocation After, SourceLocation Before,
                                 const UnitLowering &File) {
  const SourceManager &SM = File.Context.getSourceManager();
  const auto [Id, From] =
      SM.getDecomposedLoc(SM.getExpansionRange(After).getEnd());
  const auto [EndId, To] = SM.getDecomposedExpansionLoc(Before);
  if (Id != EndId || From >= To)
    return {};
  const llvm::StringRef Text = SM.getBufferData(Id);
  Lexer Raw(SM.getLocForStartOfFile(Id), File.Context.getLangOpts(),
            Text.begin(), Text.begin() + From, Text.end());
  std::vector<Token> Tokens;
  Token Next;
  Raw.LexFromRawLexer(Next);
  bool InDirective = false;
  bool AfterMacro = false;
  int MacroDepth = 0;
  while (Raw.LexFromRawLexer(Next),
         Next.isNot(tok::eof) && SM.getFileOffset(Next.getLocation()) < To) {
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash);
    if (InDirective || llvm::any_of(File.Log.Skipped, [&](SourceRange Range) {
          return Range.fullyContains(Next.getLocation());
        }))
      continue;
    if (MacroDepth > 0 || (AfterMacro && Next.is(tok::l_paren))) {
      MacroDepth += int{Next.is(tok::l_paren)} - int{Next.is(tok::r_paren)};
      AfterMacro = false;
      continue;
    }
    AfterMacro =
        Next.is(tok::raw_identifier) &&
        File.Context.Idents.get(Next.getRawIdentifier()).hadMacroDefinition();
    if (!AfterMacro && Next.isNot(tok::semi))
      Tokens.push_back(Next);
  }
  return Tokens;
}

} // namespace

/// Lowers what is left of any code between two places, with its pragmas.
/// Returns where that code ends.
SourceLocation BodyLowering::salvage(Loc After, Loc Before) {
  if (!File.Context.getDiagnostics().hasErrorOccurred() || After.isInvalid() ||
      Before.isInvalid())
    return After;
  const std::vector<Token> Tokens = tokensBetween(After, Before, File);
  bool InConstruct = false;
  for (size_t At = 0; At < Tokens.size(); ++At) {
    const Loc Here = Tokens[At].getLocation();
    const Stmt *None = nullptr;
    Pragmas Orphans = between(Within, After, Here, SM);
    // This may have been the body of a kernel or of `host_data`.
    InConstruct |= llvm::any_of(Orphans, [](const Pragma &P) {
      return P.Text.Language != directives::Family::OpenMp &&
             P.Text.isConstruct();
    });
    while (!Orphans.empty())
      directed(Orphans, None);
    After = Here;
    if (At + 1 < Tokens.size() && Tokens[At + 1].is(tok::l_paren))
      callByName(Tokens[At]);
    else if (isa_and_nonnull<VarDecl, FieldDecl>(namedBy(Tokens[At])))
      clobberAll(resolveName(Tokens[At].getRawIdentifier()), Here, InConstruct);
  }
  return After;
}

/// For an expression of which Clang kept too little to tell what it calls.
void BodyLowering::salvageCall(const Expr &E) {
  Token First;
  const Loc Start = SM.getSpellingLoc(E.getBeginLoc());
  if (Start.isInvalid() ||
      Lexer::getRawToken(Start, First, SM, File.Context.getLangOpts()))
    return;
  const std::optional<Token> Second =
      Lexer::findNextToken(Start, SM, File.Context.getLangOpts());
  if (Second && Second->is(tok::l_paren))
    callByName(First);
}

/// Clang leaves out an argument that has an error. Returns those before it,
/// since the others are then in the wrong places.
llvm::ArrayRef<const Expr *>
BodyLowering::salvageArguments(const RecoveryExpr &Call) {
  const llvm::ArrayRef<const Expr *> Parts = Call.subExpressions();
  for (size_t Kept = 1; Kept <= Parts.size(); ++Kept) {
    const Loc After = Parts[Kept - 1]->getEndLoc();
    const Loc Before =
        Kept == Parts.size() ? Call.getEndLoc() : Parts[Kept]->getBeginLoc();
    if (After.isInvalid() || Before.isInvalid() ||
        tokensBetween(After, Before, File).size() <= 1)
      continue;
    for (const Token &Word : tokensBetween(After, Call.getEndLoc(), File))
      if (const auto *Given = dyn_cast_or_null<VarDecl>(namedBy(Word));
          Given && Given->getType()->isPointerType())
        clobberAll(resolveName(Word.getRawIdentifier()), Word.getLocation());
    return Parts.slice(1, Kept - 1);
  }
  return Parts.drop_front();
}

const ValueDecl *BodyLowering::namedBy(const Token &Word) const {
  return Word.is(tok::raw_identifier) ? lookUp(Word.getRawIdentifier())
                                      : nullptr;
}

void BodyLowering::callByName(const Token &Word) {
  if (Word.isNot(tok::raw_identifier) ||
      File.Context.Idents.get(Word.getRawIdentifier())
          .isKeyword(File.Context.getLangOpts()))
    return;
  CallParts Parts;
  Parts.Loc = Word.getLocation();
  Parts.Spelling = Word.getRawIdentifier().str();
  const ValueDecl *Known = lookUp(Parts.Spelling);
  Parts.Standard = Known && isSystem(*Known);
  emitCall(Parts, {});
}

} // namespace accthreadlint::frontend
