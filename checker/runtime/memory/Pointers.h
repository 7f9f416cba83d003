// The kind of memory that an address is in, and the uses that it does not fit.
#pragma once

#include "checker/runtime/Machine.h"

namespace accthreadlint::runtime {

/// Why the device may use an object in place, whatever allocated it.
enum class DeviceReach : uint8_t { None, Registered, DevicePointer };

/// \p Address is no Choice in these.
MemoryKind kindOf(Machine &M, Term Address);
DeviceReach reachOf(Machine &M, Term Address);
void setReach(Machine &M, Term Address, DeviceReach Reach);
/// Whether the host and the current device have one copy of it, so that data
/// clauses take no action (OpenACC 3.3, 2.7).
bool isShared(Machine &M, Term Address);
/// Whether compute constructs run on the host's own cores.
bool runsOnHost(Machine &M);
inline bool isBuiltByGcc(const Build &How) {
  return How.With.Vendor == Compiler::Family::Gcc;
}

/// The memory that a use names, for a finding.
struct Operand {
  Term Address;
  ExprId Written;
  const DataItem *Item = nullptr;
};

Origin originOf(Machine &M, Term Address);
/// \p Faulty gives the condition under which one address is wrong. Returns the
/// observation, if one was made.
PointerMisuse *checkPointer(Machine &M, Operand Used, PointerMisuse::Kind Use,
                            llvm::function_ref<Term(Term)> Faulty);

void checkHostUse(Machine &M, Operand Used, PointerMisuse::Kind Use);
void checkPresent(Machine &M, Operand Used);
/// \p Launches: it goes to a CUDA kernel of the program's own.
void checkDeviceOperand(Machine &M, Operand Used, bool Launches);
void checkAlive(Machine &M, Operand Used, PointerMisuse::Kind Use);

/// What holderOf gives.
enum class Holder : uintptr_t { None };

/// A library's methods can be called in any order. So a pointer that a member
/// or a global held on entry is device memory if the run stores no other there.
struct PointerLog {
  struct Store {
    Holder In = Holder::None;
    const link::LinkedFile *By = nullptr;
    /// Nothing for what is not device memory.
    std::optional<Origin> Made;
    ACC_FIELDS(In, By, Made)
  };
  struct Use {
    Holder Of = Holder::None;
    const link::LinkedFile *Main = nullptr;
    PointerMisuse Fault;
    ACC_FIELDS(Of, Main, Fault)
  };

  /// Adds the uses that turn out to be faults.
  void finish(Observations &Seen);

  std::vector<Store> Stores;
  std::vector<Use> Uses;
  ACC_FIELDS(Stores, Uses)
  /// Keeps out repeats, while the log is being written.
  llvm::DenseSet<std::tuple<const void *, uintptr_t, unsigned>> Logged;
};

/// The field or global that \p Cell is, or that it is an element of; 0 if none.
uintptr_t holderOf(Machine &M, Term Cell);
void logPointerStore(Machine &M, Term Cell, Term Value);

} // namespace accthreadlint::runtime
