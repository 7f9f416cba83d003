// Calls, whether or not they type-check.
#include "checker/frontend/BodyLowering.h"

#include "clang/AST/Attr.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/Support/SaveAndRestore.h"

namespace accthreadlint::frontend {

using namespace clang;

namespace {

/// Whether a callee that is given memory of type \p T could change pointers
/// or numbers that we follow.
bool isWritable(QualType T) {
  return !T.isNull() && !T.isConstQualified() && !T->isFunctionType() &&
         (!isStandard(T) || standardTypeOf(T) != StandardType::Plain);
}

/// Whether a pointer to \p T is a CUDA or HIP stream, or holds one.
bool isDeviceHandle(QualType T) {
  const RecordDecl *Record = T->getAsRecordDecl();
  return Record && llvm::any_of(
                       std::initializer_list<llvm::StringRef>{
                           "CUstream", "ihipStream", "cublasContext",
                           "cusolver", "cusparseContext"},
                       [&](llvm::StringRef Start) {
                         return Record->getName().starts_with(Start);
                       });
}

bool isSystemCall(const CallParts &Parts) {
  if (const FunctionDecl *Callee = Parts.Callee)
    return isSystem(*Callee) || Callee->getBuiltinID() != 0 ||
           Callee->isReplaceableGlobalAllocationFunction();
  return Parts.Standard || isStandard(Parts.Object.Type);
}

} // namespace

ExprId BodyLowering::callExpression(const Expr &E, ExprId Into) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&E)) {
    kernelLaunch(*Launch);
    return UnknownExpr;
  }
  CallParts Parts;
  Parts.Loc = isa<CXXOperatorCallExpr>(E) ? E.getBeginLoc() : E.getExprLoc();
  Parts.Result = E.getType();
  Parts.Into = Into;
  if (const auto *Broken = dyn_cast<RecoveryExpr>(&E)) {
    if (!isBrokenCall(E)) {
      // It may have been an assignment to its first part.
      for (const Expr *Part : Broken->subExpressions())
        if (const ExprId Id = lower(Part);
            Part->isGLValue() && Part == Broken->subExpressions().front())
          clobberAll({Id, Part->getType()}, E.getExprLoc());
      salvageCall(E);
      return UnknownExpr;
    }
    readCallee(*Broken->subExpressions().front(), Parts);
    llvm::append_range(Parts.Arguments, salvageArguments(*Broken));
    return call(Parts);
  }
  const auto &Call = cast<CallExpr>(E);
  Inputs.noteCall(Call);
  Parts.GivesReference = E.isGLValue() && !E.isTypeDependent();
  llvm::append_range(Parts.Arguments, Call.arguments());
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.getCalleeDecl());
  if (isa<CXXOperatorCallExpr>(Call) && Method) {
    const Expr *Object = Parts.Arguments.front();
    Parts.Arguments.erase(Parts.Arguments.begin());
    Parts.Object = {lower(Object), Object->IgnoreImpCasts()->getType()};
    Parts.Callee = Method;
    Parts.Virtual = true;
  } else if (isa<CXXOperatorCallExpr>(Call) && !Call.getDirectCallee()) {
    // An operator in a template; far more often built in than not.
    return operands(E);
  } else {
    readCallee(*Call.getCallee(), Parts);
  }
  return call(Parts);
}

