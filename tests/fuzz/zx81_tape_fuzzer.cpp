// An input is a ZX81's .p, .p81 or .tzx file.
#include "formats/p_file.hpp"
#include "fuzz/harness.hpp"

namespace typein::fuzz {

void try_input(std::string_view input) {
  unless_refused([&] { is_p_file_padding(input.substr(image_in_p_file("input.p", input).size())); });
  unless_refused([&] {
    if (const std::optional<Container> tape = read_zx81_tape("input.p81", input))
      read_zx81_tape("output.tzx", write_zx81_tape(".TZX", tape->members));
  });
}

}  // namespace typein::fuzz
