// Numbers taken apart, for the arithmetic of each BASIC that uses this format.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "number/mbf/number.hpp"

namespace typein::mbf::parts {

using Wide = unsigned __int128;

inline constexpr std::uint64_t top_bit = std::uint64_t{1} << 63;
inline constexpr int bias = 128;
inline constexpr int highest_exponent = 255;
inline constexpr int guard_bits = 8;

template <class Number>
inline constexpr int precision = std::same_as<Number, Single> ? 24 : 56;

/// A number of either precision, taken apart.
struct Parts {
  bool negative;
  int exponent;            ///< In excess 128.
  std::uint64_t fraction;  ///< With the leading one as its top bit.
};

inline Parts unpack(Double x) {
  return {(x.bytes & Double::sign_bit) != 0, static_cast<int>(x.bytes >> 56), x.bytes << 8 | top_bit};
}

inline Parts unpack(Single x) { return unpack(widen(x)); }

/// Drops whatever does not fit.
template <class Number>
Number pack(Parts x) {
  const std::uint64_t bytes = static_cast<std::uint64_t>(x.exponent) << 56 |
                              (x.negative ? Double::sign_bit : 0) | x.fraction << 1 >> 9;
  return Number::from_bits(bytes >> (precision<Double> - precision<Number>));
}

constexpr std::uint64_t leading_bits(std::uint64_t fraction, int count) {
  return fraction >> (64 - count) << (64 - count);
}

template <class Number>
Number saturate(Fault fault, bool negative, Alarm& alarm) {
  alarm.raise(fault);
  return pack<Number>({negative, highest_exponent, ~std::uint64_t{0}});
}

/// Normalises, then rounds halves away from zero.
template <class Number>
Number finish(Parts x, Alarm& alarm) {
  if (x.fraction == 0) return {};
  const int shift = std::countl_zero(x.fraction);
  x.exponent -= shift;
  if (x.exponent <= 0) return {};
  if (x.exponent > highest_exponent) return saturate<Number>(Fault::Overflow, x.negative, alarm);

  x.fraction = (x.fraction << shift) + (top_bit >> precision<Number>);
  if (x.fraction < top_bit && ++x.exponent > highest_exponent) {
    // A double that overflows only by rounding always comes out negative.
    return saturate<Number>(Fault::Overflow, x.negative || std::same_as<Number, Double>, alarm);
  }
  return pack<Number>(x);
}

/// The exponent of a quotient whose dividend has the larger fraction; otherwise it is one less.
inline int quotient_exponent(Parts a, Parts b) { return a.exponent - b.exponent + bias + 1; }

template <class Number>
Number quotient(Parts a, Parts b, int exponent, Alarm& alarm) {
  const auto fraction = static_cast<std::uint64_t>((Wide{a.fraction} << 63) / b.fraction);
  return finish<Number>({a.negative != b.negative, exponent, fraction}, alarm);
}

/// Division gives up this early, since it checks the exponent before it adds the last 2.
inline constexpr int lowest_quotient_exponent = 3;

}  // namespace typein::mbf::parts
