#include "checker/ir/Serialiser.h"

#include "checker/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/xxhash.h"

#include <nlohmann/json.hpp>

namespace accthreadlint {
namespace {

using nlohmann::json;

/// Paths need not be UTF-8, but JSON must be: other bytes go as hexadecimal.
std::string encode(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) && !Text.starts_with("\x01")
             ? Text.str()
             : "\x01" + llvm::toHex(Text);
}

Name decode(llvm::StringRef Text) {
  std::string Bytes;
  if (Text.consume_front("\x01") && llvm::tryGetFromHex(Text, Bytes))
    return Name(Bytes);
  return Name(Text);
}

uint64_t checksum(const std::vector<Name> &Strings,
                  const std::vector<char> &Data) {
  uint64_t Sum = llvm::xxh3_64bits(llvm::StringRef(Data.data(), Data.size()));
  for (const Name Text : Strings)
    Sum = (Sum * 31) + llvm::xxh3_64bits(Text.ref());
  return Sum >> 1;
}

/// Takes the document's events directly, without building a tree of it.
struct Parser : nlohmann::json_sax<json> {
  std::vector<Name> Strings;
  std::string Data;
  std::string Key;
  std::string Kind;
  int64_t Version = 0;
  int64_t Checksum = 0;

  bool key(string_t &Text) override {
    Key = Text;
    return true;
  }
  bool string(string_t &Text) override {
    if (Key == "strings")
      Strings.push_back(decode(Text));
    else if (Key == "format")
      Kind = Text;
    else if (Key == "data")
      Data = std::move(Text);
    return true;
  }
  bool number_integer(number_integer_t Value) override {
    if (Key == "version")
      Version = Value;
    else if (Key == "checksum")
      Checksum = Value;
    return true;
  }
  bool number_unsigned(number_unsigned_t Value) override {
    return number_integer(static_cast<number_integer_t>(Value));
  }
  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_float(number_float_t, const string_t &) override { return true; }
  bool binary(binary_t &) override { return true; }
  bool start_object(size_t) override { return true; }
  bool end_object() override { return true; }
  bool start_array(size_t) override { return true; }
  bool end_array() override { return true; }
  bool parse_error(size_t, const std::string &,
                   const json::exception &) override {
    return false;
  }
};

} // namespace

void RecordWriter::putLongNumber(int64_t Value) {
  uint8_t Bytes[sizeof(Value) + 2];
  for (const uint8_t Byte :
       llvm::ArrayRef(Bytes, llvm::encodeSLEB128(Value, Bytes)))
    Data.push_back(static_cast<char>(Byte));
}

std::string RecordWriter::json(llvm::StringRef Format, int64_t Version) const {
  std::vector<std::string> Encoded;
  Encoded.reserve(Strings.size());
  for (const Name Text : Strings)
    Encoded.push_back(encode(Text.ref()));
  return nlohmann::ordered_json{{"format", Format.str()},
                                {"version", Version},
                                {"checksum", checksum(Strings, Data)},
                                {"strings", Encoded},
                                {"data", llvm::encodeBase64(Data)}}
             .dump() +
         "\n";
}

std::string RecordWriter::bytes() const {
  RecordWriter Head;
  Head.put(Strings.size());
  for (const Name Text : Strings) {
    Head.put(Text.ref().size());
    llvm::append_range(Head.Data, Text.ref());
  }
  return std::string(Head.Data.data(), Head.Data.size())
      .append(Data.data(), Data.size());
}

RecordReader RecordReader::ofBytes(llvm::StringRef Bytes) {
  RecordReader In;
  In.Data.assign(Bytes.begin(), Bytes.end());
  In.Damaged = false;
  for (int64_t Count = In.next(); Count > 0 && !In.Damaged; --Count) {
    const auto Size = static_cast<size_t>(In.next());
    const llvm::StringRef Text = Bytes.substr(In.At, Size);
    In.Damaged |= Text.size() != Size;
    In.At += Text.size();
    In.Strings.emplace_back(Text);
  }
  return In;
}

RecordReader::RecordReader(llvm::StringRef Json) {
  Parser In;
  if (!json::sax_parse(Json.begin(), Json.end(), &In))
    return;
  Format = std::move(In.Kind);
  Version = In.Version;
  Damaged = llvm::errorToBool(llvm::decodeBase64(In.Data, Data)) ||
            !std::cmp_equal(In.Checksum, checksum(In.Strings, Data));
  Strings = std::move(In.Strings);
}

int64_t RecordReader::nextLong() {
  const auto *Start = reinterpret_cast<const uint8_t *>(Data.data());
  const char *Fault = nullptr;
  unsigned Length = 0;
  const int64_t Value =
      llvm::decodeSLEB128(Start + At, &Length, Start + Data.size(), &Fault);
  At += Length;
  Damaged |= Fault != nullptr;
  return Damaged ? 0 : Value;
}

} // namespace accthreadlint
