// Which of Microsoft's BASICs saved a file.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/memory.hpp"
#include "dialect/microsoft/tokens.hpp"

namespace typein::microsoft {

/// The lines of a saved program, after the file's header. Each starts with the address of the next.
struct SavedLines {
  /// `lexicon` tells only whether a zero may be part of a constant.
  SavedLines(std::string_view bytes, const Lexicon& lexicon);

  std::vector<std::string> lines;  ///< Their tokens.
  Address start = 0;               ///< Where the links say that the program lay.
  bool is_linked = false;          ///< The second link agrees with the first, or there is only one line.
};

/// How many statements assign with that byte for `=`, which differs between the BASICs.
int count_assignments(const SavedLines& program, std::uint8_t equal);

/// What a file is, if it was saved by one of the family that has no profile.
std::optional<std::string> foreign_format(std::string_view bytes);

}  // namespace typein::microsoft
