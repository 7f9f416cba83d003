#include "checker/reading/Parse.h"

#include "checker/frontend/Frontend.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Tooling.h"

namespace accthreadlint::reading {
namespace {

using namespace clang;

struct Faults : DiagnosticConsumer {
  std::vector<std::string> Reasons;
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    llvm::SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    if (Level >= DiagnosticsEngine::Error && Reasons.size() < 3)
      Reasons.push_back("compile error: " + Text.str().str());
  }
};

struct Skipper : PPCallbacks {
  Faults &Seen;
  explicit Skipper(Faults &Seen) : Seen(Seen) {}
  bool FileNotFound(StringRef Header) override {
    Seen.Reasons.push_back("header '" + Header.str() + "' not found");
    return true;
  }
};

struct Lowering : ASTConsumer {
  frontend::Frontend Front;
  Unit &Model;
  Lowering(Preprocessor &PP, Unit &Model) : Front(PP), Model(Model) {}
  bool shouldSkipFunctionBody(Decl *Function) override {
    return !frontend::Frontend::needsBody(*Function);
  }
  void HandleTranslationUnit(ASTContext &Context) override {
    Model = Front.lower(Context);
  }
};

struct Action : ASTFrontendAction {
  Faults &Seen;
  Unit &Model;
  Action(Faults &Seen, Unit &Model) : Seen(Seen), Model(Model) {}
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    Clang.getFrontendOpts().SkipFunctionBodies = true;
    Clang.getFrontendOpts().DisableFree = true;
    Clang.getPreprocessor().addPPCallbacks(std::make_unique<Skipper>(Seen));
    return std::make_unique<Lowering>(Clang.getPreprocessor(), Model);
  }
};

} // namespace

Unit parse(const Source &File, const std::vector<std::string> &Arguments) {
  const auto Disk = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  const auto Memory =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Disk->pushOverlay(Memory);
  if (File.Contents)
    Memory->addFile(File.Path, 0,
                    llvm::MemoryBuffer::getMemBuffer(*File.Contents));
  const auto Files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Disk);
  std::vector<std::string> Command = {"clang", "-fsyntax-only"};
  llvm::append_range(Command, Arguments);
  Command.push_back(File.Path);
  Faults Seen;
  Unit Model = Unit::failed(Name(File.Path), "Clang could not read it");
  tooling::ToolInvocation Run(Command, std::make_unique<Action>(Seen, Model),
                              Files.get());
  Run.setDiagnosticConsumer(&Seen);
  Run.run();
  for (const std::string &Reason : Seen.Reasons)
    Model.markPartial(Reason);
  return Model;
}

} // namespace accthreadlint::reading
