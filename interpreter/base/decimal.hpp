// Decimal numbers as the host's doubles. Emscripten's std::from_chars reads only integers.
#pragma once

#include <optional>
#include <string_view>

namespace typein {

/// The number that a text starts with.
std::optional<double> leading_decimal(std::string_view text);
/// Nothing unless that is all of the text.
std::optional<double> decimal_in(std::string_view text);

}  // namespace typein
