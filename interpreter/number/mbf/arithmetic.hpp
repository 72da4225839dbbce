// MBASIC 5.21's arithmetic, complete and in plain integer steps. quick.hpp has short cuts for singles.
// Results too small for the format become zero without a word.
#pragma once

#include <cstdint>

#include "number/mbf/number.hpp"

namespace typein::mbf {

Single add(Single a, Single b, Alarm& alarm);
Single subtract(Single a, Single b, Alarm& alarm);
Single multiply(Single a, Single b, Alarm& alarm);
Single divide(Single a, Single b, Alarm& alarm);

Double add(Double a, Double b, Alarm& alarm);
Double subtract(Double a, Double b, Alarm& alarm);
Double multiply(Double a, Double b, Alarm& alarm);
Double divide(Double a, Double b, Alarm& alarm);

/// CSNG. Only the largest doubles overflow, by rounding up.
Single narrow(Double x, Alarm& alarm);

/// INT: rounds down.
Single floor(Single x);
Double floor(Double x);

/// FIX: rounds towards zero.
Single fix(Single x);
Double fix(Double x);

/// CINT and every implied conversion: halves go away from zero. Throws Fault::Overflow outside
/// -32768..32767. A double is rounded to a single on the way, which is all that can raise the alarm.
std::int16_t to_integer(Single x);
std::int16_t to_integer(Double x, Alarm& alarm);

/// The conversion of PEEK, POKE, HEX$ and their kin: -32768..65535, as 16 bits. Throws Fault::Overflow.
std::uint16_t to_address(Single x);

}  // namespace typein::mbf
