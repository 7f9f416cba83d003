// Registers every check with clang-tidy.
#include "checker/frontend/Compat.h"
#include "checker/support/Paths.h"
#include "clang-tidy-plugin/Analysis.h"
#include "clang-tidy-plugin/Diagnostics.h"
#include "clang-tidy-plugin/Host.h"

#include "clang-tidy/ClangTidyCheck.h"
#include ACCTHREADLINT_TIDY_REGISTRY_HEADER

namespace accthreadlint::plugin {
namespace {

using namespace clang::tidy;

/// Analyses a file on behalf of all our checks that are on.
class LeadingCheck : public ClangTidyCheck {
public:
  LeadingCheck(llvm::StringRef Id, ClangTidyContext *Context)
      : ClangTidyCheck(Id, Context), Id(Id), Context(*Context),
        Shared("acc", Context->getOptions().CheckOptions, Context) {
    Asked.Compiler = Shared.get("Compiler", "");
    Asked.Devices = Shared.get("Devices", "");
  }

  void storeOptions(ClangTidyOptions::OptionMap &Stored) override {
    Shared.store(Stored, "Compiler", Asked.Compiler);
    Shared.store(Stored, "Devices", Asked.Devices);
  }

  bool
  isLanguageVersionSupported(const clang::LangOptions &Language) const final {
    return !Language.ObjC;
  }

  void registerPPCallbacks(const clang::SourceManager &,
                           clang::Preprocessor *PP,
                           clang::Preprocessor *) override {
    Parsed.emplace(*PP, realPath(Context.getCurrentBuildDirectory()),
                   isEditor(Context));
  }

  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) override {
    Finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }

  void
  check(const clang::ast_matchers::MatchFinder::MatchResult &Match) override {
    if (!Parsed)
      return;
    for (const Check &Each : allChecks())
      if (Context.isCheckEnabled(Each.Id))
        Asked.Checks.push_back(&Each);
    Diagnostics Out(Context, *Match.SourceManager, Parsed->file());
    auto Findings = analyse(*Parsed, *Match.Context, Asked);
    if (!Findings)
      return Out.fail(Id, toString(Findings.takeError()));
    for (const Finding &Found : *Findings)
      Out.report(Found);
  }

private:
  std::string Id;
  ClangTidyContext &Context;
  OptionsView Shared;
  Request Asked;
  std::optional<Host> Parsed;
};

/// The first of our checks that is on leads, and the others do nothing.
std::unique_ptr<ClangTidyCheck> createCheck(llvm::StringRef Id,
                                            ClangTidyContext *Context) {
  const Check *First = llvm::find_if(allChecks(), [&](const Check &Each) {
    return Each.Id == Id || Context->isCheckEnabled(Each.Id);
  });
  if (First->Id == Id)
    return std::make_unique<LeadingCheck>(Id, Context);
  return std::make_unique<ClangTidyCheck>(Id, Context);
}

class Module : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
    for (const Check &Each : allChecks())
      Factories.registerCheckFactory(Each.Id, createCheck);
  }

  ClangTidyOptions getModuleOptions() override {
    ClangTidyOptions Defaults;
    Defaults.Checks = "acc-*";
    return Defaults;
  }
};

const ClangTidyModuleRegistry::Add<Module>
    Registration("accthreadlint", "Finds faults in OpenACC code.");

} // namespace
} // namespace accthreadlint::plugin
