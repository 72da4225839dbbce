// Guesses what was meant by a name that nothing sets.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "tools/check/surveyor.hpp"

namespace typein::check {

/// Of variables, by their identities.
using Spellings = std::map<std::string, std::string>;

/// A number, one of the variables that are `set`, or a keyword with which the line parses.
std::optional<std::string> suggestion(Surveyor& surveyor, std::string_view line, const Mention& mention,
                                      const Spellings& set);

}  // namespace typein::check
