// A listing as it was printed or posted, to the lines that someone would have typed from it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/dialect.hpp"

namespace typein {

struct Listing {
  /// In the order of the file. One without a number is left for the dialect to refuse.
  std::vector<SourceLine> lines = {};
  /// Rows of an article that look like lines and do not parse, but that the program seems not to need.
  std::vector<SourceLine> left_out = {};
  ProgramHeader header = {};
  Changes changes = {};
  bool has_text = false;
  std::string_view other_kind = {};  ///< What the text is, if it has no lines and that can be told.

  /// Nothing if it has lines, or if its file is empty.
  std::optional<std::string> why_no_program() const;
};

enum class Prose : std::uint8_t {
  Detect,  ///< The text is an article if there are sentences among its lines.
  Expect,
  Overlay,  ///< As Detect, and a number on a row of its own always deletes that line.
};

/// `text` is UTF-8, and `basic` is a machine of that dialect. Rows without a number are joined to the line
/// above if the whole then parses. From an article, the lines that parse are taken, and those that seem
/// mistyped.
Listing read_listing(const std::string& name, std::string_view text, const Dialect& dialect,
                     Interpreter& basic, Prose prose = Prose::Detect);

/// The last version of each line, in the order of their numbers.
std::vector<SourceLine> latest_lines(std::span<const SourceLine> lines);

}  // namespace typein
