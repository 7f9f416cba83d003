// How the process gets memory, also within a limit on its address space, as
// `ulimit -v` sets on login nodes.
#pragma once

namespace accthreadlint {

/// \p Wanted, or less under a limit: a thread's stack counts in full at once.
unsigned affordableStackMegabytes(unsigned Wanted);

/// Has \p Handler end the process when an allocation fails. It must not
/// allocate.
void onOutOfMemory(void (*Handler)());

/// Has the process use freed memory again, and ask the kernel for more in large
/// steps.
void keepFreedMemory();

} // namespace accthreadlint
