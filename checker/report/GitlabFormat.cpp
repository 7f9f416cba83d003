// Findings as a GitLab Code Quality report.

#include "checker/report/Formats.h"
#include "checker/report/Identity.h"
#include "checker/report/JsonText.h"
#include "checker/support/Paths.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint::report {

void writeGitlab(const Report &Run, SourceFiles &Files,
                 llvm::raw_ostream &Out) {
  const std::string Root = checkoutRoot();
  const std::vector<std::string> Hashes =
      fingerprints(Run.Findings, Files, Root);
  Json Issues = Json::array();
  for (const auto &[Found, Hash] : llvm::zip_equal(Run.Findings, Hashes)) {
    const Position &At = Found.Loc.At;
    Issues.push_back(
        {{"description", Found.Message},
         {"check_name", Found.Check},
         {"fingerprint", Hash},
         {"severity", Found.Level == Severity::Error ? "critical" : "major"},
         {"location",
          {{"path", pathFrom(At.File.ref(), Root)},
           {"lines", {{"begin", At.Line}}}}}});
  }
  Out << jsonText(Issues) << '\n';
}

} // namespace accthreadlint::report