void BodyLowering::readCallee(const Expr &Callee, CallParts &Parts) {
  const Expr *E = Callee.IgnoreParenImpCasts();
  const auto Object = [&](const Expr *Base, bool Arrow) {
    if (!Base)
      return Typed{X.deref(self()), {}};
    const QualType T = Base->IgnoreImpCasts()->getType();
    return Arrow ? Typed{X.deref(pointer(Base)), elementType(T)}
                 : Typed{lower(Base), T};
  };
  const auto *Use = dyn_cast<DeclRefExpr>(E);
  const auto *Member = dyn_cast<MemberExpr>(E);
  if (Use && isa<FunctionDecl>(Use->getDecl())) {
    Parts.Callee = cast<FunctionDecl>(Use->getDecl());
  } else if (Member && isa<CXXMethodDecl>(Member->getMemberDecl())) {
    Parts.Callee = cast<CXXMethodDecl>(Member->getMemberDecl());
    Parts.Object = Object(Member->getBase(), Member->isArrow());
    Parts.Virtual = !Member->hasQualifier();
  } else if (const auto *Set = dyn_cast<OverloadExpr>(E)) {
    Parts.Spelling = Set->getName().getAsString();
    if (Set->getNumDecls() > 0) {
      const NamedDecl &First = *(*Set->decls_begin())->getUnderlyingDecl();
      Parts.Spelling = qualifiedName(First);
      Parts.Standard = isSystem(First);
      if (Set->getNumDecls() == 1 && !Parts.Standard)
        Parts.Callee = First.getAsFunction();
    }
    if (const auto *Method = dyn_cast<UnresolvedMemberExpr>(Set))
      Parts.Object =
          Object(Method->isImplicitAccess() ? nullptr : Method->getBase(),
                 Method->isArrow());
  } else if (const auto *Unknown = dyn_cast<CXXDependentScopeMemberExpr>(E)) {
    Parts.Spelling = Unknown->getMember().getAsString();
    Parts.Object =
        Object(Unknown->isImplicitAccess() ? nullptr : Unknown->getBase(),
               Unknown->isArrow());
    Parts.Dependent = !E->containsErrors();
    Parts.Standard = Parts.Dependent && isStandardMethod(Parts.Spelling);
  } else if (const auto *Through = dyn_cast<BinaryOperator>(E);
             Through && Through->isPtrMemOp()) {
    Parts.Object =
        Object(Through->getLHS(), Through->getOpcode() == BO_PtrMemI);
    Parts.Pointer = lower(Through->getRHS());
  } else if (!isa<CXXPseudoDestructorExpr>(E)) {
    const ExprId Id = lower(E);
    Parts.Pointer = std::max(callable({Id, E->getType()}), UnknownExpr);
    Parts.Spelling = File.Model.subject(Id);
  } else {
    Parts.Standard = true;
  }
}

ExprId BodyLowering::call(CallParts Parts) {
  const FunctionDecl *Callee = Parts.Callee;
  if (Callee) {
    Parts.Spelling = qualifiedName(*Callee);
    if (Parts.Spelling == "__builtin_expect")
      return lower(Parts.Arguments.front());
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    if (Method && Method->getParent()->isLambda() &&
        isa<CXXConversionDecl>(Method))
      return callable(Parts.Object);
    if (Method && Method->isTrivial() && Parts.Arguments.size() == 1) {
      const ExprId Value = lower(Parts.Arguments[0]);
      const llvm::SaveAndRestore Facts(Writing.Inputs,
                                       Inputs.of(Parts.Arguments[0]));
      store(Parts.Object, Value, Parts.Loc);
      return Parts.Object.Id;
    }
  }
  nameByTypes(Parts);
  if (isSystemCall(Parts))
    if (const std::optional<ExprId> Result = Parts.Object.Id == NoExpr
                                                 ? standardFunctionCall(Parts)
                                                 : standardMethodCall(Parts))
      return *Result;
  std::vector<Argument> Arguments;
  Arguments.reserve(Parts.Arguments.size());
  const Routine *Row = Library::builtIn().find(Parts.Spelling);
  for (const auto &[Index, Each] : llvm::enumerate(Parts.Arguments)) {
    Argument &Passed =
        Arguments.emplace_back(argument(Each, isSystemCall(Parts)));
    Passed.Read &= Callee && Index < Callee->getNumParams();
    // An algorithm may write through its iterators.
    if (isSystemCall(Parts) && Passed.Indirect && isIterator(Each->getType()) &&
        (!Row || Row->Does == Effect::CallArgument) &&
        !llvm::StringRef(Parts.Spelling).contains("operator"))
      clobber(X.deref(Passed.Value), Parts.Loc);
  }
  const ExprId Result = emitCall(Parts, std::move(Arguments));
  if (Callee && Callee->isNoReturn())
    Flow.stop();
  return Result;
}

