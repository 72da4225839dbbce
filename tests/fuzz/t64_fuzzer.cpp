// An input is a .t64 file.
#include "formats/t64_file.hpp"
#include "fuzz/harness.hpp"

namespace typein::fuzz {

void try_input(std::string_view input) {
  unless_refused([&] { read_t64("input.t64", input); });
}

}  // namespace typein::fuzz
