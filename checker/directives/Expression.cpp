#include "checker/directives/Expression.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace accthreadlint::directives {
namespace {

using Kind = Syntax::Kind;

int nesting(const Token &T) {
  if (T.Type != Token::Kind::Punctuation)
    return 0;
  return llvm::StringSwitch<int>(T.Text)
      .Case("(", 1)
      .Case("[", 1)
      .Case("{", 1)
      .Case(")", -1)
      .Case("]", -1)
      .Case("}", -1)
      .Default(0);
}

int precedence(llvm::StringRef Operator) {
  static const std::vector<std::vector<llvm::StringRef>> Levels = {
      {"||"},
      {"&&"},
      {"|"},
      {"^"},
      {"&"},
      {"==", "!="},
      {"<", ">", "<=", ">="},
      {"<<", ">>"},
      {"+", "-"},
      {"*", "/", "%"}};
  for (const auto &[Level, Operators] : llvm::enumerate(Levels))
    if (llvm::is_contained(Operators, Operator))
      return static_cast<int>(Level) + 1;
  return 0;
}

Syntax node(Kind Type, std::string Text = "") {
  Syntax Result;
  Result.Type = Type;
  Result.Text = std::move(Text);
  return Result;
}

Syntax wrap(Kind Type, std::string Text, Syntax Operand) {
  Syntax Result = node(Type, std::move(Text));
  Result.Operands.push_back(std::move(Operand));
  return Result;
}

class ExpressionParser {
public:
  ExpressionParser(Tokens All, unsigned Depth) : All(All), Depth(Depth) {}

  Syntax whole() {
    if (All.empty())
      return node(Kind::Absent);
    Syntax Result = binary(1);
    if (Failed || At != All.size())
      Result = node(Kind::Other);
    Result.Where = spanOf(All);
    return Result;
  }

private:
  bool sees(llvm::StringRef Text) const {
    return At < All.size() && All[At].Text == Text;
  }
  bool seesWord() const {
    return At < All.size() && All[At].Type == Token::Kind::Word;
  }
  bool take(llvm::StringRef Text) {
    const bool Seen = sees(Text);
    At += Seen ? 1 : 0;
    return Seen;
  }
  Syntax fail() {
    Failed = true;
    At = All.size();
    return node(Kind::Other);
  }
  /// Counts one more level of the tree, which bounds every later recursion.
  bool deeper() { return ++Depth <= MaxClauseNesting; }
  Syntax inner(Tokens Part) const {
    return ExpressionParser(Part, Depth).whole();
  }
  /// Steps over the bracketed group at the cursor and returns its inside.
  Tokens group() {
    const size_t Close = closingBracket(All, At);
    const Tokens Inside = All.slice(At + 1, Close - At - 1);
    Failed |= Close == All.size();
    At = std::min(Close + 1, All.size());
    return Inside;
  }

  Syntax binary(int Lowest) {
    Syntax Left = unary();
    while (At < All.size() && precedence(All[At].Text) >= Lowest) {
      if (!deeper())
        return fail();
      const std::string &Operator = All[At++].Text;
      Left = wrap(Kind::Binary, Operator, std::move(Left));
      Left.Operands.push_back(binary(precedence(Operator) + 1));
    }
    return Left;
  }

  Syntax unary() {
    if (At == All.size())
      return fail();
    for (const char *Operator : {"-", "+", "!", "~", "*", "&"})
      if (take(Operator))
        return deeper() ? wrap(Kind::Unary, Operator, unary()) : fail();
    return postfix(primary());
  }

  Syntax primary() {
    if (All[At].Type == Token::Kind::Number)
      return node(Kind::Number, All[At++].Text);
    if (sees("(")) {
      if (!deeper())
        return fail();
      const Tokens Inside = group();
      // Only a cast can stand straight before another operand.
      if (At < All.size() && All[At].Type != Token::Kind::Punctuation)
        return unary();
      return inner(Inside);
    }
    const size_t Start = At;
    std::string Text = take("::") ? "::" : "";
    while (seesWord()) {
      Text += All[At++].Text;
      if (!take("::"))
        break;
      Text += "::";
    }
    if (Text.empty() || Text.back() == ':')
      return fail();
    if (llvm::StringRef(Text).ends_with("_cast") && sees("<")) {
      while (At < All.size() && !sees("("))
        ++At;
      return sees("(") && deeper() ? inner(group()) : fail();
    }
    Syntax Result = node(Kind::Name, Text);
    Result.Where = spanOf(All.slice(Start, At - Start));
    return Result;
  }

  Syntax postfix(Syntax Base) {
    while (sees(".") || sees("->") || sees("[") || sees("(")) {
      if (!deeper())
        return fail();
      if (take(".") || take("->")) {
        if (!seesWord())
          return fail();
        Base = wrap(Kind::Member, All[At++].Text, std::move(Base));
      } else if (sees("[")) {
        Base = subscript(std::move(Base), group());
      } else {
        Base = parentheses(std::move(Base), group());
      }
    }
    return Base;
  }

  Syntax subscript(Syntax Base, Tokens Inside) const {
    const std::vector<Tokens> Bounds = splitAt(Inside, ":");
    const bool IsSection = Bounds.size() > 1;
    Base =
        wrap(IsSection ? Kind::Section : Kind::Subscript, "", std::move(Base));
    Base.Operands.push_back(inner(Bounds[0]));
    if (IsSection)
      Base.Operands.push_back(inner(Bounds[1]));
    return Base;
  }

  /// A call, or the Fortran-like section `a(0:n, 0:m)` that PGI accepted.
  Syntax parentheses(Syntax Base, Tokens Inside) {
    const std::vector<Tokens> Parts = splitAt(Inside, ",");
    if (splitAt(Inside, ":").size() > 1) {
      for (const Tokens Part : Parts) {
        if (!deeper())
          return fail();
        Base = subscript(std::move(Base), Part);
      }
      return Base;
    }
    Base = wrap(Kind::Call, "", std::move(Base));
    if (!Inside.empty())
      for (const Tokens Part : Parts)
        Base.Operands.push_back(inner(Part));
    return Base;
  }

  Tokens All;
  unsigned Depth;
  size_t At = 0;
  bool Failed = false;
};

} // namespace

size_t closingBracket(Tokens All, size_t Open) {
  int Depth = 0;
  for (size_t At = Open; At < All.size(); ++At) {
    Depth += nesting(All[At]);
    if (Depth == 0)
      return At;
  }
  return All.size();
}

std::vector<Tokens> splitAt(Tokens All, llvm::StringRef Separator) {
  std::vector<Tokens> Parts;
  size_t Start = 0;
  unsigned OpenQuestions = 0;
  for (size_t At = 0; At < All.size(); ++At) {
    if (nesting(All[At]) > 0) {
      At = closingBracket(All, At);
    } else if (All[At].Text == "?") {
      ++OpenQuestions;
    } else if (All[At].Text == ":" && OpenQuestions > 0) {
      --OpenQuestions;
    } else if (All[At].Text == Separator) {
      Parts.push_back(All.slice(Start, At - Start));
      Start = At + 1;
    }
  }
  Parts.push_back(All.drop_front(Start));
  return Parts;
}

Span spanOf(Tokens All) {
  if (All.empty() ||
      llvm::any_of(All, [](const Token &T) { return !T.Where.valid(); }))
    return {};
  return {All.front().Where.Begin, All.back().Where.End};
}

Syntax parseExpression(Tokens All) { return ExpressionParser(All, 0).whole(); }

} // namespace accthreadlint::directives
