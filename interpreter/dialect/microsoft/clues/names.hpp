// Names that a profile would take for something other than what the author meant.
#pragma once

#include <span>
#include <string_view>

#include "dialect/clue.hpp"
#include "dialect/microsoft/clues/words.hpp"

namespace typein::microsoft::clues {

/// Names that nothing sets, and that are keywords elsewhere. Those in `own` are the machine's, and are signs.
void weigh_unset_names(const Words& words, Clues& clues, std::span<const std::string_view> own = {});

/// For a profile whose keywords need blanks: unset names that mean something else where they do not. AORB is
/// three words, HI may be short for HIGH, and A$(2) may be a part of A$.
void weigh_whole_names(const Words& words, Clues& clues);

/// For a profile that finds keywords anywhere and counts two letters: names that it merges, splits or joins.
/// `whole` is the same listing as MBASIC divides it.
void weigh_short_names(const Words& words, const Words& whole, Clues& clues);

}  // namespace typein::microsoft::clues
