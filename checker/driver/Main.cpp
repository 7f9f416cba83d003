// The entry point of the command line.

#include "checker/driver/AnalystMode.h"
#include "checker/driver/Commands.h"
#include "checker/driver/Console.h"
#include "checker/project/analyst/Analyst.h"
#include "checker/support/AddressSpace.h"

#include <cstdlib>

using namespace accthreadlint::driver;

int main(int Count, char **Arguments) {
  reserveClosedStreams();
  accthreadlint::keepFreedMemory();
  accthreadlint::onOutOfMemory([] {
    llvm::errs() << "accthreadlint: error: out of memory; see 'ulimit -v'\n";
    std::_Exit(static_cast<int>(ExitStatus::Trouble));
  });
  if (Count == 2 && Arguments[1] == accthreadlint::project::AnalystOption)
    return static_cast<int>(actAsAnalyst());
  auto Given = parseOptions({Arguments + 1, Arguments + Count});
  llvm::Expected<ExitStatus> Status =
      Given ? perform(*Given) : Given.takeError();
  const ExitStatus Result = Status ? *Status : ExitStatus::Trouble;
  if (!Status)
    say("error: " + toString(Status.takeError()));
  // Messages that nobody could hear change nothing, but LLVM would abort.
  llvm::errs().clear_error();
  return static_cast<int>(Result);
}
