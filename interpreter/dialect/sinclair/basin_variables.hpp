// The variables that BASin saves with a program, as rows such as `Var hi: Num = 500`.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace typein::sinclair {

bool is_basin_variable(std::string_view row);
/// The variable's record, as the Spectrum holds it. Nothing if the row is malformed.
std::optional<std::string> basin_variable(std::string_view row);

}  // namespace typein::sinclair
