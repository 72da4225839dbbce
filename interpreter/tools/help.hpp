#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "dialect/dialect.hpp"

namespace typein {

/// The keyword may be in either case, and lack its blank, `$`, `#` or bracket.
std::optional<Help> find_help(const Dialect& dialect, std::string_view keyword);
/// Its syntax, its meaning and any example, a line each.
std::string help_text(const Help& entry);

}  // namespace typein
