// How BASin and bas2tap write the characters that ASCII lacks. zmakebas's way is the tokeniser's own.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "dialect/source.hpp"

namespace typein::sinclair {

/// Rewrites them in the tokeniser's notation.
void replace_escapes(Draft& draft);
/// The characters of a string that BASin wrote.
std::string basin_codes(std::string_view text);
/// Whether a line has an escape of theirs that could hardly be anything else.
bool has_telling_escape(std::string_view text);

}  // namespace typein::sinclair
