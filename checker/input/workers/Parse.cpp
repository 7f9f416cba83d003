#include "checker/input/workers/Parse.h"

#include "checker/frontend/Frontend.h"
#include "checker/input/SourceText.h"
#include "checker/input/macros/Missed.h"
#include "checker/input/placeholders/Erasure.h"
#include "checker/input/placeholders/Inference.h"
#include "checker/input/preamble/PreambleGuard.h"
#include "checker/input/preamble/PreludeGuard.h"
#include "checker/input/workers/Faults.h"
#include "checker/input/workers/Invocation.h"
#include "checker/input/workers/Remedies.h"
#include "checker/support/Reasons.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

namespace accthreadlint::input {
namespace {

using namespace clang;

/// Code that a parse skips after an error may have more unknown names.
constexpr unsigned MaxPlaceholderRounds = 4;

/// The main file of a prelude. When its first declaration is over, the parser
/// has looked at the second and no further, so a source can follow.
constexpr llvm::StringLiteral PreludePath = "/accthreadlint-prelude";
constexpr llvm::StringLiteral PreludeText = ";\n;\n";

/// One way to parse a file, and what came of it.
struct Attempt {
  Dialect As;
  /// Give up at this many errors, since another way did as well.
  size_t TooManyErrors = SIZE_MAX;
  const Preamble *Shared = nullptr;
  /// The declarations of placeholders to start with.
  std::string Placeholders;
  /// What they were made from. The parse adds what it finds unknown.
  std::shared_ptr<Inferred> Unknown = std::make_shared<Inferred>();
  /// The headers of a prelude, and what gives the source after them.
  ArrayRef<const DirectiveScan *> Hoisted;
  llvm::function_ref<const Job *()> Fork;

  std::optional<Unit> Model;
  Faults Found;
  SkippedLines Skipped;
};

size_t missedDirectives(const Unit &Model) {
  return llvm::count_if(Model.Directives, [](const DirectiveText &Directive) {
    return !Directive.Missed.empty();
  });
}

/// Notes the headers that are missing and the lines that `#if` skips.
class PreprocessorLog : public PPCallbacks {
public:
  PreprocessorLog(const SourceManager &SM, Attempt &Result)
      : SM(SM), Result(Result) {}

  /// A fatal error would stop the instantiation of templates.
  bool FileNotFound(StringRef Header) override {
    Result.Found.MissingHeaders.push_back(Header.str());
    return true;
  }

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
    if (Reason == LexedFileChangeReason::EnterFile && Entry &&
        !SrcMgr::isSystem(Kind))
      Entered[File] = &Result.Skipped[realPath(Entry->getName())];
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation End) override {
    if (auto *Stretches = Entered.lookup(SM.getFileID(Range.getBegin())))
      Stretches->emplace(SM.getSpellingLineNumber(Range.getBegin()),
                         SM.getSpellingLineNumber(End));
  }

private:
  const SourceManager &SM;
  Attempt &Result;
  llvm::DenseMap<FileID, SkippedLines::mapped_type *> Entered;
};

/// Defines macros for the project's files only. A system header that saw
/// `__CUDACC__` or `__PGI` would use that compiler's extensions.
class ProjectMacros : public PPCallbacks {
public:
  ProjectMacros(Preprocessor &PP, ArrayRef<MacroFlag> Macros) : PP(PP) {
    std::string Text;
    for (const MacroFlag &Flag : Macros) {
      Text += "#define " + Flag.Macro + " " + Flag.Value.value_or("") + "\n";
      Hidden.emplace_back(PP.getIdentifierInfo(Flag.Macro), nullptr);
    }
    PP.setPredefines(Text + PP.getPredefines());
  }

