// What happens to a machine's text on its way to a terminal.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "session/control_filter.hpp"

namespace typein {

/// For a line to be edited. Readline shows other controls as ^X, but sends these as they are.
std::string without_c1_controls(std::string_view text);

/// Keeps `line` as what the cursor stands after when the filtered `text` has been shown.
void follow_open_line(std::string& line, std::string_view text);

/// One line of a listing, with colours for its number, keywords, strings and remark.
std::string colour_listed_line(std::string_view line, std::span<const std::string> keywords);

}  // namespace typein
