// The ways to save time. No finding depends on any of them.
#pragma once

#include "checker/support/Fields.h"

namespace accthreadlint {

struct Shortcuts {
  /// Files share a parse of the standard headers, and of the project's.
  bool Preamble = true;
  bool Prelude = true;
  /// A file that is read for its definitions keeps only the bodies that matter.
  bool Abridge = true;
  /// A call is replayed from a like one.
  bool Replay = true;
  /// One arm of a dispatcher stands for those that are alike.
  bool Merge = true;
  /// A call that only computes on memory which no device has is passed over.
  bool Skip = true;
  ACC_FIELDS(Preamble, Prelude, Abridge, Replay, Merge, Skip)

  static Shortcuts none() { return {false, false, false, false, false, false}; }
};

} // namespace accthreadlint
