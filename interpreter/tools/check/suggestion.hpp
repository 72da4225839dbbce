// Guesses what was meant by a name that nothing sets.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "dialect/analyser.hpp"

namespace typein::check {

/// A number, one of the variables that are `set`, or a keyword with which the line parses.
std::optional<std::string> suggestion(Analyser& analyser, std::string_view line, const Mention& mention,
                                      std::span<const std::string> set);

}  // namespace typein::check
