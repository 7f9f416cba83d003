#include "checks/Context.h"

#include "llvm/ADT/STLExtras.h"

namespace accthreadlint {

using namespace analysis;

void Findings::add(llvm::StringRef Check, Finding Found, Position Identity) {
  Found.Check = Check.str();
  const auto [Entry, IsNew] = Known.try_emplace(
      {Check, Identity.valid() ? Identity : Found.Loc.At}, Found);
  if (IsNew)
    return;
  Finding &Kept = Entry->second;
  if (std::pair(Kept.Level, Found.Loc.At) < std::pair(Found.Level, Kept.Loc.At))
    Kept = std::move(Found);
}

Outcome Findings::take() && {
  Outcome Result{{}, std::move(Undecided), std::move(Unfinished)};
  for (auto &[Key, Found] : Known)
    Result.Findings.push_back(std::move(Found));
  llvm::sort(Result.Findings, [](const Finding &A, const Finding &B) {
    return std::tie(A.Loc.At, A.Check, A.Message) <
           std::tie(B.Loc.At, B.Check, B.Message);
  });
  const auto Once = [](auto &All, auto Place) {
    llvm::sort(
        All, [&](const auto &A, const auto &B) { return A.*Place < B.*Place; });
    All.erase(
        llvm::unique(All, [&](const auto &A,
                              const auto &B) { return A.*Place == B.*Place; }),
        All.end());
  };
  Once(Result.Undecided, &UndecidedThread::Start);
  Once(Result.Unfinished, &Note::At);
  return Result;
}

const Threads &CheckContext::threads() {
  return Threads ? *Threads : Threads.emplace(Whole);
}

const MappingFacts &CheckContext::mappings() {
  return Mappings ? *Mappings
                  : Mappings.emplace(followMappings(Whole, Origins));
}

const RangeFaults &CheckContext::ranges() {
  return Ranges ? *Ranges : Ranges.emplace(findRangeFaults(Whole));
}

const SharingFaults &CheckContext::sharing() {
  return Sharing
             ? *Sharing
             : Sharing.emplace(findSharingFaults(Whole, threads(), mappings()));
}

const std::vector<Unordered> &CheckContext::unordered() {
  return Unordered ? *Unordered
                   : Unordered.emplace(findUnordered(Whole, Origins));
}

} // namespace accthreadlint
