// Commodore BASIC V2's arithmetic, complete and in plain integer steps. quick.hpp has short cuts.
//
// Every function takes and gives numbers with their rounding bytes, and rounds where the original does: a
// left operand always, a right operand seldom. So the operands of + and * cannot be exchanged. Results too
// large throw Fault::Overflow; those too small become zero.
#pragma once

#include <cstdint>

#include "number/cbm/number.hpp"

namespace typein::cbm {

/// To 32 bits, halves away from zero. The caller needs it for an assignment (to an integer variable too,
/// before to_integer), for FOR's step, for the argument of FN, and for the left operand of AND and OR.
Single round(Single x);

/// FOR's limit, which is rounded with a slip: a positive one that rounds up to a power of two turns into
/// minus half of that.
Single round_limit(Single x);

/// NEXT is round(add(variable, step)).
Single add(Single a, Single b);
Single subtract(Single a, Single b);
Single multiply(Single a, Single b);
/// Throws Fault::DivisionByZero.
Single divide(Single a, Single b);

/// -1, 0 or 1 as the relational operators find `a` less than, equal to or greater than `b`.
int compare(Single a, Single b);

/// INT.
Single floor(Single x);

/// Rounds down, for subscripts, AND, OR, NOT and bytes. Throws Fault::InvalidArgument outside -32768..32767.
std::int16_t to_integer(Single x);

/// Rounds down, for PEEK, POKE, WAIT and SYS. Throws Fault::InvalidArgument outside 0..65535.
std::uint16_t to_address(Single x);

}  // namespace typein::cbm
