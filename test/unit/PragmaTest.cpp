// Properties of the pragma parser, over generated pragmas.
#include "checker/directives/Vocabulary.h"
#include "test/fuzz/Invariants.h"
#include "test/unit/Random.h"

#include <gtest/gtest.h>

namespace accthreadlint::test {
namespace {

using namespace directives;

constexpr unsigned Trials = 2000;

/// Text in one spelling, with all its brackets, which `print` gives back.
std::string expression(Random &Dice, unsigned Depth) {
  std::string Text = Dice.among({"a", "this", "ns::grid", "n_2"});
  for (size_t Steps = Depth == 0 ? 0 : Dice.below(4); Steps > 0; --Steps) {
    const std::string First = expression(Dice, Depth - 1);
    const std::string Second = expression(Dice, Depth - 1);
    const std::string Operator = Dice.among({"+", "*", "%", "<<", "==", "&&"});
    const std::vector<std::string> Forms = {
        Text + ".cells",
        Text + "[" + First + "]",
        Text + "[" + First + ":" + Second + "]",
        Text + "[:" + First + "]",
        Text + "[(" + First + Operator + Second + ")]",
        Text + ".at(" + First + ")"};
    Text = Dice.among(Forms);
  }
  return Text;
}

std::string print(const Syntax &Node) {
  const auto Part = [&](size_t Index) { return print(Node.Operands[Index]); };
  switch (Node.Type) {
  case Syntax::Kind::Member:
    return Part(0) + "." + Node.Text;
  case Syntax::Kind::Call:
    return Part(0) + "(" + Part(1) + ")";
  case Syntax::Kind::Subscript:
    return Part(0) + "[" + Part(1) + "]";
  case Syntax::Kind::Section:
    return Part(0) + "[" + Part(1) + ":" + Part(2) + "]";
  case Syntax::Kind::Binary:
    return "(" + Part(0) + Node.Text + Part(1) + ")";
  default:
    return Node.Text;
  }
}

Directive parseText(const std::string &Text) { return parse(tokenize(Text)); }

std::string soup(Random &Dice) {
  std::string Text;
  for (size_t Count = Dice.below(30); Count > 0; --Count)
    Text += Dice.among({"(",     ")",    "[",      "]",           ":",
                        ",",     "?",    "::",     "->",          ".",
                        "*",     "-",    "<",      "a ",          "1 ",
                        "copy",  "wait", "devnum", "static_cast", "loop ",
                        "data ", "\"",   "/*",     "\\",          " "});
  return Text;
}

TEST(Pragma, ExpressionsAndTheirPlacesSurvive) {
  Random Dice(1);
  for (unsigned Trial = 0; Trial < Trials; ++Trial) {
    const std::string Item = expression(Dice, 2);
    const std::string Text = "acc data copy(b, " + Item + ")";
    const Directive Parsed = parseText(Text);
    ASSERT_EQ(Parsed.Clauses.size(), 1U) << Text;
    ASSERT_EQ(Parsed.Clauses[0].Arguments.size(), 2U) << Text;
    const Syntax &Read = Parsed.Clauses[0].Arguments[1];
    ASSERT_EQ(print(Read), Item);
    ASSERT_EQ(llvm::StringRef(Text).slice(Read.Where.Begin, Read.Where.End),
              Item);
  }
}

TEST(Pragma, ClausesKeepTheirOrderWhateverSeparatesThem) {
  Random Dice(2);
  for (unsigned Trial = 0; Trial < Trials; ++Trial) {
    std::string Text = "acc parallel loop";
    std::vector<std::string> Expected;
    for (size_t Count = Dice.below(6); Count > 0; --Count) {
      const Spelling Clause = Dice.below(4) == 0
                                  ? Spelling{"unheard_of", "unheard_of"}
                                  : Dice.among(accClauses());
      Text += Dice.among({" ", "\t", ", ", " \\\n ", " /* ) */ "});
      Text += Clause.Written.str() + "(" + expression(Dice, 1) + ")";
      Expected.push_back(Clause.Meaning.str());
    }
    const Directive Parsed = parseText(Text);
    std::vector<std::string> Found;
    Found.reserve(Parsed.Clauses.size());
    for (const Clause &Each : Parsed.Clauses)
      Found.push_back(Each.Name);
    ASSERT_EQ(Found, Expected) << Text;
    ASSERT_TRUE(Parsed.Whole) << Text;
  }
}

TEST(Pragma, NonsenseInOneClauseSparesTheNext) {
  Random Dice(3);
  for (unsigned Trial = 0; Trial < Trials; ++Trial) {
    std::string Inside = soup(Dice);
    llvm::erase_if(
        Inside, [](char C) { return llvm::StringRef("()[]\"/").contains(C); });
    const std::string Text = "acc kernels copy(" + Inside + ") async(7)";
    const Directive Parsed = parseText(Text);
    ASSERT_TRUE(Parsed.has("async")) << Text;
    ASSERT_EQ(Parsed.find("async")->Arguments.at(0).Text, "7") << Text;
  }
}

TEST(Pragma, AnyTextParsesSoundly) {
  Random Dice(4);
  for (unsigned Trial = 0; Trial < 10 * Trials; ++Trial) {
    std::string Text =
        Dice.among({"acc ", "acc data ", "omp parallel ", "omp ", ""});
    Text += Trial % 4 == 0 ? Dice.bytes(40) : soup(Dice);
    ASSERT_TRUE(parsesSoundly(Text)) << Text;
  }
}

TEST(Pragma, NestingIsBounded) {
  for (const auto &[Before, After] : {std::pair("(", ")"),
                                      {"a[", "]"},
                                      {"- ", ""},
                                      {"a+", ""},
                                      {"", ".b"},
                                      {"(T)", ""}}) {
    std::string Text = "acc data copy(";
    for (const char *Part : {Before, "a ", After})
      for (unsigned Count = 0;
           Count < (Part == Before || Part == After ? 20000 : 1); ++Count)
        Text += Part;
    EXPECT_TRUE(parsesSoundly(Text + ")")) << Before << After;
  }
}

} // namespace
} // namespace accthreadlint::test
