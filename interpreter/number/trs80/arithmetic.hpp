// Level II BASIC's arithmetic, on the numbers of mbf. Calls need `trs80::`, or they find mbf's as well.
//
// These of mbf's serve as they are: add, subtract and multiply for singles, multiply for doubles, narrow,
// compare, floor and fix for singles, and quick_add, quick_subtract, quick_multiply, quick_divide and
// quick_floor. Every fault is fatal in Level II, so the alarm is expected to throw.
#pragma once

#include <cstdint>

#include "number/mbf/arithmetic.hpp"

namespace typein::trs80 {

using mbf::Alarm;
using mbf::Double;
using mbf::Single;

/// As mbf's, but a quotient that only just overflows may wrap round.
Single divide(Single a, Single b, Alarm& alarm);

/// A difference gains the smaller operand's guard byte instead of losing it.
Double add(Double a, Double b, Alarm& alarm);
Double subtract(Double a, Double b, Alarm& alarm);
/// Wraps round as for singles. Zero divided by less than a quarter is not quite zero.
Double divide(Double a, Double b, Alarm& alarm);

/// INT. A double below 32768 in size is first rounded to a single, so 32767.9999 throws Fault::Overflow.
Double floor(Double x);

/// FIX: INT of the magnitude.
Double fix(Double x);

/// CINT and every implied conversion: rounds down. Throws Fault::Overflow outside -32768..32767.
std::int16_t to_integer(Single x);

/// For PEEK and POKE, whose addresses above 32767 must be written negative.
inline std::uint16_t to_address(Single x) { return trs80::to_integer(x); }

}  // namespace typein::trs80
