// A function as the executor runs it: its calls of library routines expanded,
// and with what is known of it before any run.
#pragma once

#include "checker/ir/Unit.h"

#include <deque>

namespace accthreadlint {
class Library;
} // namespace accthreadlint

namespace accthreadlint::link {

struct Procedure;

/// What running some code may do.
enum Effects : uint16_t {
  /// Anything with devices, queues, threads or NVTX.
  UsesRuntime = 1U << 0,
  ChoosesDevice = 1U << 1,
  PushesRange = 1U << 2,
  PopsRange = 1U << 3,
  /// Makes, frees or stores addresses.
  MovesPointers = 1U << 4,
  TouchesMemory = 1U << 5,
  TakesDeviceMemory = 1U << 6,
  CallsUnseen = 1U << 7,
  CallsIndirectly = 1U << 8,
  /// Some path does not return.
  MayStop = 1U << 9,
  /// Maps data to device memory of its own.
  AdoptsMemory = 1U << 10,
  StartsThreads = 1U << 11,
  TakesLock = 1U << 12,
};

struct Step {
  const Operation *Op = nullptr;
  const Procedure *In = nullptr;
  uint32_t Block = 0;
  /// With those of what it calls.
  uint16_t Does = 0;
  /// A call: no file defines what it names.
  bool Undefined = false;
  /// A call: the procedure, if every program has the same one.
  const Procedure *Callee = nullptr;

  /// The innermost region of kind \p Type around it, or 0.
  uint32_t around(Region::Kind Type) const;
};

/// Where a function's variable is kept.
struct Local {
  uint32_t Slot = 0;
  /// Its address is taken, so it is an object and not a register.
  bool InMemory = false;
  bool Known = false;
};

/// The expressions of a file, with those that expanding its calls has added.
struct LinkedFile {
  const Unit *Source = nullptr;
  ExprTable Exprs;
  /// By variable.
  std::vector<Local> Locals;
  bool HasMain = false;
  std::vector<const Variable *> Globals;
  /// The functions that it names and does not define.
  std::vector<Name> Imports;
};

struct LoopFacts {
  uint16_t Does = 0;
  /// The registers from outside it that it gives numbers.
  std::vector<uint32_t> Changes;
};

/// What a run depends on of a parameter.
enum class Relevance : uint8_t {
  None,
  /// Only where its accesses go, in code that only computes.
  Accesses,
  Value,
};

struct Procedure {
  LinkedFile *File = nullptr;
  const Function *Source = nullptr;
  uint32_t Id = 0;
  std::vector<std::vector<Step>> Blocks;
  /// With those of what it calls.
  uint16_t Does = 0;
  /// The same for all that call each other; 0 if it is not recursive.
  uint32_t Cycle = 0;
  /// See isContained.
  bool Contained = false;
  /// By parameter; empty if it is recursive.
  std::vector<Relevance> Parameters;
  /// By slot: its variable, and the last block that may use it.
  std::vector<uint32_t> Variables;
  std::vector<uint32_t> LastUse;
  /// By region. A team has its effects here too.
  std::vector<LoopFacts> Loops;

  const Unit &unit() const { return *File->Source; }
  const ExprTable &exprs() const { return File->Exprs; }
  bool onlyComputes() const { return (Does & ~(TouchesMemory | MayStop)) == 0; }
  Relevance relevanceOf(size_t Parameter) const {
    return Parameter < Parameters.size() ? Parameters[Parameter]
                                         : Relevance::Value;
  }
  /// Null for a global, and for what is no variable.
  const Local *local(ExprId Variable) const {
    const ExprNode &Node = exprs()[Variable];
    if (Node.Kind != ExprKind::Variable || !File->Locals[Node.Number].Known)
      return nullptr;
    return &File->Locals[Node.Number];
  }
  /// The register that \p Address is the address of, or null.
  const Local *registerAt(ExprId Address) const;
  /// Whether \p Id is computed from registers and constants alone.
  bool isOfRegisters(ExprId Id) const;
};

/// The address that \p Op stores its result at, or NoExpr.
ExprId targetOf(const Operation &Op);

/// Fills in the steps of \p Code. New operations go to \p Expanded.
void expandCalls(Procedure &Code, const Library &Api,
                 std::deque<Operation> &Expanded);
/// Gives each local its slot, and tells \p Escapes of each global whose address
/// is used for more than to read it.
void placeVariables(Procedure &Code,
                    llvm::function_ref<void(const Variable &)> Escapes);

} // namespace accthreadlint::link
