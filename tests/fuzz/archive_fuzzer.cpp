// An input is an archive, or any other file, which is only unpacked.
#include "fuzz/harness.hpp"
#include "import/input_file.hpp"

void typein::fuzz::try_input(std::string_view input) {
  unless_refused([&] { unpack({"input", std::string(input), ""}); });
}
