// Guesses what was meant by a line with syntax errors: tries the usual slips, and keeps one that parses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dialect/analyser.hpp"

namespace typein::check {

struct Repair {
  struct Error {
    std::size_t column;  ///< In the line as it was given.
    std::string message;
    bool is_misspelling = false;  ///< Of a keyword or a number.
  };

  std::vector<Error> errors;
  std::string text;  ///< With the fixes that were found.
  bool parses = false;
};

Repair repair(Analyser& analyser, std::string_view line);

/// Whether one character added, dropped, changed or swapped with the next makes one text the other.
bool is_one_slip_apart(std::string_view first, std::string_view second);

}  // namespace typein::check
