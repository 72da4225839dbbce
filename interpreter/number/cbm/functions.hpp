// Commodore BASIC V2's power operator, maths functions and RND. As in arithmetic.hpp, each takes and gives
// numbers with their rounding bytes, and may throw Fault::Overflow.
#pragma once

#include <cstdint>

#include "number/cbm/number.hpp"

namespace typein::cbm {

/// Always EXP(exponent * LOG(base)), but any power of zero other than the zeroth is zero. Throws
/// Fault::InvalidArgument for a negative base unless the exponent is whole.
Single power(Single base, Single exponent);

/// Throws Fault::InvalidArgument below zero.
Single sqr(Single x);

/// Throws Fault::InvalidArgument unless x is above zero.
Single log(Single x);

Single exp(Single x);
Single sin(Single x);
Single cos(Single x);
/// Throws Fault::DivisionByZero where it finds the cosine to be zero.
Single tan(Single x);
Single atn(Single x);

/// RND's whole state is the last number, which the original keeps here and never resets.
inline constexpr std::uint16_t seed_address = 139;
inline constexpr Single first_seed = from_bits(0x80'4FC7'5258);

/// RND(x): the number after `seed` if x is positive; a negative x starts a sequence. Zero makes a number of
/// the clock chip's registers: `timer` is the word at 56324 and `time_of_day` the one at 56328.
Single random(Single seed, Single x, std::uint16_t timer = 0, std::uint16_t time_of_day = 0);

}  // namespace typein::cbm
