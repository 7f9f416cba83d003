// Tells a read of old values that the program may mean from a fault.
#pragma once

#include "checker/runtime/data/Claims.h"
#include "checker/runtime/data/History.h"

namespace accthreadlint::runtime {

/// The events in the life of the data that one claim is about.
struct Story {
  Story(Machine &M, Term Member)
      : HostWrite(recall(M, Slot::HostWrite, Member)),
        DeviceWrite(recall(M, Slot::DeviceWrite, Member)),
        Upload(recall(M, Slot::Upload, Member)),
        Download(recall(M, Slot::Download, Member)),
        Creation(recall(M, Slot::Creation, Member)),
        Idle(recall(M, Slot::Idle, Member)),
        Lent(recall(M, Slot::Lent, Member)) {}

  const Event &writeOf(Copy Side) const {
    return Side == Copy::Host ? HostWrite : DeviceWrite;
  }
  const Event &transferTo(Copy Side) const {
    return Side == Copy::Host ? Download : Upload;
  }

  Event HostWrite, DeviceWrite, Upload, Download, Creation, Idle, Lent;
};

/// Whether the program seems to mean what \p Own says.
bool isDeliberate(Machine &M, const Claim &Own, const Story &Past);
/// Whether a kernel reads what an upload has put back, with no write of the
/// host's to send. So does one that starts afresh after a warm-up.
bool isReset(const Claim &Own, const Story &Past);
/// For the list of doubts, if the read of \p Member is as likely meant as not;
/// else null.
const char *doubtOfIntent(Machine &M, Term Member, const Claim &Own,
                          const Story &Past);

} // namespace accthreadlint::runtime
