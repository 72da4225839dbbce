// The Spectrum's lines as UTF-8 text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dialect/zx/typed_line.hpp"

namespace typein::sinclair {

using namespace zx;

/// Keywords are in capitals, unless the line's first word is not: then they may be in any case.
TypedLine tokenise_line(std::string_view text, bool any_case = false);
/// For an answer to INPUT. Keywords are in capitals.
std::string tokenise(std::string_view text);
/// See Profile::spell.
std::string spell_with(const TypedLine& line, const std::vector<bool>& escaped,
                       std::vector<std::size_t>& columns);

/// A line that does not parse, with a `?` wherever a run, a READ or a FOR that is skipped could come to it.
std::string as_nonsense(std::string_view codes);

}  // namespace typein::sinclair
