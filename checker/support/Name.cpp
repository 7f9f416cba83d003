#include "checker/support/Name.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <mutex>

namespace accthreadlint {

Name::Name(llvm::StringRef Text) {
  if (Text.empty())
    return;
  // clangd checks several files at once, each on its own thread.
  static std::mutex Lock;
  static llvm::StringMap<llvm::StringRef, llvm::BumpPtrAllocator> Pool;
  const std::scoped_lock Guard(Lock);
  auto &Entry = *Pool.try_emplace(Text).first;
  if (Entry.second.empty())
    Entry.second = Entry.first();
  Pooled = &Entry.second;
}

} // namespace accthreadlint
