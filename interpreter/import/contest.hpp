// Weighs the dialects against each other for one listing. Each brings its own clues; nothing here names one.
#pragma once

#include <string>
#include <string_view>

#include "import/dialect_choice.hpp"

namespace typein {

/// The text as read by the dialect that its author meant. Throws NoDialectFits, or another FileError.
Reading read_in_best_dialect(const std::string& name, std::string_view text, const Environment& environment,
                             Prose prose);

}  // namespace typein
