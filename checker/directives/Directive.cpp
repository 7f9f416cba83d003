#include "checker/directives/Directive.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace accthreadlint::directives {

const Syntax *Syntax::root() const {
  const Syntax *At = this;
  while (At->Type != Kind::Name && !At->Operands.empty())
    At = &At->Operands.front();
  return At->Type == Kind::Name ? At : nullptr;
}

const Clause *Directive::find(llvm::StringRef ClauseName) const {
  for (const Clause &C : Clauses)
    if (C.Name == ClauseName)
      return &C;
  return nullptr;
}

bool Directive::named(llvm::StringRef Word) const {
  return llvm::is_contained(llvm::split(Name, ' '), Word);
}

bool Directive::isCompute() const {
  return Language == Family::OpenAcc &&
         (named("parallel") || named("kernels") || named("serial"));
}

bool Directive::isConstruct() const {
  if (Language == Family::OpenAcc)
    return isCompute() || Name == "data" || Name == "host_data" ||
           Name == "loop" || Name == "atomic";
  if (Language != Family::OpenMp || Name.empty())
    return false;
  static constexpr llvm::StringLiteral Standalone[] = {
      "barrier", "taskwait", "taskyield", "flush",   "threadprivate", "declare",
      "update",  "enter",    "exit",      "cancel",  "cancellation",  "end",
      "begin",   "requires", "scan",      "nothing", "depobj"};
  return llvm::none_of(Standalone,
                       [&](llvm::StringRef Word) { return named(Word); });
}

namespace {

size_t tokenLength(llvm::StringRef Rest, Token::Kind &Type) {
  const auto InWord = [](char C) {
    return llvm::isAlnum(C) || C == '_' || C == '$' || !llvm::isASCII(C);
  };
  if (llvm::isDigit(Rest[0])) {
    Type = Token::Kind::Number;
    return Rest.take_while([&](char C) { return InWord(C) || C == '.'; })
        .size();
  }
  if (InWord(Rest[0])) {
    Type = Token::Kind::Word;
    return Rest.take_while(InWord).size();
  }
  if (Rest[0] == '"' || Rest[0] == '\'') {
    Type = Token::Kind::Literal;
    size_t End = 1;
    while (End < Rest.size() && Rest[End] != Rest[0])
      End += Rest[End] == '\\' ? 2 : 1;
    return std::min(End + 1, Rest.size());
  }
  Type = Token::Kind::Punctuation;
  static constexpr llvm::StringLiteral Pairs[] = {
      "->", "::", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--"};
  return llvm::is_contained(Pairs, Rest.take_front(2)) ? 2 : 1;
}

} // namespace

std::vector<Token> tokenize(llvm::StringRef Text, uint32_t Offset) {
  std::vector<Token> Tokens;
  size_t At = 0;
  while (At < Text.size()) {
    const llvm::StringRef Rest = Text.substr(At);
    if (Rest.starts_with("//"))
      break;
    if (Rest.starts_with("/*")) {
      At += std::min(Rest.find("*/", 2), Rest.size()) + 2;
      continue;
    }
    if (llvm::isSpace(Rest[0]) || Rest[0] == '\\') {
      ++At;
      continue;
    }
    Token Next;
    const size_t Length = tokenLength(Rest, Next.Type);
    Next.Text = Rest.take_front(Length).str();
    Next.Where = {static_cast<uint32_t>(Offset + At),
                  static_cast<uint32_t>(Offset + At + Length)};
    Tokens.push_back(std::move(Next));
    At += Length;
  }
  return Tokens;
}

} // namespace accthreadlint::directives
