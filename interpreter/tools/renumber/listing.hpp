// Renumbers a listing in its own text, so that nothing changes but the numbers. Both throw CannotRenumber
// and FileError.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/loader.hpp"
#include "tools/renumber/plan.hpp"

namespace typein {

/// The edits to a text in UTF-8, in order.
std::vector<TextEdit> renumber_text(const std::string& name, std::string_view text, const Dialect& dialect,
                                    Numbering numbering);

/// A text file in its own encoding, or else the listing of the program.
std::string renumber_file(const Setup& request, Numbering numbering, Console& console);

}  // namespace typein
