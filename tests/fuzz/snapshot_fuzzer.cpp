// An input is a snapshot. A short one is also tried as the start of a .sna, which has only one size.
#include "formats/snapshot_file.hpp"
#include "formats/snapshot_tape.hpp"
#include "fuzz/harness.hpp"

namespace typein::fuzz {

void try_input(std::string_view input) {
  constexpr std::size_t sna_size = 49179;
  foreign_snapshot(input);
  unless_refused([&] { tape_of_snapshot("input", read_snapshot("input.z80", input)); });
  std::string padded(input);
  padded.resize(sna_size);
  unless_refused([&] { read_snapshot("input.sna", padded); });
}

}  // namespace typein::fuzz
