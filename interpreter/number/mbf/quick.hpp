// Short cuts for singles on the host's doubles, inline and free of calls. Each gives the very result of its
// namesake in arithmetic.hpp, or nothing, and then the caller turns to that one. Nothing is given for a zero
// divisor, at the ends of the exponent range, and for about one in a hundred inexact differences.
#pragma once

#include <bit>
#include <cstdint>

#include "base/maybe.hpp"
#include "number/lanes.hpp"
#include "number/mbf/number.hpp"

namespace typein::mbf {

namespace host {

/// One unit in a single's last place, in the bits of a host double, which has 29 more.
inline constexpr std::uint64_t unit = std::uint64_t{1} << 29;

constexpr std::uint64_t bits_of(double x) { return std::bit_cast<std::uint64_t>(x); }
constexpr std::uint32_t high_word(double x) { return bits_of(x) >> 32; }

/// Whether a finite result needs no rounding and is zero or between 2^-63 and 2^65. One test serves for all
/// that: without the top bit of the exponent field, zero looks like 2.
constexpr bool is_ready(double result, std::uint64_t last_place = unit) {
  constexpr std::uint64_t offset = std::uint64_t{64} << 52;
  constexpr std::uint64_t out_of_range = std::uint64_t{0x380} << 52;
  return ((bits_of(result) + offset) & (out_of_range | (last_place - 1))) == 0;
}

/// Whether the exponent byte would be 3 to 253, where no operation overflows or underflows, even early.
constexpr bool is_in_range(double result) {
  constexpr std::uint32_t lowest = (Single::host_bias + 3) << 21;
  return 2 * high_word(result) - lowest < 251 << 21;
}

/// To 24 bits, halves away from zero.
inline Single rounded(double result) { return {lanes::rounded(lanes::Reals{result, 0}, unit)[0]}; }

/// Whether the original's sum may differ from the true one rounded. It cuts the smaller operand to eight
/// guard bits, which can lift a difference from just under a half to a half. It also ignores an operand 25
/// places down, which shows just under a power of two.
constexpr bool is_doubtful(double sum, Single a, Single b) {
  const std::uint64_t bits = bits_of(sum);
  const bool under_half = ((bits - (unit / 2 - unit / 128)) & (unit - unit / 128)) == 0;
  const bool under_power_of_two = ((high_word(sum) + 1) & 0xF'FFFF) == 0;
  if (__builtin_expect(!under_half, true) && __builtin_expect(!under_power_of_two, true)) return false;
  return a.value * b.value < 0;
}

/// A result that is worked out in a lane need not be moved to one to be rounded.
constexpr lanes::Reals in_lane(Single x) { return lanes::Reals{x.value, 0}; }

/// Of a sum, a product or a quotient. It turns the host's negative zero into zero.
inline Maybe<Single> finish(lanes::Reals result) {
  if (is_in_range(result[0])) [[likely]]
    return Single{lanes::rounded(result, unit)[0]};
  if (bits_of(result[0]) << 1 == 0) return Single{};
  return std::nullopt;
}

inline Maybe<Single> finish_sum(lanes::Reals sum, Single a, Single b) {
  if (is_doubtful(sum[0], a, b)) [[unlikely]]
    return std::nullopt;
  return finish(sum);
}

constexpr Maybe<Single> if_ready(double result) {
  if (!is_ready(result)) [[unlikely]]
    return std::nullopt;
  return Single{result};
}

}  // namespace host

// These decline whatever needs rounding. Adding zero turns the host's negative zero into zero.

constexpr Maybe<Single> exact_add(Single a, Single b) { return host::if_ready(a.value + b.value); }
constexpr Maybe<Single> exact_subtract(Single a, Single b) { return host::if_ready(a.value - b.value); }
constexpr Maybe<Single> exact_multiply(Single a, Single b) { return host::if_ready(a.value * b.value + 0.0); }

/// By a power of two, which is to multiply, and takes a quarter of the time.
constexpr Maybe<Single> exact_divide(Single a, Single b) {
  const std::uint64_t divisor = host::bits_of(b.value);
  if (divisor << 12 != 0 || divisor == 0) [[unlikely]]
    return std::nullopt;
  return exact_multiply(a, {std::bit_cast<double>(2 * host::bits_of(1) - divisor)});
}

inline Maybe<Single> quick_add(Single a, Single b) {
  return host::finish_sum(host::in_lane(a) + host::in_lane(b), a, b);
}

inline Maybe<Single> quick_subtract(Single a, Single b) {
  return host::finish_sum(host::in_lane(a) - host::in_lane(b), a, Single{-b.value});
}

inline Maybe<Single> quick_multiply(Single a, Single b) {
  return host::finish(host::in_lane(a) * host::in_lane(b));
}

/// A zero divisor gives an infinity or a NaN, which is out of range.
inline Maybe<Single> quick_divide(Single a, Single b) {
  return host::finish(host::in_lane({a.value / b.value}));
}

/// INT. Gives nothing only for a negative number within 2^-26 of zero.
inline Maybe<Single> quick_floor(Single x) {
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
