// Stores any record that lists its fields as a table of strings and one run of
// numbers in LEB128, which is many times quicker to read than nested objects.
#pragma once

#include "checker/ir/Location.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/VersionTuple.h"

#include <optional>
#include <variant>
#include <vector>

namespace accthreadlint {

template <typename T>
concept Numeric = std::is_integral_v<T> || std::is_enum_v<T>;

/// Most numbers are below this and not negative, and so are their own byte.
constexpr int SmallestLongNumber = 0x40;

class RecordWriter {
public:
  template <Numeric T> void put(T Value) {
    putNumber(static_cast<int64_t>(Value));
  }
  void put(Name Text) {
    const auto [Entry, IsNew] = Index.try_emplace(Text.key(), Strings.size());
    if (IsNew)
      Strings.push_back(Text);
    putNumber(Entry->second);
  }
  void put(const std::string &Text) { put(Name(Text)); }
  void put(const llvm::VersionTuple &Version) { put(Version.getAsString()); }
  /// Most code is not written by a macro.
  void put(const Location &Loc) {
    put(Loc.At);
    put(Loc.Macro);
    if (!Loc.Macro.empty())
      put(Loc.Spelled);
  }
  template <typename T> void put(const std::optional<T> &Item) {
    put(Item.has_value());
    if (Item)
      put(*Item);
  }
  template <typename T> void put(const std::vector<T> &Items) {
    put(Items.size());
    for (const T &Item : Items)
      put(Item);
  }
  template <typename... T> void put(const std::variant<T...> &Choice) {
    put(Choice.index());
    std::visit([&](const auto &Item) { put(Item); }, Choice);
  }
  template <HasFields T> void put(const T &Record) {
    Record.fields(
        [&](const char *, const auto &...Field) { (put(Field), ...); });
  }

  std::string json(llvm::StringRef Format, int64_t Version) const;
  /// Quicker to write and read, for this build alone and a way that is known to
  /// keep it whole.
  std::string bytes() const;

private:
  void putNumber(int64_t Value) {
    if (Value >= 0 && Value < SmallestLongNumber)
      Data.push_back(static_cast<char>(Value));
    else
      putLongNumber(Value);
  }
  void putLongNumber(int64_t Value);

  std::vector<Name> Strings;
  std::vector<char> Data;
  llvm::DenseMap<uintptr_t, int64_t> Index;
};

class RecordReader {
public:
  explicit RecordReader(llvm::StringRef Json);
  /// Takes what RecordWriter::bytes gave.
  static RecordReader ofBytes(llvm::StringRef Bytes);

  /// False if the text is damaged, or holds something else.
  template <typename T> bool read(T &Record) {
    if (!Damaged)
      get(Record);
    return !Damaged && At == Data.size();
  }

  /// Empty if the text is not one of ours.
  std::string Format;
  int64_t Version = 0;

private:
  RecordReader() = default;

  int64_t next() {
    return At < Data.size() &&
                   static_cast<uint8_t>(Data[At]) < SmallestLongNumber
               ? Data[At++]
               : nextLong();
  }
  int64_t nextLong();
  template <Numeric T> void get(T &Value) { Value = static_cast<T>(next()); }
  void get(Name &Text) {
    const auto Index = static_cast<size_t>(next());
    Damaged |= Index >= Strings.size();
    Text = Damaged ? Name() : Strings[Index];
  }
  void get(std::string &Text) {
    Name Pooled;
    get(Pooled);
    Text = Pooled.str();
  }
  void get(llvm::VersionTuple &Numbers) {
    std::string Text;
    get(Text);
    Numbers.tryParse(Text);
  }
  void get(Location &Loc) {
    get(Loc.At);
    get(Loc.Macro);
    if (!Loc.Macro.empty())
      get(Loc.Spelled);
  }
  template <typename T> void get(std::optional<T> &Item) {
    if (next() != 0)
      get(Item.emplace());
  }
  template <typename T> void get(std::vector<T> &Items) {
    const auto Count = static_cast<size_t>(next());
    Damaged |= Count > Data.size() - At;
    Items.resize(Damaged ? 0 : Count);
    for (T &Item : Items)
      get(Item);
  }
  template <typename... T> void get(std::variant<T...> &Choice) {
    using Read = void (*)(RecordReader &, std::variant<T...> &);
    static constexpr Read Alternatives[] = {
        [](RecordReader &In, std::variant<T...> &Into) {
          In.get(Into.template emplace<T>());
        }...};
    const auto Index = static_cast<size_t>(next());
    Damaged |= Index >= sizeof...(T);
    if (!Damaged)
      Alternatives[Index](*this, Choice);
  }
  template <HasFields T> void get(T &Record) {
    Record.fields([&](const char *, auto &...Field) { (get(Field), ...); });
  }

  std::vector<Name> Strings;
  std::vector<char> Data;
  size_t At = 0;
  bool Damaged = true;
};

} // namespace accthreadlint
