// Keeps the files that typein writes, such as --printer's, from replacing a person's work.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "host/storage.hpp"

namespace typein {

/// What an existing file is, as far as that is a reason to spare it.
enum class Work : std::uint8_t {
  None,
  Listing,    ///< BASIC or assembler, as text.
  Saved,      ///< A tokenised program, a tape, or machine code.
  Container,  ///< An archive or a disk image.
  Transcript,
};

Work work_in(const std::string& path);

/// Throws OutputClash if an output is one of the inputs or standard input, and FileError if it is another
/// output too.
void refuse_clashes(std::span<const OutputName> outputs, std::vector<std::string> inputs);

}  // namespace typein
