// Guesses what was meant by a name that nothing sets.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tools/check/surveyor.hpp"

namespace typein::check {

/// A number, one of the variables that are `set`, or a keyword with which the line parses.
std::optional<std::string> suggestion(Surveyor& surveyor, std::string_view line, const Mention& mention,
                                      std::span<const std::string> set);

}  // namespace typein::check
