#include "number/trs80/arithmetic.hpp"

#include <utility>

#include "number/mbf/parts.hpp"

namespace typein::trs80 {
namespace {

using namespace mbf::parts;

template <class Number>
Number wrapping_quotient(Parts dividend, Parts divisor, Alarm& alarm) {
  const int exponent = quotient_exponent(dividend, divisor);
  if (exponent < lowest_quotient_exponent) return {};
  // The exponent is checked before its last 2 is added, so it can come round to 0 or 1. A smaller dividend
  // then takes one off, which mends a 0 and makes a 1 an overflow.
  const bool smaller = dividend.fraction < divisor.fraction;
  if (!smaller && exponent == highest_exponent + 1) return {};
  const bool wraps = !smaller && exponent == highest_exponent + 2;
  return quotient<Number>(dividend, divisor, wraps ? 1 : exponent, alarm);
}

}  // namespace

Single divide(Single a, Single b, Alarm& alarm) {
  if (a.value == 0 || b.value == 0) return mbf::divide(a, b, alarm);
  return wrapping_quotient<Single>(unpack(a), unpack(b), alarm);
}

Double divide(Double a, Double b, Alarm& alarm) {
  if (sign(b) == 0) return mbf::divide(a, b, alarm);
  const Parts divisor = unpack(b);
  if (divisor.exponent == highest_exponent) return {};
  // A zero dividend goes unnoticed, and counts as a number with the exponent byte 0.
  return wrapping_quotient<Double>(unpack(a), divisor, alarm);
}

Double add(Double a, Double b, Alarm& alarm) {
  if (sign(a) * sign(b) >= 0) return mbf::add(a, b, alarm);
  if (compare(abs(a), abs(b)) < 0) std::swap(a, b);
  Parts result = unpack(a);
  const Parts smaller = unpack(b);
  const int gap = result.exponent - smaller.exponent;
  if (gap > precision<Double>) return a;
  const std::uint64_t aligned = smaller.fraction >> gap;
  const std::uint64_t guard = aligned & 0xFF;
  result.fraction = result.fraction - (aligned - guard) + guard;
  return finish<Double>(result, alarm);
}

Double subtract(Double a, Double b, Alarm& alarm) { return trs80::add(a, negate(b), alarm); }

Double floor(Double x) {
  mbf::NoAlarm none;
  Parts parts = unpack(x);
  const int whole_bits = parts.exponent - bias;
  if (whole_bits < 16 || x == Double::from_int(-32768))
    return Double::from_int(trs80::to_integer(narrow(x, none)));
  if (!parts.negative || whole_bits >= precision<Double> || parts.fraction << 8 != 0) return mbf::floor(x);
  // A negative number is first made one unit smaller in size, but the borrow never reaches its top byte.
  parts.fraction = (parts.fraction >> 1) + (top_bit >> 8);
  ++parts.exponent;
  return finish<Double>(parts, none);
}

Double fix(Double x) { return sign(x) < 0 ? negate(trs80::floor(abs(x))) : trs80::floor(x); }

std::int16_t to_integer(Single x) {
  if (x.value < -32768 || x.value >= 32768) throw BasicError{Fault::Overflow};
  return static_cast<std::int16_t>(mbf::floor(x).value);
}

}  // namespace typein::trs80
