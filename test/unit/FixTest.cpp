// Merging of fixes, and the patches that show them.

#include "checker/report/Diff.h"
#include "checker/report/Fixes.h"
#include "test/unit/Random.h"

#include "llvm/ADT/StringExtras.h"

#include <gtest/gtest.h>

namespace accthreadlint::report {
namespace {

class FixPlanTest : public testing::Test {
protected:
  void SetUp() override { Files.setText(File, "one two\r\nthree\r\n"); }

  Edit edit(uint32_t Begin, uint32_t End, std::string Text) const {
    return {File, Begin, End, std::move(Text)};
  }
  bool add(std::vector<Edit> Edits) {
    return Plan.add({.Edits = std::move(Edits)});
  }
  std::string result() const { return Plan.apply()[File.str()]; }

  Name File{"/file.c"};
  SourceFiles Files;
  FixPlan Plan{Files};
};

TEST_F(FixPlanTest, MakesEqualEditsOnce) {
  EXPECT_TRUE(add({edit(4, 4, "and "), edit(0, 3, "1")}));
  EXPECT_TRUE(add({edit(4, 4, "and "), edit(9, 14, "3")}));
  EXPECT_EQ(result(), "1 and two\r\n3\r\n");
}

TEST_F(FixPlanTest, LeavesOutAllOfAFixThatConflicts) {
  EXPECT_TRUE(add({edit(0, 3, "1")}));
  EXPECT_FALSE(add({edit(9, 14, "3"), edit(2, 5, "")}));
  EXPECT_FALSE(add({edit(0, 0, "before ")}));
  EXPECT_FALSE(add({edit(1, 1, "inside")}));
  EXPECT_TRUE(add({edit(3, 4, ",")}));
  EXPECT_EQ(result(), "1,two\r\nthree\r\n");
}

TEST_F(FixPlanTest, RefusesEditsOutsideTheFile) {
  EXPECT_FALSE(add({edit(16, 17, "")}));
  EXPECT_FALSE(add({edit(3, 2, "")}));
  EXPECT_TRUE(Plan.apply().empty());
}

TEST_F(FixPlanTest, KeepsTheOrderOfInsertionsAndTheLineEnds) {
  EXPECT_TRUE(add({edit(9, 9, "b\n"), edit(9, 9, "a\r\n")}));
  EXPECT_EQ(result(), "one two\r\nb\r\na\r\nthree\r\n");
}

/// Applies a patch to a text whose lines are each one letter.
std::string patched(llvm::StringRef Old, llvm::StringRef Patch) {
  std::string New;
  size_t Done = 0;
  for (llvm::StringRef Line : llvm::drop_begin(llvm::split(Patch, '\n'), 2)) {
    if (Line.consume_front("@@ -")) {
      size_t First = 0;
      EXPECT_FALSE(Line.consumeInteger(10, First));
      const size_t Start = First == 0 ? 0 : 2 * (First - 1);
      EXPECT_GE(Start, Done);
      New += Old.slice(Done, Start);
      Done = Start;
      continue;
    }
    if (Line.starts_with(" ") || Line.starts_with("-")) {
      EXPECT_EQ(Old.substr(Done, 1), Line.drop_front());
      Done += 2;
    }
    if (Line.starts_with(" ") || Line.starts_with("+"))
      New += Line.drop_front().str() + "\n";
  }
  return New + Old.substr(Done).str();
}

TEST(Diff, TurnsTheOldTextIntoTheNew) {
  test::Random Dice(1);
  const auto Line = [&] { return std::string{"abc"[Dice.below(3)], '\n'}; };
  for (int Round = 0; Round != 2000; ++Round) {
    std::string Old;
    for (unsigned Left = Dice.below(40); Left != 0; --Left)
      Old += Line();
    std::string New = Old;
    for (unsigned Left = 1 + Dice.below(5); Left != 0; --Left) {
      const size_t At = 2 * Dice.below((New.size() / 2) + 1);
      const size_t Size = 2 * Dice.below(3);
      New.replace(At, Size, Dice.below(2) == 0 ? Line() : "");
    }
    std::string Patch;
    llvm::raw_string_ostream Out(Patch);
    writeDiff("file", Old, New, Out);
    ASSERT_EQ(Patch.empty() ? Old : patched(Old, Patch), New) << Patch;
  }
}

} // namespace
} // namespace accthreadlint::report
