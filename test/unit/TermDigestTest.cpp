// A digest ignores names, and nothing else.
#include "checker/domain/TermDigest.h"
#include "checker/domain/Polynomial.h"

#include <gtest/gtest.h>

namespace accthreadlint::test {
namespace {

using namespace domain;

class Digest : public testing::Test {
protected:
  uint64_t of(llvm::ArrayRef<Term> Values, Term Boundary = NoTerm) {
    TermDigest All(T);
    All.addBoundary(Boundary);
    for (const Term Value : Values)
      All.add(Value);
    return std::move(All).digest();
  }
  Term scaled(Term Value, int64_t Factor) {
    return multiply(T, Value, T.constant(Factor));
  }

  Terms T;
  Term A = T.symbol();
  Term B = T.symbol();
  Term C = T.symbol();
};

TEST_F(Digest, IgnoresNames) {
  EXPECT_EQ(of({scaled(A, 4), B, A}), of({scaled(B, 4), C, B}));
  EXPECT_EQ(of({T.make(TermKind::Object, {}, 1)}),
            of({T.make(TermKind::Object, {}, 2)}));
}

TEST_F(Digest, KeepsNumbersAndBounds) {
  EXPECT_NE(of({scaled(A, 4)}), of({scaled(A, 8)}));
  EXPECT_NE(of({T.symbol(SymbolKind::Sweep, Zero, One)}),
            of({T.symbol(SymbolKind::Sweep, Zero, A)}));
  EXPECT_NE(of({T.symbol(SymbolKind::Sweep)}), of({A}));
}

TEST_F(Digest, KeepsWhichNamesAreTheSame) {
  EXPECT_NE(of({A, A}), of({A, B}));
  EXPECT_NE(of({A, B, A}), of({A, B, B}));
}

TEST_F(Digest, KeepsTheOrderOfNames) {
  EXPECT_NE(of({A, B}), of({B, A}));
  EXPECT_NE(of({A}, B), of({C}, B));
  EXPECT_EQ(of({B}, B), of({C}, B));
}

} // namespace
} // namespace accthreadlint::test
