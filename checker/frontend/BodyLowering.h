// Lowers the body of one function to a graph of operations. The methods are
// defined in one file for each part of the language.
#pragma once

#include "checker/frontend/FlowBuilder.h"
#include "checker/frontend/UnitLowering.h"
#include "checker/frontend/ast/Declarations.h"
#include "checker/frontend/ast/ValueInputs.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class Token;
} // namespace clang

namespace accthreadlint::frontend {

/// Memory or a value, and its type if that is known.
struct Typed {
  ExprId Id = UnknownExpr;
  clang::QualType Type;
};

/// A call in any of its shapes, also one that did not type-check.
struct CallParts {
  clang::SourceLocation Loc;
  /// Null when only the name is known, or for a call through Pointer.
  const clang::FunctionDecl *Callee = nullptr;
  std::string Spelling;
  ExprId Pointer = NoExpr;
  /// The memory of the object, for a method.
  Typed Object{NoExpr, {}};
  bool Virtual = false;
  /// With no Callee: the name is that of a system function.
  bool Standard = false;
  /// A method of a class that the template does not know yet.
  bool Dependent = false;
  llvm::SmallVector<const clang::Expr *, 8> Arguments;
  clang::QualType Result;
  bool GivesReference = false;
  /// Where a result that is an object goes.
  ExprId Into = NoExpr;
};

class BodyLowering {
public:
  /// \p Outer is the function around a lambda.
  explicit BodyLowering(UnitLowering &File, BodyLowering *Outer = nullptr,
                        const clang::LambdaExpr *Lambda = nullptr);

  void lowerFunction(const clang::FunctionDecl &D, Name Key);
  /// \p Declared are the `declare` directives outside functions.
  void lowerInitialisers(llvm::ArrayRef<const clang::VarDecl *> Globals,
                         llvm::ArrayRef<const Pragma *> Declared);
  void lowerFinalisers(llvm::ArrayRef<const clang::VarDecl *> Globals);
  /// Stands for a destructor that the class does not define.
  void lowerDestructor(const clang::CXXRecordDecl &Class, Name Key);

private:
  using Label = FlowBuilder::Label;
  using Loc = clang::SourceLocation;
  using Body = llvm::function_ref<void()>;
  using Exprs = llvm::ArrayRef<const clang::Expr *>;
  struct JumpTarget {
    Label To;
    /// How many of the Cleanups stay alive.
    size_t Depth;
  };
  struct Kernel {
    bool DefaultPresent = false;
    /// Scalars that it writes are copied back, on its queue.
    bool CopiesScalars = false;
    /// Variables from here on are the kernel's own.
    size_t FirstVariable = 0;
    /// What only its body shows: implicit items, and those of its loops.
    std::vector<DataItem> Items;
    llvm::SetVector<ExprId> WrittenScalars;
    /// What it uses from outside and no clause names: the addresses of
    /// aggregates, and scalars.
    llvm::SetVector<ExprId> Copied;
    llvm::DenseSet<ExprId> Unnamed;
    llvm::DenseSet<ExprId> UnnamedPointers;
    /// How many of the Named were there before its body, and the numbers that
    /// are not among those.
    size_t VisibleClauses = 0;
    llvm::SetVector<ExprId> Defaulted;
  };

  /// A `loop` directive, and how many of its loops have been met.
  struct LoopDirective {
    const Pragma *Text = nullptr;
    int64_t Loops = 0;
    int64_t Met = 0;
  };

  /// An access that is kept only if its variable turns out to matter.
  struct ScalarAccess {
    size_t Block;
    size_t Index;
    op::ScalarAccess Does;
    Loc At;
  };

  /// A step of the cleanup that many `return` statements share.
  struct Rung {
    Label Start;
    Typed Dying;
    Label Next;
  };

  // Functions.cpp: entry, exit and variables.
  void parameters(const clang::FunctionDecl &D);
  void constructMembers(const clang::CXXConstructorDecl &D);
  void finish(Name Key, Name Spelling, Loc At);
  void emit(op::Any Does, Loc At, llvm::StringRef What = "");
  ExprId local(llvm::StringRef Spelling, Loc At, Variable::Storage Kind,
               clang::QualType T = {});
  ExprId temporary(Loc At, clang::QualType T = {});
  ExprId kept(ExprId Value, Loc At);
  void declare(const clang::VarDecl &D);
  void initialiseVariable(const clang::VarDecl &D, ExprId Memory);
  void initialiseOnce(const clang::VarDecl &D);
  std::vector<Edit> prolong(const clang::VarDecl &D);
  ExprId memoryOf(const clang::ValueDecl &D);
  ExprId substituted(ExprId Memory) const;

