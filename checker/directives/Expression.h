// Parses the expressions inside a clause, or in an `#if`.
#pragma once

#include "checker/directives/Directive.h"

namespace accthreadlint::directives {

using Tokens = llvm::ArrayRef<Token>;

/// The index of the bracket that closes the one at \p Open, or the size.
size_t closingBracket(Tokens All, size_t Open);

/// Cuts at each \p Separator that is outside all brackets and is not the
/// colon of a `?:`.
std::vector<Tokens> splitAt(Tokens All, llvm::StringRef Separator);

/// The bytes that \p All covers; empty if any token came from a macro.
Span spanOf(Tokens All);

/// Parses all of \p All; the result is Other if that is not one expression.
Syntax parseExpression(Tokens All);

} // namespace accthreadlint::directives
