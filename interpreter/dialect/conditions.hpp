// What the dialects share in compiling the condition of a breakpoint.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/parser.hpp"

namespace typein::debugger {

/// Why a condition may not use a keyword, which is in the definition of `function` unless that is empty.
inline std::string has_effects(std::string_view keyword, std::string_view function) {
  return fmt::format("{}{}{} could change the run", keyword, function.empty() ? "" : " in ", function);
}

/// Gives another meaning to the call of the function whose token is at `keyword`.
inline void redefine(std::vector<syntax::Node>& nodes, syntax::Cursor keyword, syntax::Meaning meaning) {
  // The nodes of its argument come first, and may stand for the keyword too.
  const auto call = std::ranges::find(nodes.rbegin(), nodes.rend(), keyword, &syntax::Node::begin);
  if (call != nodes.rend()) call->meaning = meaning;
}

}  // namespace typein::debugger
