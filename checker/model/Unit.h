// The model of one source file: its functions as control-flow graphs of
// events, and how much of the file was read.
#pragma once

#include "checker/directives/Directive.h"
#include "checker/model/Build.h"
#include "checker/model/Event.h"

#include <string>
#include <vector>

namespace accthreadlint {

struct Variable {
  enum class Storage : uint8_t {
    Local,
    Parameter,
    Temporary,
    /// Lives as long as the program or its thread.
    Static,
    /// The captures of a lambda; they travel with its value.
    Closure,
  };
  Storage Kind = Storage::Local;
  Name Spelling;
  /// The name that other files know it by, if they can.
  Name Key;
  Location Loc;
  /// NVTX attributes: the edit that makes them live as long as the thread.
  std::vector<Edit> Prolong;
};

/// A stretch of a function. Regions nest as the source does.
struct Region {
  enum class Kind : uint8_t {
    Function,
    Team, ///< An OpenMP parallel region.
    Compute,
    Data,
    Loop,
    Branch, ///< An arm of an `if` on Condition.
  };
  Kind Type = Kind::Function;
  uint32_t Parent = 0;
  /// Branch: the condition. Compute: its queue. Team: its number of threads.
  ExprId Operand = NoExpr;
  int32_t Directive = NoDirective;
  /// Team: the edit that binds each thread to the device of its number.
  std::vector<Edit> Bind;
};

struct Block {
  std::vector<Event> Events;
  std::vector<uint32_t> Successors;
};

struct Function {
  static constexpr uint32_t EntryBlock = 0;
  static constexpr uint32_t ExitBlock = 1;

  /// What calls refer to. It starts with '#' when other files cannot.
  Name Key;
  Name Spelling;
  Location Loc;
  /// Has a declaration that did not type-check, so its key is unreliable.
  bool Broken = false;
  /// Parameters that hold the addresses of the object and of the result.
  /// References and objects are passed by address too.
  ExprId This = NoExpr;
  ExprId Result = NoExpr;
  std::vector<ExprId> Parameters;
  /// The keys of the virtual functions that this one overrides.
  std::vector<Name> Overrides;
  std::vector<Region> Regions;
  std::vector<Block> Blocks;

  bool isMain() const { return Key.ref() == "main"; }
  /// The innermost region of kind \p Type around \p Inner, itself included,
  /// or 0.
  uint32_t enclosing(uint32_t Inner, Region::Kind Type) const;
  bool within(uint32_t Inner, uint32_t Outer) const;
};

/// One item of a `present` clause, as a fix needs to know it.
struct PresentItem {
  /// Which of the directive's `present` clauses it is in.
  directives::Span Clause;
  directives::Span Where;
  /// The pointer's name, when `deviceptr` can take it in the item's place.
  Name Pointer;
};

/// An `acc` or `omp` directive as written.
struct DirectiveText {
  Location Loc;
  bool IsAcc = true;
  /// Why it was not analysed; empty if it was.
  std::string Missed;
  /// The offset after its last token; 0 when a macro wrote it.
  uint32_t End = 0;
  /// The white space before it, and the line end that its file uses.
  Name Indent;
  Name LineEnd;
  std::vector<PresentItem> Present;
};

struct IgnoredDirective {
  Location Loc;
  directives::Problem Fault;
};

/// A clause in a lambda names a local that the lambda does not capture.
struct UncapturedVariable {
  Location Loc;
  Name Spelling;
  Location Lambda;
  Location Declared;
  std::vector<Edit> Capture;
};

enum class FileStatus : uint8_t { Complete, Partial, Failed };

struct Unit {
  Name File;
  FileStatus Status = FileStatus::Complete;
  std::vector<std::string> Reasons;
  Build BuiltBy;
  /// The file itself and the project headers that it includes.
  std::vector<Name> Sources;
  std::vector<DirectiveText> Directives;
  std::vector<IgnoredDirective> Ignored;
  std::vector<UncapturedVariable> Uncaptured;
  ExprTable Exprs;
  std::vector<Variable> Variables;
  std::vector<Function> Functions;

  static Unit failed(Name File, std::string Reason);
  void markPartial(std::string Reason);
  /// The variable or field that \p Path ends in, as a user would name it.
  std::string subject(ExprId Path) const;
};

} // namespace accthreadlint
