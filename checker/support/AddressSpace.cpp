#include "checker/support/AddressSpace.h"

#include "llvm/Support/ErrorHandling.h"

#include <algorithm>
#include <new>

#include <malloc.h>
#include <sys/resource.h>

namespace accthreadlint {

unsigned affordableStackMegabytes(unsigned Wanted) {
  rlimit Space{};
  if (::getrlimit(RLIMIT_AS, &Space) != 0)
    return Wanted;
  return std::min<rlim_t>(Wanted, (Space.rlim_cur >> 20U) / 8);
}

void onOutOfMemory(void (*Handler)()) {
  std::set_new_handler(Handler);
  // LLVM's own containers do not use `new`.
  llvm::remove_bad_alloc_error_handler();
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { std::get_new_handler()(); });
}

void keepFreedMemory() {
#ifdef M_ARENA_MAX
  constexpr int Megabyte = 1 << 20;
  // A thread's own heap would grow by one system call for each page.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 16 * Megabyte);
  mallopt(M_MMAP_THRESHOLD, 16 * Megabyte);
#endif
}

} // namespace accthreadlint
