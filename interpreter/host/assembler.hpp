// The host's Z80 assembler. Each front end defines it.
#pragma once

#include <map>
#include <string>

#include "base/memory.hpp"

namespace typein {

struct Assembly {
  std::string intel_hex;
  std::map<Address, std::string> labels;
  std::string warnings;  ///< With the names of the file and the assembler. Empty for none.
};

/// Throws FileError, with the assembler's own words.
Assembly assemble(const std::string& source_file);

}  // namespace typein