  // Scopes.cpp: the ends of lives.
  void scoped(Loc End, Body Inside);
  void runCleanups(size_t DownTo, Loc At, bool Early);
  void cleanUp(Typed Dying, Loc At, bool Early);
  std::optional<Label> sharedCleanup();
  void placeRungs(Loc At);
  void endTemporaries(size_t DownTo, Loc At);

  // Statements.cpp
  void statement(const clang::Stmt *S, Loc After);
  void directed(Pragmas &Before, const clang::Stmt *&S);
  void plain(const clang::Stmt &S);
  void compound(const clang::CompoundStmt &S);
  void declarations(const clang::DeclStmt &S);
  void fullExpression(const clang::Expr *E);
  void returnStatement(const clang::ReturnStmt &S);
  void leave(const clang::Stmt &S, op::Leave::Kind Type, JumpTarget Where);
  size_t depthAt(const clang::LabelDecl &Target) const;
  Label labelOf(const void *Target);
  void tryStatement(const clang::CXXTryStmt &S);

  // Branches.cpp
  void test(ExprId Condition, Label True, Label False);
  void branch(const clang::Expr *Condition, Label True, Label False);
  ExprId conditionValue(const clang::Expr *Condition);
  void choose(llvm::function_ref<void(Label, Label)> Decide, Body Then,
              Body Else = nullptr);
  void when(ExprId Condition, Body Then);
  void ifStatement(const clang::IfStmt &S);
  void switchStatement(const clang::SwitchStmt &S);

  // Loops.cpp
  void loop(op::LoopHead Head, Loc At, llvm::function_ref<ExprId(Label)> Turn);
  void loopBody(const clang::Stmt *Inside, Loc After, Label End, Body Start);
  void forEachElement(Typed Sequence, ExprId Count, Loc At,
                      llvm::function_ref<void(Typed)> Each);
  ExprId loopCondition(const clang::Expr *Condition);
  void whileStatement(const clang::WhileStmt &S);
  void doStatement(const clang::DoStmt &S);
  void forStatement(const clang::ForStmt &S);
  op::LoopHead::Kind nextSchedule();
  op::LoopHead countingLoop(const clang::ForStmt &S);
  void rangeStatement(const clang::CXXForRangeStmt &S);

  // Expressions.cpp. A glvalue gives its memory, and a prvalue its value.
  ExprId lower(const clang::Expr *E);
  ExprId operands(const clang::Expr &E);
  ExprId pointer(const clang::Expr *E);
  ExprId address(ExprId Memory);
  ExprId constant(const clang::Expr &E);
  ExprId floatingConstant(const clang::Expr &E);
  ExprId reference(const clang::DeclRefExpr &E);
  ExprId member(const clang::MemberExpr &E);
  ExprId field(ExprId Object, const clang::FieldDecl &Field);
  ExprId subscript(const clang::ArraySubscriptExpr &E);
  ExprId conversion(const clang::CastExpr &E);
  ExprId unary(const clang::UnaryOperator &E);
  ExprId binary(const clang::BinaryOperator &E);
  ExprId assignment(const clang::BinaryOperator &E);
  ExprId arithmetic(llvm::StringRef Operator, Typed Left, Typed Right);
  ExprId conditional(const clang::AbstractConditionalOperator &E);

  // Memory.cpp
  ExprId sizeOf(clang::QualType T);
  ExprId bytesOf(ExprId Count, clang::QualType Element);
  bool access(Typed Memory, Loc At, bool Writes = false,
              ExprId Stored = NoExpr);
  void store(Typed Memory, ExprId Value, Loc At);
  void assign(ExprId Memory, ExprId Value, Loc At, bool IsPointer = true);
  void copy(Typed Memory, ExprId From, Loc At);
  void zero(Typed Memory, Loc At);
  void clobber(ExprId Address, Loc At);
  void clobberAll(Typed Memory, Loc At, bool EitherSide = false);

  // Objects.cpp
  void initialise(Typed Memory, const clang::Expr *E);
  void initialiseObject(Typed Memory, const clang::Expr &E);
  void initialiseList(Typed Memory, Exprs Parts, Loc At);
  void constructInherited(Typed Memory, const clang::CXXConstructorDecl &Base,
                          Loc At);
  ExprId materialise(const clang::Expr &E, bool Extended = false);
  void construct(Typed Memory, const clang::CXXConstructorDecl *Constructor,
                 Exprs Arguments, Loc At);
  void constructImplicitly(ExprId Memory, const clang::CXXRecordDecl &Class,
                           Loc At);
  void copyObject(Typed Memory, const clang::Expr &Source, Loc At);
  void setVirtuals(ExprId Memory, const clang::CXXRecordDecl &Class, Loc At);
  void destroy(Typed Memory, Loc At, bool Exactly = true);
  void destroyMembers(ExprId Memory, const clang::CXXRecordDecl &Class, Loc At);
  ExprId newExpression(const clang::CXXNewExpr &E);
  void deleteExpression(const clang::CXXDeleteExpr &E);

