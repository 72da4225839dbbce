// Listings as petcat and CBM prg Studio write them, in which small letters are the unshifted ones.
#pragma once

#include "dialect/interpreter.hpp"

namespace typein::microsoft {

/// Swaps the letters' case in such a listing, if it is to draw on a terminal. In a pipe they stay, since text
/// goes out and keys come in by the same convention as the strings.
void swap_petcat_case(Draft& draft, Interpreter& basic);

}  // namespace typein::microsoft