  void FileChanged(SourceLocation Place, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    if (std::exchange(InSystem, SrcMgr::isSystem(Kind)) ==
        SrcMgr::isSystem(Kind))
      return;
    for (auto &[Word, Definition] : Hidden) {
      if (InSystem)
        Definition = PP.getMacroInfo(Word);
      if (Definition && InSystem)
        PP.appendMacroDirective(Word, new (PP.getPreprocessorAllocator())
                                          UndefMacroDirective(Place));
      else if (Definition)
        PP.appendDefMacroDirective(Word, Definition, Place);
    }
  }

private:
  Preprocessor &PP;
  std::vector<std::pair<IdentifierInfo *, MacroInfo *>> Hidden;
  bool InSystem = false;
};

class Lowering : public ASTConsumer {
public:
  Lowering(Preprocessor &PP, bool OpenMp, const Job &File, Attempt &Result)
      : Front(PP, OpenMp), Tokens(TokenLog::attach(PP)), PP(PP),
        SM(PP.getSourceManager()), Idle(File.File->Idle), Result(Result) {
    if (Result.Shared)
      Guard = attach<PreambleGuard>(*Result.Shared);
    if (Result.Fork)
      Hoisting = attach<PreludeGuard>(Result.Shared);
    Result.Found.Watch = [this](SourceLocation Place) {
      if (Guard)
        Guard->checkFault(Place);
      if (Hoisting)
        Hoisting->checkFault();
    };
  }

  void Initialize(ASTContext &Parsed) override { Context = &Parsed; }

  bool shouldSkipFunctionBody(Decl *Declared) override {
    return !frontend::Frontend::needsBody(*Declared) || isIdle(*Declared);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *Declared : Group) {
      const SourceLocation Place = SM.getExpansionLoc(Declared->getLocation());
      if (Result.Fork && SM.isWrittenInMainFile(Place) && !enterSource(Place))
        return false;
      if (SM.isInSystemHeader(Place))
        continue;
      if (Guard)
        Declarations.push_back(Declared);
      if (Hoisting && !isa<EmptyDecl>(Declared))
        Hoisting->checkDeclaration(*Declared);
    }
    return worthFinishing();
  }

  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &) override {
    if (Result.Fork)
      return;
    if (Hoisting)
      Hoisting->finish(*Context);
    if (Guard && worthFinishing())
      Guard->check(*Context, Declarations);
    if (!worthFinishing())
      return;
    if (!Result.Placeholders.empty())
      eraseGuesses(*Context, PP.getPredefinesFileID());
    Result.Model = Front.lower(*Context);
    std::erase(Result.Model->Sources, Name(PreludePath));
    const bool LacksHeader = !Result.Found.MissingHeaders.empty();
    const bool Missed = missedDirectives(*Result.Model) != 0;
    if (Result.Found.Errors.empty() && !(LacksHeader && Missed))
      return;
    Tokens->finish();
    inferPlaceholders({*Tokens, Result.Found.Names,
                       PP.getLangOpts().CPlusPlus != 0, LacksHeader, Missed},
                      *Result.Unknown);
  }

private:
  template <typename Watcher, typename Basis>
  Watcher *attach(const Basis &Shared) {
    auto Owned = std::make_unique<Watcher>(Shared, PP);
    Watcher *Kept = Owned.get();
    PP.addPPCallbacks(std::move(Owned));
    return Kept;
  }

  bool isIdle(const Decl &Declared) const {
    const FunctionDecl *F = Declared.getAsFunction();
    return F && F->getIdentifier() && !F->isCXXClassMember() &&
           std::ranges::binary_search(Idle, F->getName()) &&
           SM.isWrittenInMainFile(F->getLocation());
  }

  /// Forks, and goes on with a source as if it were included at \p Place.
  bool enterSource(SourceLocation Place) {
    if (Guard)
      Guard->check(*Context, std::exchange(Declarations, {}));
    if (!Result.Found.Errors.empty() || !worthFinishing())
      return false;
    Hoisting->beginFile();
    const Job *File = std::exchange(Result.Fork, nullptr)();
    const OptionalFileEntryRef Entry =
        File ? PP.getFileManager().getOptionalFileRef(File->File->Path,
                                                      /*OpenFile=*/true)
             : std::nullopt;
    if (!Entry)
      return false;
    const FileID Source = SM.createFileID(*Entry, Place, SrcMgr::C_User);
    SM.setMainFileID(Source);
    Idle = File->File->Idle;
    PP.markIncluded(*Entry);
    return !PP.EnterSourceFile(Source, nullptr, Place);
  }

  bool worthFinishing() const {
    return Result.Found.Errors.size() < Result.TooManyErrors &&
           (!Guard || Guard->holds()) && (!Hoisting || Hoisting->holds());
  }

  frontend::Frontend Front;
  std::shared_ptr<TokenLog> Tokens;
  Preprocessor &PP;
  SourceManager &SM;
  ArrayRef<std::string> Idle;
  Attempt &Result;
  ASTContext *Context = nullptr;
  PreambleGuard *Guard = nullptr;
  PreludeGuard *Hoisting = nullptr;
  std::vector<const Decl *> Declarations;
};