  // Lambdas.cpp
  void closure(ExprId Memory, const clang::LambdaExpr &E);
  void lowerLambdaBodies(const clang::LambdaExpr &E);
  ExprId captured(const clang::ValueDecl *D);
  ExprId self();
  void checkCapture(const clang::ValueDecl *D);

  // Calls.cpp
  ExprId callExpression(const clang::Expr &E, ExprId Into = NoExpr);
  void readCallee(const clang::Expr &Callee, CallParts &Parts);
  ExprId call(CallParts Parts);
  ExprId emitCall(const CallParts &Parts, std::vector<Argument> Arguments);
  Argument argument(const clang::Expr *E, bool ToSystem);
  ExprId callable(Typed Given);
  ExprId functionValue(const clang::FunctionDecl &D, bool Virtual);
  void kernelLaunch(const clang::CUDAKernelCallExpr &E);

  // StandardLibrary.cpp
  std::optional<ExprId> standardFunctionCall(const CallParts &Parts);
  std::optional<ExprId> standardMethodCall(const CallParts &Parts);
  void noteChange(const CallParts &Parts, llvm::StringRef Method);
  void constructStandard(Typed Memory, Exprs Arguments, Loc At);
  void constructTuple(Typed Memory, Exprs Arguments, Loc At);
  void destroyStandard(Typed Memory, Loc At);
  void swap(Typed First, ExprId Second, Loc At);
  ExprId heldAddress(Typed Memory);
  ExprId keptCallable(const clang::Expr *E);
  ExprId bind(const CallParts &Parts);

  // Concurrency.cpp
  void nameByTypes(CallParts &Parts);
  ExprId atomicExpression(const clang::AtomicExpr &E);
  void poll(const clang::Expr &Condition);
  void giveUpThread(Typed From, Loc At);

  // Containers.cpp
  void constructContainer(Typed Memory, Exprs Arguments, Loc At);
  std::optional<ExprId> containerMethod(const CallParts &Parts,
                                        llvm::StringRef Method);
  ExprId insertElement(const CallParts &Parts, llvm::StringRef Method);
  void growContainer(const CallParts &Parts, llvm::StringRef Method);
  void newBuffer(Typed Container, ExprId Count, Loc At);
  void setCounts(Typed Container, ExprId Size, ExprId Capacity, Loc At);
  ExprId lengthOf(Typed Sequence);
  ExprId capacityOf(Typed Container);
  ExprId keyOf(const clang::Expr &Key);

  // OpenAcc.cpp
  void accDirective(const Pragma &P, Body Inside);
  void executableDirective(const Pragma &P);
  void computeConstruct(const Pragma &P, Body Inside);
  void loopConstruct(const Pragma &P, Body Inside);
  void kernel(op::Launch Launch, const Pragma &P, Kernel Running, Body Inside);
  op::ExitData enterStructured(const Pragma &P, ExprId Condition);
  void useDevice(const Pragma &P);
  void waits(const Pragma &P);
  void withDeviceAddresses(const Pragma &P, ExprId Condition, Body Inside);
  ExprId conditionOf(const Pragma &P);
  ExprId queueOf(const Pragma &P);
  Operation ofDirective(op::Any Does, const Pragma &P);
  void emit(op::Any Does, const Pragma &P);
  void usedOnDevice(const clang::ValueDecl *D, Typed Memory);

  // Sharing.cpp
  std::vector<PrivateCopy> privateCopies(const Pragma &P);
  void describeLaunch(op::Launch &Launch, const Pragma &P);
  void addDefaultCopies(op::Launch &Launch);
  void describeLoop(const clang::Expr *Increment);
  void update(const clang::Expr &E, Typed Memory, ExprId Value, Loc At);
  std::vector<Edit> atomicEdits(const clang::Expr &E);
  void mayChangeScalar(ExprId Memory);
  void accessScalar(Typed Memory, op::Access Does, Loc At);
  void keepScalarAccesses();

  // DataClauses.cpp
  std::vector<DataItem> dataItems(const Pragma &P);
  void describeItem(const directives::Syntax &Written, DataItem &Item);
  std::vector<Edit> moveEdits(const Pragma &P, const directives::Clause &C,
                              size_t Number);
  void describeVariable(Typed Memory, DataItem &Item);
  ExprId holderOf(ExprId Pointer);
  void notePresent(const Pragma &P, const directives::Clause &C,
                   const directives::Syntax &Item, uint32_t Number);

  // OpenMp.cpp
  void ompDirective(const Pragma &P, const clang::Stmt *S, Body Inside);
  void team(const Pragma &P, const clang::Stmt *S, Body Inside);
  void shareOut(const Pragma &P, const clang::Stmt *S, Body Inside);
  void task(const Pragma &P, Body Inside);
  void teamRegion(op::TeamBegin Begin, const Pragma &P, Body Inside);
  void mapByOpenMp(const Pragma &P);
  size_t privatise(const Pragma &P);
  std::vector<Edit> bindingEdits(const Pragma &P, const clang::Stmt *S);

