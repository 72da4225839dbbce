// The rows of a text file, for all that read one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/text.hpp"

namespace typein {

inline constexpr std::size_t longest_source_line = std::size_t{256} << 10;

/// Whether a row has nothing but blanks, form feeds and a teletype's padding.
inline bool is_blank_row(std::string_view row) {
  return trim_front(row, std::string_view(" \t\r\f\0", 5)).empty();
}

/// Throws FileError if the line is far longer than any listing's. Whatever joins rows must ask again.
inline void check_length(std::string_view name, std::size_t row, std::size_t length) {
  if (length > longest_source_line)
    throw FileError(std::string(name) + ':' + std::to_string(row) + ": this line is longer than 256 KiB");
}

}  // namespace typein
