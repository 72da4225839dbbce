// Level II BASIC's power operator, maths functions and RND. All work in single precision, whatever the
// operand's type: narrow a double first. Only ATN is the same as MBASIC's.
#pragma once

#include <cstdint>

#include "number/trs80/arithmetic.hpp"

namespace typein::trs80 {

/// Always EXP(exponent * LOG(base)). Throws Fault::InvalidArgument for a negative base unless the exponent is
/// whole.
Single power(Single base, Single exponent, Alarm& alarm);

/// Throws Fault::InvalidArgument below zero.
Single sqr(Single x);

/// Throws Fault::InvalidArgument unless x is above zero.
Single log(Single x);

Single exp(Single x, Alarm& alarm);
Single sin(Single x);
Single cos(Single x);
Single tan(Single x, Alarm& alarm);

/// Where the original keeps RND's seed: three bytes, the low one first.
inline constexpr std::uint16_t seed_address = 16554;

/// The step that each RND begins with.
constexpr std::uint32_t next_seed(std::uint32_t seed) { return (seed * 4'253'261 + 372'837) & 0xFF'FFFF; }

/// RND(limit) from the seed after its step: a fraction if the limit is 0, or else a whole number from 1 up.
/// For a negative limit the caller throws Fault::InvalidArgument, and leaves the seed alone.
Single random(std::uint32_t seed, std::int16_t limit);

}  // namespace typein::trs80
