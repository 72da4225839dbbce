// A Commodore takes the start of a keyword for all of it if the last letter is shifted: pO is POKE.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/source.hpp"

namespace typein::microsoft {

struct Abbreviations {
  std::vector<SourceLine> rows;       ///< With their keywords in full.
  std::optional<SourceLine> witness;  ///< A row that does not parse otherwise.
  bool shifts_capitals;               ///< As in pO, and not as in Po.
};

/// Nothing if the listing has none, or if it only mixes its cases as in `Print` or `maxLen`.
std::optional<Abbreviations> expand_abbreviations(std::span<const SourceLine> rows);

bool parses_on_commodore(std::string_view line);

}  // namespace typein::microsoft
