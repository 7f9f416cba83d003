#include "checker/engine/legs/Archive.h"

#include "checker/ir/Serialiser.h"

#include "llvm/Support/FormatVariadic.h"

namespace accthreadlint::engine {

std::string Archive::keyOf(const Task &First, bool Spreads) const {
  return llvm::formatv("leg {0} {1} {2} {3} {4}", Hashes.ofRun(), MostDepth,
                       First.Whole - Programs.data(),
                       First.Entry ? Hashes.of(*First.Entry) : 0, Spreads);
}

std::optional<Leg> Archive::load(const Task &First, bool Spreads,
                                 llvm::function_ref<bool(const Leg &)> Fits) {
  ++Store.Legs;
  const std::optional<std::string> Bytes = Store.Get(keyOf(First, Spreads));
  FlatLeg Flat;
  if (!Bytes || !RecordReader::ofBytes(*Bytes).read(Flat))
    return std::nullopt;
  std::optional<Leg> Stored = decode(std::move(Flat), Book);
  if (!Stored || !Stored->Lookups.stillHold(Link) || !Fits(*Stored))
    return std::nullopt;
  ++Store.Reused;
  return Stored;
}

void Archive::store(const Task &First, bool Spreads, Leg &Done) {
  // The agenda has a program's start whether or not its `main` is run.
  std::vector<const link::Procedure *> Mains;
  for (const link::Program &Whole :
       llvm::ArrayRef(First.Whole, Done.Programs.size())
           .drop_front(First.Entry ? 1 : 0))
    if (Whole.Main)
      Mains.push_back(Whole.Main);
  RecordWriter Out;
  Out.put(encode(Done, Mains, Book));
  Store.Put(keyOf(First, Spreads), Out.bytes());
}

} // namespace accthreadlint::engine