  // ClauseNames.cpp
  Typed resolve(const directives::Syntax &S);
  Typed resolveItem(const directives::Syntax &S);
  Typed resolveName(llvm::StringRef Spelling);
  Typed resolveMember(Typed Object, llvm::StringRef Spelling);
  Typed resolveCall(const directives::Syntax &S);
  Typed elementOf(Typed Base, ExprId Position);
  const clang::ValueDecl *lookUp(llvm::StringRef Spelling) const;
  ExprId clauseValue(const Pragma &P, llvm::StringRef ClauseName);

  // DroppedCode.cpp
  Loc salvage(Loc After, Loc Before);
  void salvageCall(const clang::Expr &E);
  llvm::ArrayRef<const clang::Expr *>
  salvageArguments(const clang::RecoveryExpr &Call);
  void callByName(const clang::Token &Word);
  const clang::ValueDecl *namedBy(const clang::Token &Word) const;

  UnitLowering &File;
  ExprTable &X;
  const clang::SourceManager &SM;
  Function Lowered;
  FlowBuilder Flow;
  const clang::FunctionDecl *Owner = nullptr;
  Label Exit;

  BodyLowering *Outer;
  const clang::LambdaExpr *Lambda;
  /// What a lambda's body took from outside; null stands for `this`.
  llvm::MapVector<const clang::ValueDecl *, bool> Captures;
  llvm::DenseMap<const clang::LambdaExpr *, decltype(Captures)> Closures;

  llvm::DenseMap<const clang::Decl *, ExprId> Locals;
  /// Names in scope, innermost last.
  std::vector<const clang::ValueDecl *> Visible;
  /// Variables whose address is taken or that a directive names.
  llvm::DenseSet<ExprId> Watched;
  /// Memory that `host_data` or `private` has replaced, innermost last.
  std::vector<std::pair<ExprId, ExprId>> Substitutes;
  std::vector<Typed> Cleanups;
  /// The function that `__attribute__((cleanup))` names for a variable.
  llvm::DenseMap<ExprId, const clang::FunctionDecl *> Finalisers;
  /// What ends a `declare`, by the stand-in that it has among the Cleanups.
  llvm::DenseMap<ExprId, Operation> Declarations;
  std::vector<Rung> Rungs;
  llvm::DenseMap<ExprId, Label> RungOf;
  /// The variables whose initialisers are being lowered.
  llvm::DenseSet<const clang::VarDecl *> Initialising;
  std::vector<Typed> Temporaries;
  llvm::DenseMap<const clang::OpaqueValueExpr *, ExprId> Evaluated;

  /// The open compound statements, each with its first cleanup.
  std::vector<std::pair<clang::SourceRange, size_t>> Blocks;
  std::vector<JumpTarget> Breaks;
  std::vector<JumpTarget> Continues;
  llvm::DenseMap<const void *, Label> Labels;
  int64_t Solos = 0;
  /// How many objects are being destroyed, one within the other.
  unsigned Destroying = 0;
  bool InAtomic = false;
  /// In an operand that `&&` or `||` may skip.
  bool InSkippable = false;
  bool InKernelsConstruct = false;
  /// A `data` construct around this has `default(present)`.
  bool PresentByDefault = false;

  /// How many of the next loops a directive applies to, and what it makes them.
  int64_t DirectedLoops = 0;
  op::LoopHead::Kind Schedule = op::LoopHead::Kind::Sequential;

  LoopDirective Directing;
  /// Variables from here on are the innermost kernel's or directed loop's own.
  size_t FirstUnshared = 0;
  std::vector<ScalarAccess> ScalarAccesses;
  /// The variables that a construct makes private, or changes and does not
  /// declare; and those that count its loops.
  llvm::DenseSet<ExprId> SharedScalars;
  llvm::DenseSet<ExprId> Counters;
  ValueInputs Inputs{Lowered, Flow};
  /// The statement that is being lowered, the condition of the `if` around it,
  /// and what is known of the write that it is making.
  const clang::Expr *Statement = nullptr;
  const clang::Expr *Guarding = nullptr;
  op::Access Writing;

  /// The pragmas in the function's body.
  Pragmas Within;
  /// The directive whose clauses are being read, and a name not found in them.
  const Pragma *Reading = nullptr;
  std::string Unresolved;
  /// What the clauses of the open data and compute constructs name.
  std::vector<const clang::ValueDecl *> Named;

  std::optional<Kernel> Device;
  /// What `this` is in the code of another class that is being lowered here.
  std::vector<ExprId> Borrowed;
};

} // namespace accthreadlint::frontend
