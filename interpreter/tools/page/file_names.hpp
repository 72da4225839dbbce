// The files that a listing asks for, as far as its text tells.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "dialect/source.hpp"

namespace typein {

/// A string constant, without what a machine adds to a name for the drive and the mode.
struct FileMention {
  std::string name;  ///< Empty for whatever comes next on a tape.
  bool is_opened;    ///< It stands in a statement such as LOAD or OPEN. Any other may be a mere word.

  /// Those that a machine may find it by on the host, the likeliest first.
  std::vector<std::string> host_names() const;
  bool matches(std::string_view host_name) const;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the zero that the comparison implies.
  friend auto operator<=>(const FileMention&, const FileMention&) = default;
};

/// In the order of the lines, and each only once.
std::vector<FileMention> file_mentions(std::span<const NumberedLine> lines);

}  // namespace typein
