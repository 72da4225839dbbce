#pragma once

#include <string>
#include <string_view>

#include "import/assembler_listing.hpp"
#include "import/text.hpp"

namespace typein::test {

/// Throws FileError.
inline Code code_in_listing(std::string_view name, std::string_view text) {
  return read_assembler_listing(name, split_rows(std::string(name), text));
}

}  // namespace typein::test
