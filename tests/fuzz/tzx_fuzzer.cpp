// An input is a .tzx, without its preamble.
#include "formats/tape_image.hpp"
#include "fuzz/harness.hpp"

namespace typein::fuzz {

void try_input(std::string_view input) {
  unless_refused([&] {
    const TapeImage tape("input", tzx::write({}).append(input));
    tape.bytes_for("output.tzx");
    if (const std::size_t programs = tape.programs().size(); programs > 0) tape.wound_to(programs - 1);
  });
}

}  // namespace typein::fuzz
