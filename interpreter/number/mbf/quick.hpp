// Short cuts for singles on the host's doubles, inline and free of calls. Each gives the very result of its
// namesake in arithmetic.hpp, or nothing, and then the caller turns to that one. Nothing is given for a zero
// divisor, at the ends of the exponent range, and for about one in a hundred inexact differences.
#pragma once

#include <bit>
#include <cstdint>

#include "base/maybe.hpp"
#include "number/mbf/number.hpp"

namespace typein::mbf {

namespace host {

/// One unit in a single's last place, in the bits of a host double, which has 29 more.
inline constexpr std::uint64_t unit = std::uint64_t{1} << 29;

constexpr std::uint64_t bits_of(double x) { return std::bit_cast<std::uint64_t>(x); }

/// Whether a finite result needs no rounding and is zero or between 2^-63 and 2^65. One test serves for all
/// that: without the top bit of the exponent field, zero looks like 2.
constexpr bool is_ready(double result) {
  constexpr std::uint64_t offset = std::uint64_t{64} << 52;
  constexpr std::uint64_t out_of_range = std::uint64_t{0x380} << 52;
  return ((bits_of(result) + offset) & (out_of_range | (unit - 1))) == 0;
}

/// Whether the exponent byte would be 3 to 253, where no operation overflows or underflows, even early.
constexpr bool is_in_range(double result) {
  return (bits_of(result) << 1 >> 53) - (Single::host_bias + 3) <= 250;
}

/// To 24 bits, halves away from zero.
constexpr Single rounded(double result) {
  return {std::bit_cast<double>((bits_of(result) + unit / 2) & -unit)};
}

/// Whether the original's sum may differ from the true one rounded. It cuts the smaller operand to eight
/// guard bits, which can lift a difference from just under a half to a half. It also ignores an operand 25
/// places down, which shows just under a power of two.
constexpr bool is_doubtful(double sum, Single a, Single b) {
  const std::uint64_t bits = bits_of(sum);
  const bool under_half = (bits & (unit - unit / 128)) == unit / 2 - unit / 128;
  const bool under_power_of_two = ~bits << 12 >> 41 == 0;
  if (!under_half && !under_power_of_two) [[likely]]
    return false;
  return (bits_of(a.value) ^ bits_of(b.value)) >> 63 != 0;
}

/// A product or quotient. Adding zero turns the host's negative zero into zero.
constexpr Maybe<Single> finish_scaling(double result) {
  if (is_ready(result)) [[likely]]
    return Single{result + 0.0};
  if (!is_in_range(result)) [[unlikely]]
    return std::nullopt;
  return rounded(result);
}

constexpr Maybe<Single> finish_sum(double sum, Single a, Single b) {
  if (is_ready(sum)) [[likely]]
    return Single{sum};
  if (!is_in_range(sum) || is_doubtful(sum, a, b)) [[unlikely]]
    return std::nullopt;
  return rounded(sum);
}

}  // namespace host

constexpr Maybe<Single> quick_add(Single a, Single b) { return host::finish_sum(a.value + b.value, a, b); }

constexpr Maybe<Single> quick_subtract(Single a, Single b) {
  return host::finish_sum(a.value - b.value, a, Single{-b.value});
}

constexpr Maybe<Single> quick_multiply(Single a, Single b) { return host::finish_scaling(a.value * b.value); }

constexpr Maybe<Single> quick_divide(Single a, Single b) {
  if (host::bits_of(b.value) == 0) [[unlikely]]
    return std::nullopt;
  return host::finish_scaling(a.value / b.value);
}

/// INT. Gives nothing only for a negative number within 2^-26 of zero.
constexpr Maybe<Single> quick_floor(Single x) {
  if (abs(x).value >= 0x1p23) [[unlikely]]
    return x;
  constexpr double almost_half = 0.5 - 0x1p-26;
  constexpr double no_fraction = 0x1.8p52;  // A sum of this size is rounded to a whole number.
  const double whole = x.value - almost_half + no_fraction - no_fraction;
  if (whole > x.value) [[unlikely]]
    return std::nullopt;
  return Single{whole};
}

}  // namespace typein::mbf