class ParseAction : public ASTFrontendAction {
public:
  ParseAction(const Job &File, Attempt &Result) : File(File), Result(Result) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    bool OpenMp = true;
    for (const MacroFlag &Flag : File.Given.Macros)
      if (Flag.name() == OpenMpMacro)
        OpenMp = Flag.Value.has_value();
    return std::make_unique<Lowering>(Clang.getPreprocessor(), OpenMp, File,
                                      Result);
  }

  /// Loading a preamble replaces the predefined text, so this comes after.
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    PP.addPPCallbacks(
        std::make_unique<PreprocessorLog>(PP.getSourceManager(), Result));
    PP.addPPCallbacks(std::make_unique<ProjectMacros>(PP, File.ProjectMacros));
    std::string Text = Result.Placeholders + PP.getPredefines();
    for (const DirectiveScan *Header : Result.Hoisted)
      Text += "\n#include \"" + Header->Path.str() + "\"\n";
    PP.setPredefines(std::move(Text));
    // No flag says "search last, yet not as system headers".
    for (const std::string &Path : File.Files.LastFolders)
      if (const auto Folder = PP.getFileManager().getOptionalDirectoryRef(Path))
        PP.getHeaderSearchInfo().AddSystemSearchPath(
            {*Folder, SrcMgr::C_User, /*isFramework=*/false});
    ASTFrontendAction::ExecuteAction();
  }

  const Job &File;
  Attempt &Result;
};

class Reader {
public:
  Reader(const Job &First, Planner &Plan, const Preamble *Shared)
      : File(&First), Plan(Plan), Shared(Shared) {
    if (Shared) {
      Files.add(Preamble::TextPath, Shared->Text);
      Files.add(Preamble::AstPath, Shared->Ast);
    }
    for (const auto &Buffer : Plan.Buffers)
      Files.add(Buffer.getKey(), Buffer.getValue());
    // Places are to name the template, which exists.
    for (const auto &[Header, Template] : File->Files.Templates) {
      const StringRef Path = Template->Path.ref();
      Files.add(Header,
                Stubs.emplace_back("#include \"" + Path.str() + "\"\n"));
      if (const auto Text = Plan.Scanned.Templates.find(Path);
          Text != Plan.Scanned.Templates.end())
        Files.add(Path, Text->second);
    }
  }

  Parsed read() {
    if (Attempt Quick{{File->Given, File->Written}, SIZE_MAX, Shared};
        Shared && run(Quick))
      return finished(improved(std::move(Quick)), Shared);
    return finished(alone(), nullptr);
  }

  std::optional<Parsed> readAfter(const Prelude &Common,
                                  llvm::function_ref<const Job *()> Fork) {
    Files.add(PreludePath, PreludeText);
    const Job *Own = nullptr;
    const auto Take = [&] { return Own = Fork(); };
    Attempt Quick{.As = {File->Given, File->Written},
                  .Shared = Shared,
                  .Hoisted = Common.Headers,
                  .Fork = Take};
    run(Quick);
    if (!Own)
      return std::nullopt;
    File = Own;
    if (!Quick.Model)
      return read();
    Quick.As = {File->Given, File->Written};
    Parsed Result = finished(improved(std::move(Quick)), Shared);
    Result.UsedPrelude = !Common.Headers.empty();
    return Result;
  }

private:
  Parsed finished(Unit Model, const Preamble *Used) const {
    Model.BuiltBy = File->Given.BuiltBy;
    return {std::move(Model), Files.inputs(), Used != nullptr};
  }

