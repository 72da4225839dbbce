// The conventions of the tools that write a Commodore's programs as text: VICE's petcat, CBM prg Studio,
// tok64 and bastext. In all of them the small letters are the unshifted ones, which is the reverse of
// typein's rule.
#pragma once

#include <span>
#include <string_view>

#include "dialect/clue.hpp"
#include "dialect/interpreter.hpp"

namespace typein::microsoft {

/// For Dialect::tidy.
void tidy_commodore_listing(Draft& draft, Interpreter& basic);
/// Adds what only those tools' texts have.
void weigh_commodore_tools(std::string_view text, Clues& clues);
/// If lines in typein's convention would be taken for those tools', spells their shifted letters as escapes.
void keep_shifted_letters(std::span<SourceLine> lines);

}  // namespace typein::microsoft
