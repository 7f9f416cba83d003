// Runs jobs in processes of their own, so that a crash, a stack overflow or a
// hang costs one job only.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace accthreadlint::input {

struct WorkerLimits {
  unsigned CpuSeconds = 300;
  unsigned StackMegabytes = 512;
};

/// A worker's way back to the process that started it.
class Outlet {
public:
  explicit Outlet(int Pipe) : Pipe(Pipe) {}

  /// For the worker of a series.
  void send(llvm::StringRef Message) const;
  /// Ends the worker.
  [[noreturn]] void finish(llvm::StringRef Output) const;

private:
  void write(llvm::StringRef Bytes) const;

  int Pipe;
};

/// The calling process must have one thread, since workers are forked from it.
class Workers {
public:
  using Job = llvm::function_ref<std::string()>;
  /// Gets what the job returned, or what became of it: "crashed (...)".
  using Receiver = std::function<void(llvm::Expected<std::string>)>;
  using Listener = std::function<void(llvm::StringRef)>;

  /// \p Count is the most to run at once; 0 for one on each core.
  explicit Workers(unsigned Count, WorkerLimits Limits = {});

  /// Waits for a free place and starts \p Work in it. \p Receive is called
  /// from a later call on this object, and must not make one itself.
  void start(Job Work, Receiver Receive);
  /// The same for a job that fills up to \p Places places with workers of its
  /// own, and sends
  /// messages, which \p Listen gets as they come.
  void startSeries(llvm::function_ref<void(const Outlet &)> Work, size_t Places,
                   Listener Listen, Receiver Receive);
  /// As `start`, but for the rest of what the caller is doing, which must be a
  /// job itself. It returns twice: with an outlet in the new worker.
  std::optional<Outlet> branch(Receiver Receive);
  /// Waits until one more job has ended.
  void finishOne();
  void finishAll();

private:
  struct Worker {
    int Process = 0;
    int Pipe = 0;
    std::string Output;
    Receiver Receive;
    Listener Listen;
    size_t Places = 1;
  };

  std::optional<Outlet> spawn(Worker New);
  llvm::Expected<std::string> reap(Worker &Ended) const;

  unsigned Count;
  WorkerLimits Limits;
  std::vector<Worker> Running;
};

} // namespace accthreadlint::input