ExprId BodyLowering::emitCall(const CallParts &Parts,
                              std::vector<Argument> Arguments) {
  const bool IsSystem = isSystemCall(Parts);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Parts.Callee);
  const bool ChangesObject = Parts.Object.Id != NoExpr &&
                             !(Method && Method->isConst()) &&
                             !isStandard(Parts.Object.Type);
  // Most calls into the standard library, such as `sqrt`, do nothing we follow.
  const bool Matters = !IsSystem || Library::builtIn().find(Parts.Spelling) ||
                       (Parts.Callee && !isStandard(*Parts.Callee) &&
                        Parts.Callee->getBuiltinID() == 0) ||
                       llvm::any_of(Arguments, [](const Argument &Each) {
                         return Each.Writable || Each.Callable != NoExpr;
                       });
  ExprId Result = Parts.Into;
  if (Result == NoExpr && Matters &&
      (Parts.GivesReference || isTracked(Parts.Result)))
    Result = temporary(Parts.Loc);
  if (Matters) {
    const ExprId Object =
        Parts.Object.Id == NoExpr ? NoExpr : address(Parts.Object.Id);
    const ExprId Callee = Parts.Callee
                              ? functionValue(*Parts.Callee, Parts.Virtual)
                              : Parts.Pointer;
    emit(op::Call{.Callee = Callee,
                  .Object = Object,
                  .Arguments = std::move(Arguments),
                  .Target = Result == NoExpr ? NoExpr : X.addressOf(Result),
                  .System = IsSystem,
                  .ByName = Callee == NoExpr ||
                            (Parts.Callee && Parts.Callee->isInvalidDecl()),
                  .Generic = Parts.Dependent && Lambda,
                  .ChangesObject = ChangesObject,
                  .Destroys = isa_and_nonnull<CXXDestructorDecl>(Method)},
         Parts.Loc, Parts.Spelling);
  }
  if (Parts.Into != NoExpr && IsSystem &&
      standardTypeOf(Parts.Result) == StandardType::Container)
    newBuffer({Parts.Into, Parts.Result}, UnknownExpr, Parts.Loc);
  Result = std::max(Result, UnknownExpr);
  return Parts.GivesReference ? X.deref(Result) : Result;
}

/// A system function reads what it is given, and unwraps `std::ref`.
Argument BodyLowering::argument(const Expr *E, bool ToSystem) {
  // The names of environment variables are short.
  constexpr unsigned LongestName = 32;
  if (const auto *Text = dyn_cast<StringLiteral>(E->IgnoreParenImpCasts());
      Text && Text->isOrdinary() && Text->getLength() <= LongestName &&
      isValidAsciiIdentifier(Text->getString()))
    return {X.literal(Name(Text->getString()))};
  Typed Given{lower(E), E->getType()};
  if (Given.Type.isNull())
    return {UnknownExpr};
  bool InMemory = E->isGLValue() || isAggregate(Given.Type);
  if (ToSystem && isReferenceWrapper(Given.Type)) {
    Given = {X.deref(Given.Id), elementType(Given.Type)};
    InMemory = true;
  }
  Argument Passed{Given.Id, callable(Given)};
  if (InMemory && !Given.Type->isFunctionType()) {
    if (ToSystem && Given.Type->isArithmeticType() &&
        Given.Type.isConstQualified())
      access(Given, E->getExprLoc());
    Passed.Value = address(Given.Id);
    Passed.Indirect = !isAggregate(Given.Type) || holdsAddress(Given.Type);
    Passed.Points = true;
    Passed.Writable = E->isLValue() && isWritable(Given.Type);
  } else if (Given.Type->isPointerType()) {
    Passed.Points = true;
    const QualType Target = Given.Type->getPointeeType();
    Passed.Writable = isWritable(Target);
    Passed.Read = Target.isConstQualified() &&
                  (Target->isArithmeticType() || Target->isVoidType());
    Passed.Stream = isDeviceHandle(Target);
  }
  return Passed;
}

/// The function that calling \p Given runs, or NoExpr if it cannot be called.
ExprId BodyLowering::callable(Typed Given) {
  const QualType T = Given.Type;
  if (T.isNull())
    return NoExpr;
  if (T->isFunctionType() || T->isFunctionPointerType() ||
      T->isMemberFunctionPointerType() ||
      standardTypeOf(T) == StandardType::Callable)
    return Given.Id;
  const FunctionDecl *Operator = callOperator(T);
  return Operator ? X.function(File.key(*Operator), address(Given.Id)) : NoExpr;
}

ExprId BodyLowering::functionValue(const FunctionDecl &D, bool Virtual) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  if (Virtual && Method && Method->isVirtual() && !isSystem(D) &&
      !Method->hasAttr<FinalAttr>())
    return X.function(virtualSlot(*Method));
  return X.function(File.key(D));
}

void BodyLowering::kernelLaunch(const CUDAKernelCallExpr &E) {
  constexpr unsigned StreamPosition = 3;
  const CallExpr *Shape = E.getConfig();
  std::vector<Argument> Arguments = {
      {Shape && Shape->getNumArgs() > StreamPosition
           ? lower(Shape->getArg(StreamPosition))
           : X.integer(0)}};
  for (const Expr *Each : E.arguments())
    if (const Argument Passed = argument(Each, /*ToSystem=*/false);
        Each->getType()->isPointerType())
      Arguments.push_back(Passed);
  CallParts Parts;
  Parts.Loc = E.getBeginLoc();
  Parts.Spelling = Library::KernelLaunch;
  Parts.Standard = true;
  emitCall(Parts, std::move(Arguments));
}

} // namespace accthreadlint::frontend
