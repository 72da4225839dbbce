#pragma once

#include "dialect/clue.hpp"
#include "dialect/microsoft/clues/words.hpp"

namespace typein::microsoft::clues {

/// Each PEEK, POKE and WAIT whose address is one of a machine's landmarks.
void weigh_addresses(const Words& words, std::span<const Landmark> landmarks, Clues& clues);

}  // namespace typein::microsoft::clues
