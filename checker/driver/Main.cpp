// The entry point of the command line.

#include "checker/driver/Commands.h"
#include "checker/driver/Console.h"

using namespace accthreadlint::driver;

int main(int Count, char **Arguments) {
  auto Given = parseOptions({Arguments + 1, Arguments + Count});
  llvm::Expected<ExitStatus> Status =
      Given ? perform(*Given) : Given.takeError();
  if (Status)
    return static_cast<int>(*Status);
  say("error: " + toString(Status.takeError()));
  return static_cast<int>(ExitStatus::Trouble);
}
