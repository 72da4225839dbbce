// An input is a .p00 file, or the bare PRG that one holds.
#include "formats/p00_file.hpp"
#include "fuzz/harness.hpp"

namespace typein::fuzz {

void try_input(std::string_view input) {
  unless_refused([&] { read_p00("input.p00", input); });
  prg::is_linked(input);
  prg::is_cut(input);
}

}  // namespace typein::fuzz
