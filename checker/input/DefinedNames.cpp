#include "checker/input/DefinedNames.h"

#include "checker/input/Words.h"

#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

#include <optional>

namespace accthreadlint::input {
namespace {

using namespace clang;

/// The tokens of \p Text that are in no directive. The others go to \p
/// Directives, if that is given.
std::vector<Token> tokensOf(llvm::StringRef Text,
                            std::vector<Token> *Directives = nullptr) {
  LangOptions Dialect;
  Dialect.CPlusPlus = Dialect.LineComment = true;
  Lexer Raw(SourceLocation(), Dialect, Text.begin(), Text.begin(), Text.end());
  std::vector<Token> All;
  bool InDirective = false;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    if (Next.isAtStartOfLine())
      InDirective = Next.is(tok::hash);
    if (!InDirective)
      All.push_back(Next);
    else if (Directives)
      Directives->push_back(Next);
  }
  return All;
}

llvm::StringRef wordOf(const Token &Own) {
  return Own.is(tok::raw_identifier) ? Own.getRawIdentifier() : "";
}

/// Whether a body follows the parameters that \p Rest starts with.
bool hasBody(llvm::ArrayRef<Token> Rest) {
  for (int Open = 0; !Rest.empty();) {
    const Token &Own = Rest.front();
    if (Own.isOneOf(tok::semi, tok::l_brace))
      return false;
    Open += int{Own.is(tok::l_paren)} - int{Own.is(tok::r_paren)};
    Rest = Rest.drop_front();
    if (Open == 0)
      break;
  }
  Rest = Rest.drop_while([](const Token &Own) {
    return Own.is(tok::raw_identifier) &&
           isOneOf(wordOf(Own), "const noexcept override final try");
  });
  return !Rest.empty() && (Rest.front().is(tok::l_brace) ||
                           (Rest.size() > 2 && Rest[0].is(tok::colon) &&
                            Rest[2].isOneOf(tok::l_paren, tok::l_brace)));
}

/// The namespace that the brace after \p Before opens: "" if it has no name,
/// and nothing if it opens none.
std::optional<std::string> namespaceAt(llvm::ArrayRef<Token> Before) {
  std::string Path;
  for (const Token &Own : llvm::reverse(Before)) {
    if (wordOf(Own) == "namespace")
      return Path;
    if (!Own.isOneOf(tok::raw_identifier, tok::coloncolon))
      break;
    Path.insert(0, Own.is(tok::coloncolon) ? "::" : wordOf(Own));
  }
  return std::nullopt;
}

/// How many of \p Rest reach to the end of its first block.
size_t throughBlock(llvm::ArrayRef<Token> Rest) {
  int Open = 0;
  for (const auto &[Index, Own] : llvm::enumerate(Rest)) {
    Open += int{Own.is(tok::l_brace)} - int{Own.is(tok::r_brace)};
    if (Open == 0 && Own.is(tok::r_brace))
      return Index + 1;
  }
  return Rest.size();
}

void addWords(llvm::ArrayRef<Token> Some, Outline::Words &Into) {
  for (const Token &Own : Some)
    if (Own.is(tok::raw_identifier))
      Into.insert(wordOf(Own));
}

} // namespace

std::vector<DefinedName> definedNames(llvm::StringRef Text) {
  const std::vector<Token> All = tokensOf(Text);
  std::vector<DefinedName> Found;
  // For each open brace.
  std::vector<std::optional<std::string>> Open;
  bool Private = false;
  bool InExpression = false;
  for (size_t At = 0; At + 1 < All.size(); ++At) {
    const llvm::StringRef Word = wordOf(All[At]);
    if (All[At].isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      Private = InExpression = false;
    if (All[At].is(tok::l_brace))
      Open.push_back(namespaceAt(llvm::ArrayRef(All).take_front(At)));
    else if (All[At].is(tok::r_brace) && !Open.empty())
      Open.pop_back();
    Private |= Word == "static";
    InExpression |= All[At].isOneOf(tok::question, tok::l_paren);
    if (Word.empty() || Private || InExpression ||
        All[At + 1].isNot(tok::l_paren) ||
        !hasBody(llvm::ArrayRef(All).drop_front(At + 1)) ||
        isOneOf(Word, "if for while switch catch constexpr"))
      continue;
    const bool Destroys = At > 0 && All[At - 1].is(tok::tilde);
    std::vector<llvm::StringRef> Scopes;
    for (const std::optional<std::string> &Around : Open)
      if (Around)
        Scopes.emplace_back(*Around);
    const size_t Namespaces = Scopes.size();
    for (size_t End = At - Destroys;
         End > 1 && All[End - 1].is(tok::coloncolon); End -= 2)
      Scopes.insert(Scopes.begin() + static_cast<ptrdiff_t>(Namespaces),
                    wordOf(All[End - 2]));
    if (!llvm::is_contained(Scopes, ""))
      Found.push_back({llvm::join(Scopes, "::"),
                       {Word.data() - Destroys, Word.size() + Destroys}});
  }
  return Found;
}

Outline outlineOf(llvm::StringRef Text) {
  std::vector<Token> Directives;
  const std::vector<Token> All = tokensOf(Text, &Directives);
  Outline Found;
  llvm::ArrayRef<Token> Pending = Directives;
  // Gives \p Into the words of the directives that come before \p End.
  const auto AddDirectives = [&](const Token &End, Outline::Words &Into) {
    const auto Own = Pending.take_while([&](const Token &Next) {
      return Next.getLocation() < End.getLocation();
    });
    addWords(Own, Into);
    Pending = Pending.drop_front(Own.size());
  };
  int Brackets = 0;
  for (size_t At = 0, Count = 0; At < All.size(); At += Count) {
    const llvm::ArrayRef<Token> Before = llvm::ArrayRef(All).take_front(At);
    const llvm::ArrayRef<Token> Rest = llvm::ArrayRef(All).drop_front(At);
    const auto Follows = [&](tok::TokenKind Kind) {
      return At > 0 && Before.back().is(Kind);
    };
    const llvm::StringRef Word = wordOf(Rest[0]);
    const bool Names = !Word.empty() && Brackets == 0 && Rest.size() > 1;
    const bool Defines =
        Names && Rest[1].is(tok::l_paren) && hasBody(Rest.drop_front());
    const bool Opens = Rest[0].is(tok::l_brace) &&
                       !Follows(tok::string_literal) && !namespaceAt(Before);
    Count = Defines || Opens ? throughBlock(Rest) : 1;
    Brackets += int{Rest[0].is(tok::l_paren)} - int{Rest[0].is(tok::r_paren)};
    if (Names &&
        Rest[1].isOneOf(tok::equal, tok::semi, tok::l_square, tok::comma,
                        tok::l_brace) &&
        !(At > 0 && wordOf(Before.back()) == "namespace"))
      Found.Variables.insert(Word);
    AddDirectives(Rest[0], Found.Elsewhere);
    // A name that a macro's use has in its place has no type before it.
    const bool Free =
        Defines && At > 0 &&
        Before.back().isOneOf(tok::raw_identifier, tok::star, tok::amp,
                              tok::greater, tok::greatergreater) &&
        wordOf(Before.back()) != "operator";
    Outline::Words &Into = Free ? Found.Functions[Word] : Found.Elsewhere;
    addWords(Rest.take_front(Count), Into);
    AddDirectives(Rest[Count - 1], Into);
  }
  addWords(Pending, Found.Elsewhere);
  return Found;
}

} // namespace accthreadlint::input
