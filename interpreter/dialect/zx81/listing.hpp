// The program as text that loads back to the same bytes, even if POKEs or an assembler have shaped it.
#pragma once

#include <vector>

#include "dialect/zx81/runtime.hpp"

namespace typein::zx81 {

/// Whether it is all lines, in order, that could each be typed in under its number.
bool is_plain_program(const Runtime& basic);
/// Any other has marks on the lines that need them, and may end with a row of bytes.
std::vector<NumberedLine> exact_listing(const Runtime& basic);

}  // namespace typein::zx81
