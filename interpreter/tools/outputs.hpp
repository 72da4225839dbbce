// Keeps the files that typein writes, such as --printer's, from replacing a person's work.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "machine/file_guard.hpp"

namespace typein {

/// What an existing file is, as far as that is a reason to spare it.
enum class Work : std::uint8_t {
  None,
  Listing,  ///< BASIC or assembler, as text.
  Saved,    ///< A tokenised program, a tape, or machine code.
  Transcript,
};

Work work_in(const std::string& path);

/// Throws OutputClash if an output is one of the inputs or standard input, and FileError if it is another
/// output too.
void refuse_clashes(std::span<const OutputName> outputs, std::vector<std::string> inputs);

/// Throws FileError for an output that would replace a program or a transcript, unless the same option wrote
/// that file. Only --record replaces any transcript.
void refuse_to_replace_work(std::span<const OutputName> outputs, const std::filesystem::path& state_folder);
/// Notes those that have been written and could pass for such work, as an LLIST on paper does.
void remember_outputs(std::span<const OutputName> outputs, const std::filesystem::path& state_folder);

}  // namespace typein
