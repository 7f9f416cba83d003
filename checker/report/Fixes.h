// Gathers the fixes of several findings into new text for their files.
#pragma once

#include "checker/report/Finding.h"
#include "checker/report/SourceFiles.h"

#include <map>

namespace accthreadlint::report {

class FixPlan {
public:
  explicit FixPlan(SourceFiles &Files) : Files(Files) {}

  /// Takes all the edits of \p Mend, or none if one lies outside its file or
  /// clashes with an edit already taken. Equal edits are made once.
  bool add(const Fix &Mend);

  /// The new text of each file that changes, by path. Added lines end as the
  /// line that they are put in does.
  std::map<std::string, std::string> apply() const;

private:
  SourceFiles &Files;
  std::map<llvm::StringRef, std::vector<Edit>> Taken;
};

} // namespace accthreadlint::report
