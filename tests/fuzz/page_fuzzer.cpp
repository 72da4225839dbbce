// An input is a web page, whose text is only taken out.
#include "fuzz/harness.hpp"
#include "import/input_file.hpp"

void typein::fuzz::try_input(std::string_view input) {
  unless_refused([&] { unpack({"input.html", std::string(input), ""}); });
}
