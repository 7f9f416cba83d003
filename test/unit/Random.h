// Seeded choices that are the same with every standard library.
#pragma once

#include <initializer_list>
#include <iterator>
#include <random>
#include <string>

namespace accthreadlint::test {

class Random {
public:
  explicit Random(unsigned Seed) : Engine(Seed) {}

  size_t below(size_t Limit) { return Engine() % Limit; }

  template <typename Range = std::initializer_list<const char *>>
  auto among(const Range &Choices) {
    return *std::next(std::begin(Choices), below(std::size(Choices)));
  }

  std::string bytes(size_t Most) {
    std::string Text(below(Most + 1), 0);
    for (char &Byte : Text)
      Byte = static_cast<char>(below(256));
    return Text;
  }

private:
  std::mt19937 Engine;
};

} // namespace accthreadlint::test
