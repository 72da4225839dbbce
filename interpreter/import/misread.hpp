// Numbers with a letter in them, such as 1OO, in lines that parse all the same.
#pragma once

#include <string_view>

#include "import/repair.hpp"

namespace typein::check {

/// Looks after the line number, and not in strings or remarks.
Repair mend_misread_numbers(std::string_view line);

/// For a line that with_number_mended() changes.
Repair::Error misread_line_number(std::string_view line);

}  // namespace typein::check
