#include "formats/zlib_stream.hpp"

#include <doctest/doctest.h>
#include <zlib.h>

#include <random>
#include <vector>

namespace typein {
namespace {

std::string deflated(const std::string& bytes, int level) {
  std::vector<Bytef> packed(compressBound(bytes.size()));
  uLongf size = packed.size();
  compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), level);
  return {packed.data(), packed.data() + size};
}

TEST_CASE("a zlib stream's checksum must be just where the stream ends") {
  std::mt19937 random(1950);
  for (int trial = 0; trial < 300; ++trial) {
    std::string bytes(random() % 700, ' ');
    for (char& byte : bytes) byte = static_cast<char>(random() % (1 + trial % 40));
    const std::string stream = deflated(bytes, trial % 10);
    CHECK(read_zlib_stream(stream, bytes.size()) == bytes);
    CHECK(read_zlib_stream(stream + "and what follows it", bytes.size()) == bytes);
    CHECK_FALSE(read_zlib_stream(std::string(stream).insert(stream.size() - 4, "?"), bytes.size()));
  }
}

TEST_CASE("a zlib stream's header is checked") {
  const std::string body = deflated("10 PRINT", 6).substr(2);
  CHECK(read_zlib_stream("\x78\x9C" + body, 8) == "10 PRINT");
  CHECK_FALSE(read_zlib_stream("\x78\x9D" + body, 8));  // Its check bits.
  CHECK_FALSE(read_zlib_stream("\x78\xBB" + body, 8));  // A preset dictionary.
  CHECK_FALSE(read_zlib_stream("\x88\x1C" + body, 8));  // A window of 64K.
}

}  // namespace
}  // namespace typein
