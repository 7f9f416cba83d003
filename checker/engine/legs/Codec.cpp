#include "checker/engine/legs/Codec.h"

#include "checker/support/Invariant.h"

namespace accthreadlint::engine {
namespace {

using link::Procedure;
using link::Step;

/// One walk for both directions: each value is exchanged for itself when
/// writing, and for the stored one when reading.
class Codec {
public:
  Codec(FlatLeg &Flat, const AddressBook &Book, bool Reads)
      : Flat(Flat), Book(Book), Reads(Reads) {}

  /// From 1; 0 for null.
  size_t enlist(const Procedure *Code) {
    if (!Code)
      return 0;
    const auto [Entry, IsNew] = Numbers.try_emplace(Code, Named.size() + 1);
    if (IsNew)
      Named.push_back(Code);
    return Entry->second;
  }

  template <typename T> void pass(T &Value) {
    if constexpr (HasFields<T>)
      Value.fields([&](const char *, auto &...Field) { (pass(Field), ...); });
    else
      Value = static_cast<T>(number(static_cast<int64_t>(Value)));
  }
  void pass(Name &Text) {
    if (Reads)
      Text = Flat.Texts[NextText++];
    else
      Flat.Texts.push_back(Text);
  }
  void pass(std::string &Text) {
    Name Pooled(Text);
    pass(Pooled);
    Text = Pooled.str();
  }
  template <typename T> void pass(std::optional<T> &Item) {
    if (number(Item.has_value()) != 0)
      pass(Item ? *Item : Item.emplace());
  }
  template <typename A, typename B> void pass(std::pair<A, B> &Both) {
    pass(Both.first);
    pass(Both.second);
  }
  template <typename T> void pass(std::vector<T> &Items) {
    Items.resize(number(Items.size()));
    for (T &Item : Items)
      pass(Item);
  }
  template <typename Key, typename Value>
  void pass(llvm::MapVector<Key, Value> &Map) {
    std::vector<std::pair<Key, Value>> Entries(Map.begin(), Map.end());
    pass(Entries);
    if (Reads)
      for (auto &Entry : Entries)
        Map.insert(std::move(Entry));
  }

  void pass(const Procedure *&Code) {
    const size_t Number = number(enlist(Code));
    Code = Number == 0 ? nullptr : Named[Number - 1];
  }
  void pass(const Step *&At) {
    const Procedure *In = At ? At->In : nullptr;
    pass(In);
    if (!In)
      return;
    const std::vector<Step> &Steps = In->Blocks[number(At ? At->Block : 0)];
    At = &Steps[number(At ? At - Steps.data() : 0)];
  }
  /// A file, a variable, an item or a private copy.
  template <typename T> void pass(const T *&Part) {
    if (number(Part != nullptr) == 0)
      return;
    ACC_INVARIANT((Reads || Book.Places.contains(Part)) &&
                  "no part of the code");
    auto [Owner, Place] = Book.Places.lookup(Part);
    pass(Owner);
    Part = static_cast<const T *>(
        (Owner ? Book.Hashes.partsOf(*Owner) : Book.Shared)[number(Place)]);
  }
  /// The key of a name, or the address of a global that has none.
  void pass(runtime::Holder &Held) {
    const auto Key = static_cast<uintptr_t>(Held);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it was made from one.
    const auto *Global = reinterpret_cast<const Variable *>(Key);
    if (number(Book.Places.contains(Global)) != 0) {
      pass(Global);
      Held = runtime::Holder{link::identity(*Global)};
    } else {
      Name Label = Name::ofKey(Key);
      pass(Label);
      Held = runtime::Holder{Label.key()};
    }
  }

  std::vector<const Procedure *> Named;

private:
  template <typename T> T number(T Own) {
    return static_cast<T>(
        Reads ? Flat.Numbers[NextNumber++]
              : Flat.Numbers.emplace_back(static_cast<int64_t>(Own)));
  }

  FlatLeg &Flat;
  const AddressBook &Book;
  const bool Reads;
  size_t NextNumber = 0;
  size_t NextText = 0;
  llvm::DenseMap<const Procedure *, size_t> Numbers;
};

} // namespace

AddressBook::AddressBook(const link::Linker &Link, const Digests &Hashes)
    : Hashes(Hashes) {
  for (const link::LinkedFile &File : Link.files()) {
    Shared.push_back(&File);
    llvm::append_range(Shared, File.Globals);
  }
  for (const auto &[Place, Part] : llvm::enumerate(Shared))
    Places[Part] = {nullptr, Place};
  for (const Procedure &Code : Link.procedures())
    for (const auto &[Place, Part] : llvm::enumerate(Hashes.partsOf(Code)))
      Places[Part] = {&Code, Place};
}

FlatLeg encode(Leg &Done, llvm::ArrayRef<const Procedure *> Others,
               const AddressBook &Book) {
  FlatLeg Flat;
  Codec Out(Flat, Book, /*Reads=*/false);
  Out.pass(Done);
  for (const Procedure *Code : Others)
    Out.enlist(Code);
  // The executor also looks into callees that it does not run.
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (size_t Next = 0; Next < Out.Named.size(); ++Next) {
    const Procedure &Code = *Out.Named[Next];
    Flat.Procedures.push_back(Book.Hashes.of(Code));
    for (const std::vector<Step> &Steps : Code.Blocks)
      for (const Step &At : Steps)
        Out.enlist(At.Callee);
  }
  return Flat;
}

std::optional<Leg> decode(FlatLeg Flat, const AddressBook &Book) {
  Codec In(Flat, Book, /*Reads=*/true);
  for (const uint64_t Digest : Flat.Procedures)
    if (In.enlist(Book.Hashes.find(Digest)) == 0)
      return std::nullopt;
  Leg Stored;
  In.pass(Stored);
  return Stored;
}

} // namespace accthreadlint::engine
