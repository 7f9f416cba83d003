// What holds for the parse of any pragma. The fuzzer and the property tests
// both ask.
#pragma once

#include "checker/directives/Directive.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::test {

inline bool isSound(directives::Span Where, size_t Size) {
  return Where.Begin <= Where.End && Where.End <= Size;
}

/// Later stages recurse on the tree, and index operands by the kind of node.
inline bool isSound(const directives::Syntax &Node, size_t Size,
                    unsigned Depth = 0) {
  using enum directives::Syntax::Kind;
  const size_t Count = Node.Operands.size();
  const bool Shaped =
      (Node.Type == Section && Count == 3) ||
      (llvm::is_contained({Subscript, Binary}, Node.Type) && Count == 2) ||
      (llvm::is_contained({Member, Unary}, Node.Type) && Count == 1) ||
      (Node.Type == Call && Count >= 1) ||
      (llvm::is_contained({Absent, Other, Name, Number}, Node.Type) &&
       Count == 0);
  // Each level of brackets may hold a chain of what the limit leaves.
  constexpr unsigned MaxDepth =
      directives::MaxClauseNesting * directives::MaxClauseNesting;
  return Shaped && Depth <= MaxDepth && isSound(Node.Where, Size) &&
         llvm::all_of(Node.Operands, [&](const directives::Syntax &Operand) {
           return isSound(Operand, Size, Depth + 1);
         });
}

/// Parses \p Text, the part after `#pragma`.
inline bool parsesSoundly(llvm::StringRef Text) {
  const directives::Directive Parsed =
      directives::parse(directives::tokenize(Text));
  const size_t Size = Text.size();
  for (const directives::Clause &Clause : Parsed.Clauses) {
    if (Clause.Name.empty() || !isSound(Clause.Where, Size) ||
        !isSound(Clause.NameSpan, Size) ||
        (Clause.Device && !isSound(*Clause.Device, Size)))
      return false;
    for (const directives::Syntax &Argument : Clause.Arguments)
      if (!isSound(Argument, Size))
        return false;
  }
  return llvm::all_of(Parsed.Problems, [&](const directives::Problem &Fault) {
    return isSound(Fault.Where, Size);
  });
}

} // namespace accthreadlint::test
