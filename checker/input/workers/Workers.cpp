#include "checker/input/workers/Workers.h"

#include "checker/input/cache/Packing.h"
#include "checker/support/AddressSpace.h"
#include "checker/support/Text.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

#include <array>
#include <csignal>
#include <cstring>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace accthreadlint::input {
namespace {

using llvm::sys::RetryAfterSignal;

constexpr int OutOfMemoryStatus = 98;
constexpr int StackOverflowStatus = 99;
constexpr uintptr_t Megabyte = 1 << 20;

/// Where the worker's stack ends.
uintptr_t StackEnd = 0;

void onBadAddress(int Signal, siginfo_t *Fault, void *) {
  const auto Address = reinterpret_cast<uintptr_t>(Fault->si_addr);
  if (Address + Megabyte > StackEnd && Address < StackEnd + Megabyte)
    _exit(StackOverflowStatus);
  raise(Signal);
}

/// Makes an overflow of the calling thread's stack end with its own status.
void watchStack(uintptr_t Size) {
  static std::array<char, 1 << 16> Spare;
  StackEnd = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - Size;
  stack_t Stack{};
  Stack.ss_sp = Spare.data();
  Stack.ss_size = Spare.size();
  sigaltstack(&Stack, nullptr);
  struct sigaction Action{};
  Action.sa_sigaction = onBadAddress;
  Action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND);
  sigaction(SIGSEGV, &Action, nullptr);
}

/// Cuts the new process off from the handlers and streams of its parent.
void isolate(const WorkerLimits &Limits) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int Signal : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGINT, SIGPIPE,
                           SIGTERM, SIGTRAP, SIGXCPU})
    signal(Signal, SIG_DFL);
  onOutOfMemory([] { _exit(OutOfMemoryStatus); });
  const int Nowhere = open("/dev/null", O_RDWR);
  for (const int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    dup2(Nowhere, Stream);
  const rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  const rlimit Cpu{Limits.CpuSeconds, Limits.CpuSeconds + 1};
  setrlimit(RLIMIT_CPU, &Cpu);
}

void work(llvm::function_ref<void()> Work, const WorkerLimits &Limits) {
  keepFreedMemory();
  const std::optional<unsigned> StackSize = Limits.StackMegabytes * Megabyte;
  llvm::thread(StackSize, [&] {
    watchStack(*StackSize);
    Work();
  }).join();
}

/// Takes the whole messages out of \p Output.
void passOn(std::string &Output, const Workers::Listener &Listen) {
  const std::vector<llvm::StringRef> Messages = unpack(Output);
  llvm::for_each(Messages, Listen);
  if (!Messages.empty())
    Output.erase(0, Messages.back().end() - Output.data());
}

llvm::Error cannotStart() {
  return failure("could not be started: " + llvm::sys::StrError());
}

} // namespace

void Outlet::write(llvm::StringRef Bytes) const {
  while (!Bytes.empty()) {
    const ssize_t Sent =
        RetryAfterSignal(-1, ::write, Pipe, Bytes.data(), Bytes.size());
    if (Sent < 0)
      _exit(1);
    Bytes = Bytes.drop_front(Sent);
  }
}

void Outlet::send(llvm::StringRef Message) const { write(pack({Message})); }

void Outlet::finish(llvm::StringRef Output) const {
  write(Output);
  _exit(0);
}

Workers::Workers(unsigned Count, WorkerLimits Limits)
    : Count(llvm::hardware_concurrency(Count).compute_thread_count()),
      Limits(Limits) {
  // Whoever started us may ignore this signal, which would discard statuses.
  signal(SIGCHLD, SIG_DFL);
  this->Limits.StackMegabytes = affordableStackMegabytes(Limits.StackMegabytes);
}

/// Returns an outlet in the new process.
std::optional<Outlet> Workers::spawn(Worker New) {
  const auto IsFull = [&] {
    size_t Places = New.Places;
    for (const Worker &Other : Running)
      Places += Other.Places;
    return Places > Count;
  };
  while (!Running.empty() && IsFull())
    finishOne();
  std::array<int, 2> Ends{};
  while (pipe(Ends.data()) != 0) {
    if (Running.empty()) {
      New.Receive(cannotStart());
      return std::nullopt;
    }
    finishOne();
  }
  New.Process = fork();
  New.Pipe = Ends[0];
  if (New.Process == 0) {
    isolate(Limits);
    return Outlet(Ends[1]);
  }
  if (New.Process < 0) {
    New.Receive(cannotStart());
    close(Ends[0]);
  } else {
    Running.push_back(std::move(New));
  }
  close(Ends[1]);
  return std::nullopt;
}

void Workers::start(Job Work, Receiver Receive) {
  if (const std::optional<Outlet> Back = branch(std::move(Receive)))
    work([&] { Back->finish(Work()); }, Limits);
}

void Workers::startSeries(llvm::function_ref<void(const Outlet &)> Work,
                          size_t Places, Listener Listen, Receiver Receive) {
  if (const std::optional<Outlet> Back = spawn({.Receive = std::move(Receive),
                                                .Listen = std::move(Listen),
                                                .Places = Places}))
    work(
        [&] {
          Work(*Back);
          Back->finish("");
        },
        Limits);
}

std::optional<Outlet> Workers::branch(Receiver Receive) {
  return spawn({.Receive = std::move(Receive)});
}

llvm::Expected<std::string> Workers::reap(Worker &Ended) const {
  close(Ended.Pipe);
  int Status = 0;
  RetryAfterSignal(-1, waitpid, Ended.Process, &Status, 0);
  if (WIFEXITED(Status)) {
    if (WEXITSTATUS(Status) == 0)
      return std::move(Ended.Output);
    if (WEXITSTATUS(Status) == StackOverflowStatus)
      return failure("overflowed its stack of " +
                     llvm::Twine(Limits.StackMegabytes) + " MB");
    if (WEXITSTATUS(Status) == OutOfMemoryStatus)
      return failure("ran out of memory; see 'ulimit -v'");
    return failure("gave up with status " + llvm::Twine(WEXITSTATUS(Status)));
  }
  if (WTERMSIG(Status) == SIGXCPU)
    return failure("was stopped after " + llvm::Twine(Limits.CpuSeconds) +
                   " s of CPU time");
  if (WTERMSIG(Status) == SIGKILL)
    return failure("was killed, perhaps for lack of memory");
  return failure("crashed (" + llvm::Twine(strsignal(WTERMSIG(Status))) + ")");
}

void Workers::finishOne() {
  std::vector<pollfd> Pipes;
  Pipes.reserve(Running.size());
  for (const Worker &Each : Running)
    Pipes.push_back({Each.Pipe, POLLIN, 0});
  std::array<char, 1 << 16> Chunk;
  while (!Pipes.empty()) {
    RetryAfterSignal(-1, poll, Pipes.data(), Pipes.size(), -1);
    for (size_t At = 0; At < Pipes.size(); ++At) {
      if (Pipes[At].revents == 0)
        continue;
      const ssize_t Size = RetryAfterSignal(-1, ::read, Pipes[At].fd,
                                            Chunk.data(), Chunk.size());
      if (Size > 0) {
        Running[At].Output.append(Chunk.data(), Size);
        if (Running[At].Listen)
          passOn(Running[At].Output, Running[At].Listen);
        continue;
      }
      Worker Ended = std::move(Running[At]);
      Running.erase(Running.begin() + static_cast<ptrdiff_t>(At));
      return Ended.Receive(reap(Ended));
    }
  }
}

void Workers::finishAll() {
  while (!Running.empty())
    finishOne();
}

} // namespace accthreadlint::input
