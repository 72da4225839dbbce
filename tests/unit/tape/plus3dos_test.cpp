#include "formats/plus3dos.hpp"

#include <doctest/doctest.h>

#include <numeric>

#include "unit/tape/spoiling.hpp"

namespace typein::spectrum {
namespace {

std::string as_plus3dos(const Plus3File& file) {
  std::string bytes = "PLUS3DOS\x1A" + low_first(1, 2) + low_first(128 + file.data.size(), 4) +
                      file.header.bytes().erase(1, TapeHeader::name_length);
  bytes.resize(127);
  return bytes + std::accumulate(bytes.begin(), bytes.end(), '\0') + file.data;
}

TEST_CASE("A +3DOS file reads back, padded or not, but not when it is cut") {
  std::mt19937 random(3);
  const auto word = [&](unsigned limit) { return static_cast<std::uint16_t>(random() % limit); };
  for (int round = 0; round < 40; ++round) {
    const TapeHeader header{static_cast<TapeHeader::Type>(word(4)), "", word(2000), word(0x10000),
                            word(2000)};
    const Plus3File file{header, random_contents(random, header.length)};
    const std::string bytes = as_plus3dos(file);
    CHECK(read_plus3dos("f", bytes) == file);
    CHECK(read_plus3dos("f", bytes + "\x1A\x1A") == file);
    CHECK_THROWS_AS(read_plus3dos("f", bytes.substr(0, random() % bytes.size())), FileError);
    read_spoiled(random, bytes, [](std::string_view spoiled) { read_plus3dos("f", spoiled); });
  }
}

}  // namespace
}  // namespace typein::spectrum
