// What a step reads and writes, on which side, and in which queue or stream.
#pragma once

#include "checker/analysis/Overlap.h"
#include "checker/analysis/Program.h"

namespace accthreadlint::analysis {

struct Touch {
  enum class Actor : uint8_t { Host, Kernel, Transfer, Unmapping, Cuda };
  Actor By = Actor::Host;
  /// A host or a device address, so that the two copies never overlap.
  Extent Where;
  bool Writes = false;
  /// An OpenACC queue, or for Cuda a stream; NoValue when synchronous.
  Value Queue = NoValue;
  /// A condition decides whether it happens, or in a kernel to which elements.
  bool Partial = false;
  Trace How;

  bool byLibrary() const { return How.innermost().is(EventKind::StreamWork); }
  bool operator==(const Touch &) const = default;
};

class Touches {
public:
  explicit Touches(Program &Whole);
  llvm::SmallVector<Touch, 2> of(const Step &At);
  /// As the function that makes \p Call sees it.
  Touch lift(const Step &Call, Touch InCallee);

private:
  Value onDevice(const Step &At);
  void normalise(Touch &Each) const;
  bool endsMapping(const Step &At);

  Program &Whole;
  Values &V;
  /// The pointers that a function names in `deviceptr`.
  llvm::DenseSet<std::pair<const Instance *, Value>> DevicePointers;
  llvm::DenseMap<const Instance *, bool> UnderMapping;
};

} // namespace accthreadlint::analysis
