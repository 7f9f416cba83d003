// Access paths and the computations on them that the executor follows.
#pragma once

#include "checker/support/Fields.h"
#include "checker/support/Name.h"

#include "llvm/ADT/DenseMap.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace accthreadlint {

/// An index into a file's ExprTable. Equal expressions have equal ids.
enum ExprId : uint32_t { NoExpr, UnknownExpr };

/// Variable, Field and Deref name memory; used as a value they read it.
enum class ExprKind : uint8_t {
  None,
  Unknown,
  Integer,       ///< Number.
  Literal,       ///< Any other constant, known only to equal its like: Label.
  Variable,      ///< Number indexes the file's variables.
  Field,         ///< A . Label
  Deref,         ///< *A
  AddressOf,     ///< &A. An array has the address of its first element.
  Index,         ///< The pointer A moved by B bytes.
  Operator,      ///< A and B under the Opcode in Number.
  Pure,          ///< Label(A, B), which is the same for the same A and B.
  Function,      ///< The function keyed Label, with the object or captures A.
  ThreadNumber,  ///< The OpenMP thread number.
  TeamSize,      ///< The number of threads in the OpenMP team.
  Elected,       ///< Whether this thread of a team runs the block Number.
  DeviceCount,   ///< The number of devices.
  CurrentDevice, ///< The calling thread's device number.
  DefaultQueue,  ///< The queue of an `async` without an argument.
  QueueStream,   ///< The CUDA stream behind the OpenACC queue A.
};

enum class Opcode : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Equal,
  Less,
  And,
  Or,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,
};

/// The operator as C spells it, and back.
llvm::StringRef spelling(Opcode Code);
std::optional<Opcode> opcodeOf(llvm::StringRef Spelling);

/// Nothing if the result is undefined or does not fit.
std::optional<int64_t> fold(Opcode Code, int64_t A, int64_t B);

/// The field that stands for a row of a many-dimensional array, so that
/// `a[0][1]` is not taken for `a[1][0]`.
constexpr const char *RowField = "<row>";

/// Starts the name of each field of a closure.
constexpr const char *CapturePrefix = "lambda::";

struct ExprNode {
  ExprKind Kind = ExprKind::None;
  ExprId A = NoExpr;
  ExprId B = NoExpr;
  int64_t Number = 0;
  Name Label;
  ACC_FIELDS(Kind, A, B, Number, Label)
};

class ExprTable {
public:
  ExprTable();

  const ExprNode &operator[](ExprId Id) const { return Nodes[Id]; }
  const std::vector<ExprNode> &nodes() const { return Nodes; }

  ExprId make(ExprKind Kind, ExprId A = NoExpr, ExprId B = NoExpr);
  ExprId integer(int64_t Value);
  ExprId literal(Name Spelling);
  ExprId variable(uint32_t Index);
  ExprId field(ExprId Object, Name Field);
  ExprId deref(ExprId Pointer);
  ExprId addressOf(ExprId Memory);
  ExprId index(ExprId Pointer, ExprId Bytes);
  ExprId element(ExprId Pointer, ExprId Bytes = UnknownExpr) {
    return deref(index(Pointer, Bytes));
  }
  ExprId elected(int64_t Block);
  ExprId function(Name Key, ExprId Object = NoExpr);
  ExprId pure(Name Routine, ExprId A = NoExpr, ExprId B = NoExpr);
  ExprId binary(Opcode Code, ExprId A, ExprId B);
  ExprId negation(ExprId A) { return binary(Opcode::Equal, A, integer(0)); }

  std::optional<int64_t> constant(ExprId Id) const;
  /// The last variable or field on the path: `cells` in `&grid->cells[i]`.
  ExprId holder(ExprId Id) const;
  /// The variable that the path starts from: `grid`.
  ExprId root(ExprId Id) const;
  /// The pointer that is followed last on the way to \p Address, or NoExpr.
  ExprId lastPointer(ExprId Address) const;
  /// Whether \p Value is computed from what is at \p Address, as `n + 1` is.
  bool computesFrom(ExprId Value, ExprId Address) const;
  /// Frees the memory that finding equal expressions takes.
  void dropIndex() { Known.shrink_and_clear(); }

  ACC_FIELDS(Nodes)

private:
  ExprId intern(const ExprNode &Node);

  std::vector<ExprNode> Nodes;
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, ExprId> Known;
};

} // namespace accthreadlint
