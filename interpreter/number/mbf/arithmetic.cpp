#include "number/mbf/arithmetic.hpp"

#include <concepts>
#include <utility>

#include "number/mbf/parts.hpp"
#include "number/mbf/steps.hpp"

namespace typein::mbf {
namespace {

using namespace parts;

template <class Number>
Number sum(Number a, Number b, Alarm& alarm) {
  if (compare(abs(a), abs(b)) < 0) std::swap(a, b);
  Parts result = unpack(a);
  const Parts smaller = unpack(b);
  const int gap = result.exponent - smaller.exponent;
  if (smaller.exponent == 0 || gap > precision<Number>) return a;

  const std::uint64_t aligned = leading_bits(smaller.fraction >> gap, precision<Number> + guard_bits);
  if (result.negative != smaller.negative) {
    // A difference of doubles has no guard bits.
    result.fraction -= std::same_as<Number, Double> ? leading_bits(aligned, precision<Double>) : aligned;
  } else if (result.fraction += aligned; result.fraction < aligned) {
    result.fraction = result.fraction >> 1 | top_bit;
    ++result.exponent;
  }
  return finish<Number>(result, alarm);
}

template <class Number>
Number product(Parts a, Parts b, Alarm& alarm) {
  if (a.exponent == 0 || b.exponent == 0) return {};
  const bool negative = a.negative != b.negative;
  const int exponent = a.exponent + b.exponent - bias;
  // The exponents alone decide, although the fractions might have brought the product back into range.
  if (exponent > highest_exponent) return saturate<Number>(Fault::Overflow, negative, alarm);
  return finish<Number>({negative, exponent, static_cast<std::uint64_t>(Wide{a.fraction} * b.fraction >> 64)},
                        alarm);
}

template <class Number>
Number truncated(Number x) {
  Parts parts = unpack(x);
  const int whole_bits = parts.exponent - bias;
  if (whole_bits <= 0) return {};
  if (whole_bits >= precision<Number>) return x;
  parts.fraction = leading_bits(parts.fraction, whole_bits);
  return pack<Number>(parts);
}

template <class Number>
Number rounded_down(Number x) {
  const Number whole = truncated(x);
  NoAlarm none;
  return compare(whole, x) > 0 ? sum(whole, Number::from_int(-1), none) : whole;
}

/// Finishes a conversion that began by adding a half. A whole sum at or below zero was a tie, and goes down.
std::int16_t integer_below(Single raised) {
  if (abs(raised).value >= 32768) throw BasicError{Fault::Overflow};
  const int whole = static_cast<int>(raised.value);
  return static_cast<std::int16_t>(raised.value > 0 ? whole : whole - 1);
}

bool is_high_address(Parts x) { return !x.negative && x.exponent == bias + 16; }

/// It is made negative before it is rounded, so here halves go down.
std::uint16_t high_address(Single x) {
  return static_cast<std::uint16_t>(to_integer(Single{x.value - 65536}));
}

}  // namespace

Single add(Single a, Single b, Alarm& alarm) { return sum(a, b, alarm); }
Double add(Double a, Double b, Alarm& alarm) { return sum(a, b, alarm); }

Single subtract(Single a, Single b, Alarm& alarm) { return sum(a, negate(b), alarm); }
Double subtract(Double a, Double b, Alarm& alarm) { return sum(a, negate(b), alarm); }

Single multiply(Single a, Single b, Alarm& alarm) { return product<Single>(unpack(a), unpack(b), alarm); }
Double multiply(Double a, Double b, Alarm& alarm) { return product<Double>(unpack(a), unpack(b), alarm); }

Single divide(Single a, Single b, Alarm& alarm) {
  const Parts dividend = unpack(a);
  const Parts divisor = unpack(b);
  if (divisor.exponent == 0) return saturate<Single>(Fault::DivisionByZero, dividend.negative, alarm);
  const int exponent = quotient_exponent(dividend, divisor);
  if (dividend.exponent == 0 || exponent < lowest_quotient_exponent) return {};
  if (exponent > highest_exponent) {
    // An overflow by only one or two places is noticed after the signs are gone.
    const bool negative = exponent > highest_exponent + 2 && dividend.negative != divisor.negative;
    return saturate<Single>(Fault::Overflow, negative, alarm);
  }
  return quotient<Single>(dividend, divisor, exponent, alarm);
}

Double divide(Double a, Double b, Alarm& alarm) {
  const Parts dividend = unpack(a);
  const Parts divisor = unpack(b);
  // The original takes the sign from the zero divisor, not from the dividend.
  if (divisor.exponent == 0) return saturate<Double>(Fault::DivisionByZero, false, alarm);
  const int exponent = quotient_exponent(dividend, divisor);
  if (dividend.exponent == 0 || exponent < lowest_quotient_exponent) return {};
  // Two slips of the original: the highest divisors give zero, and an overflow by just two places wraps
  // round.
  if (divisor.exponent == highest_exponent) return {};
  if (exponent == highest_exponent + 2) return quotient<Double>(dividend, divisor, 1, alarm);
  if (exponent > highest_exponent) {
    return saturate<Double>(Fault::Overflow, dividend.negative != divisor.negative, alarm);
  }
  return quotient<Double>(dividend, divisor, exponent, alarm);
}

Single narrow(Double x, Alarm& alarm) { return finish<Single>(unpack(x), alarm); }

Single floor(Single x) { return rounded_down(x); }
Double floor(Double x) { return rounded_down(x); }

Single fix(Single x) { return truncated(x); }
Double fix(Double x) { return truncated(x); }

std::int16_t to_integer(Single x) {
  NoAlarm none;
  return integer_below(add(x, steps::half, none));
}

std::int16_t to_integer(Double x, Alarm& alarm) {
  return integer_below(narrow(add(x, widen(steps::half), alarm), alarm));
}

std::uint16_t to_address(Single x) {
  return is_high_address(unpack(x)) ? high_address(x) : static_cast<std::uint16_t>(to_integer(x));
}

}  // namespace typein::mbf
