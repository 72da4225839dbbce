// How each profile weighs a listing.
#pragma once

#include <span>
#include <string_view>

#include "dialect/clue.hpp"

namespace typein::microsoft::clues {

Clues for_mbasic(std::string_view text, std::span<const SourceLine> lines);
Clues for_commodore(std::string_view text, std::span<const SourceLine> lines);
Clues for_level_2(std::string_view text, std::span<const SourceLine> lines);

}  // namespace typein::microsoft::clues
