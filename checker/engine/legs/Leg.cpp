#include "checker/engine/legs/Leg.h"

namespace accthreadlint::engine {
namespace {

using namespace runtime;

void absorb(bool &Into, bool Later) { Into |= Later; }

template <typename T> void absorb(std::vector<T> &Into, std::vector<T> &Later) {
  llvm::move(Later, std::back_inserter(Into));
}

template <typename Key, typename Value>
void absorb(llvm::MapVector<Key, Value> &Into,
            llvm::MapVector<Key, Value> &Later) {
  for (const auto &[Place, Own] : Later) {
    [[maybe_unused]] Value &Kept = Into.try_emplace(Place, Own).first->second;
    if constexpr (std::is_same_v<Value, LeastKnown>)
      Kept = Own.Known > Kept.Known ? Own : Kept;
  }
}

template <typename Record> void absorbFields(Record &Into, Record &Later) {
  Into.fields([&](const char *, auto &...Own) {
    Later.fields(
        [&](const char *, auto &...Other) { (absorb(Own, Other), ...); });
  });
}

} // namespace

const link::Procedure *Lookup::answer(const link::Linker &Link) const {
  if (Call)
    return Link.calleeOf(*Call, Main);
  return From ? Link.find(Key, *From, Main)
              : Link.onlyStoredIn(static_cast<uintptr_t>(Held), Main);
}

const link::Procedure *Answers::ask(const link::Linker &Link,
                                    const Lookup &Question) {
  const auto [Entry, IsNew] =
      Known.try_emplace({Question.Main, Question.Call, Question.From,
                         Question.Key.key(), Question.Held});
  if (IsNew)
    Entry->second = All.emplace_back(Question, Question.answer(Link)).second;
  return Entry->second;
}

bool Answers::stillHold(const link::Linker &Link) const {
  return llvm::all_of(All, [&](const auto &Asked) {
    return Asked.first.answer(Link) == Asked.second;
  });
}

void merge(Observations &Into, Observations &&Later) {
  absorbFields(Into, Later);
}

void merge(PointerLog &Into, PointerLog &&Later) { absorbFields(Into, Later); }

void merge(ProgramNotes &Into, ProgramNotes &&Later) {
  absorbFields(Into, Later);
}

} // namespace accthreadlint::engine
