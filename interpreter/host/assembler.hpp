// The host's Z80 assembler. Each front end defines it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/memory.hpp"

namespace typein {

struct Assembly {
  /// The bytes that the source made, by address, with nothing in the gaps.
  std::vector<std::pair<Address, std::string>> runs;
  std::map<Address, std::string> labels;
  std::string warnings;  ///< With the names of the file and the assembler. Empty for none.
};

struct NoAssembler : FileError {
  using FileError::FileError;
};

/// Where the files that a source includes are looked for.
enum class Includes : std::uint8_t { HereOrBesideSource, BesideSource };

/// Throws NoAssembler, or a FileError with the assembler's own words.
Assembly assemble(const std::string& source_file, Includes includes = Includes::HereOrBesideSource);

}  // namespace typein
