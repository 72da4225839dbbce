// An input is a file with a +3DOS header, whose checksum is mended.
#include <numeric>

#include "formats/plus3dos.hpp"
#include "fuzz/harness.hpp"

namespace typein::fuzz {

void try_input(std::string_view input) {
  constexpr std::size_t checksum = 127;
  std::string bytes(input);
  if (bytes.size() > checksum)
    bytes[checksum] = std::accumulate(bytes.begin(), bytes.begin() + checksum, '\0');
  unless_refused([&] { read_plus3dos("input", bytes); });
}

}  // namespace typein::fuzz