  Unit alone() {
    Attempt Plain{{File->Given, File->Written}};
    if (run(Plain))
      return improved(std::move(Plain));
    return Unit::failed(Name(File->File->Path), Plain.Found.Errors.empty()
                                                    ? "Clang could not read it"
                                                    : Plain.Found.Errors[0]);
  }

  /// Says whether that gave a model.
  bool run(Attempt &Way) {
    Flags Given = Way.As.Given;
    llvm::append_range(Given.QuoteFolders, File->Files.QuoteFolders);
    Files.run(std::make_unique<ParseAction>(*File, Way),
              clangArguments(Given, Way.As.Written),
              Way.Fork ? StringRef(PreludePath) : StringRef(File->File->Path),
              Way.Found, Way.Shared ? StringRef(Preamble::AstPath) : "");
    return Way.Model.has_value();
  }

  Unit improved(Attempt Best) {
    tryRemedies(Best);
    tryPlaceholders(Best);
    return withStatus(Best);
  }

  /// Keeps each remedy that leaves fewer errors and loses no header.
  void tryRemedies(Attempt &Best) {
    for (const Remedy Try : remedies()) {
      const Faults &Found = Best.Found;
      Attempt Next{Best.As, Found.Errors.size()};
      if (!Found.Errors.empty() &&
          Try({*File, Plan.Installed, Found.Errors,
               !Found.MissingHeaders.empty()},
              Next.As) &&
          run(Next) &&
          Next.Found.MissingHeaders.size() <= Found.MissingHeaders.size())
        Best = std::move(Next);
    }
  }

  /// Replaces only the model: the errors to report are the file's own.
  void tryPlaceholders(Attempt &Best) {
    std::string Declared;
    for (unsigned Round = 0; Round < MaxPlaceholderRounds; ++Round) {
      std::string Wanted =
          declarationsOf(Best.Unknown->Global, Best.As.Written != Language::C);
      if (Wanted == Declared)
        return;
      Declared = std::move(Wanted);
      Attempt Next{Best.As, SIZE_MAX, Best.Shared, Declared, Best.Unknown};
      if (!run(Next) && std::exchange(Best.Shared, nullptr)) {
        Next = {Best.As, SIZE_MAX, nullptr, Declared, Best.Unknown};
        run(Next);
      }
      if (Next.Model &&
          missedDirectives(*Next.Model) <= missedDirectives(*Best.Model))
        Best.Model = std::move(Next.Model);
    }
  }

  Unit withStatus(Attempt &Way) {
    // The causes go before what the frontend made of them.
    Unit &Model = *Way.Model;
    const std::vector<std::string> Effects = std::exchange(Model.Reasons, {});
    if (!File->Fault.empty())
      Model.markPartial(File->Fault);
    for (const std::string &Header :
         llvm::make_first_range(File->Files.Templates))
      if (std::erase(Model.Sources, Name(Header)) != 0)
        Model.markPartial(
            reasons::NotGenerated(llvm::sys::path::filename(Header)));
    for (const std::vector<std::string> &Reasons :
         {Way.Found.reasons(), Effects})
      for (const std::string &Reason : Reasons)
        Model.markPartial(Reason);
    IncludeGraph Entered = File->Files;
    std::vector<StringRef> Paths(Way.Skipped.keys().begin(),
                                 Way.Skipped.keys().end());
    llvm::sort(Paths);
    for (const StringRef Path : Paths)
      Entered.add(Plan.Scanned.of(Path));
    Entered.findSites();
    addMissedDirectives(Model, Entered, Way.Skipped);
    return std::move(Model);
  }

  const Job *File;
  Planner &Plan;
  const Preamble *Shared;
  Workspace Files;
  std::deque<std::string> Stubs;
};

} // namespace

Parsed parse(const Job &File, Planner &Plan, const Preamble *Shared) {
  return Reader(File, Plan, Shared).read();
}

std::optional<Parsed> parseAfter(const Prelude &Common, Planner &Plan,
                                 const Preamble *Shared,
                                 llvm::function_ref<const Job *()> Fork) {
  return Reader(*Common.Jobs[0], Plan, Shared).readAfter(Common, Fork);
}

} // namespace accthreadlint::input
