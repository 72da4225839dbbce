// An input is a TRS-80's cassette, or one of the files that go with its disks.
#include <cstdint>
#include <cstdlib>

#include "base/error.hpp"
#include "formats/cassette.hpp"
#include "formats/trs80_disk.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace typein;
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  trs80_disk_format("f", bytes);
  std::optional<Cassette> cassette;
  try {
    cassette = read_cassette("f.cas", bytes);
  } catch (const FileError&) {
    return 0;
  }
  if (!cassette || cassette->programs.empty()) return 0;
  const std::optional<Cassette> copy = read_cassette("f.cas", write_cassette(cassette->programs));
  if (!copy || copy->programs != cassette->programs) std::abort();
  return 0;
}
