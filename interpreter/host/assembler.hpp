// The host's Z80 assembler. Each front end defines it.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/memory.hpp"

namespace typein {

struct Assembly {
  /// The bytes that the source made, by address, with nothing in the gaps.
  std::vector<std::pair<Address, std::string>> runs;
  std::map<Address, std::string> labels;
  std::string warnings;  ///< With the names of the file and the assembler. Empty for none.
};

/// Throws FileError, with the assembler's own words.
Assembly assemble(const std::string& source_file);

}  // namespace typein
