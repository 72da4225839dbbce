// Short cuts on the host's doubles, inline and free of calls. Each gives the very result of its namesake in
// arithmetic.hpp, or nothing, and then the caller turns to that one. Nothing is given for a zero divisor, at
// the ends of the exponent range, and where one of the original's rare slips may show.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/maybe.hpp"
#include "number/cbm/number.hpp"
#include "number/mbf/quick.hpp"

namespace typein::cbm {

namespace host {

using mbf::host::bits_of;
using mbf::host::is_in_range;
using Wide = unsigned __int128;

/// One unit in the last place of a stored number and of its rounding byte, in the bits of a host double.
inline constexpr std::uint64_t unit = std::uint64_t{1} << 21;
inline constexpr std::uint64_t fine_unit = unit >> 8;
inline constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63;

constexpr double from(std::uint64_t bits) { return std::bit_cast<double>(bits); }
constexpr std::uint64_t exponent_of(std::uint64_t bits) { return bits << 1 >> 53; }
/// With the leading one as its top bit.
constexpr std::uint64_t fraction_of(std::uint64_t bits) { return bits << 11 | sign_bit; }

/// The bits of a number rounded to 32, halves away from zero.
constexpr std::uint64_t rounded(Single x) { return (bits_of(x.value) + unit / 2) & -unit; }

/// Whether a number, or its rounding, reaches the highest exponent byte.
constexpr bool is_huge(std::uint64_t bits) { return exponent_of(bits) >= Single::host_bias + 255; }

/// Whether both have at most 24 bits. If the host's result then has no more, it is exact.
constexpr bool are_short(Single a, Single b) {
  return ((bits_of(a.value) | bits_of(b.value)) & (mbf::host::unit - 1)) == 0;
}

/// Cuts off the bits of `bits` that lie below the rounding byte of a number with the given exponent.
constexpr double aligned(std::uint64_t bits, std::uint64_t exponent) {
  const std::uint64_t gap = exponent - exponent_of(bits);
  return from(gap < 40 ? bits & -fine_unit << gap : 0);
}

/// For operands so near in size that the host's sum is exact. Cutting the smaller one, as the original does,
/// takes a sum towards zero and a difference away from it.
constexpr Single near_sum(std::uint64_t left, std::uint64_t right, std::uint64_t exponent) {
  const std::uint64_t sum = bits_of(from(left) + from(right));
  const std::uint64_t unlike = left ^ right;
  if (unlike < sign_bit) {
    const std::uint64_t stray_carry = unlike >> 52 == 0 ? fine_unit / 2 : 0;
    return {from((sum + stray_carry) & -fine_unit)};
  }
  const std::uint64_t lost = exponent - exponent_of(sum);
  if (lost > 32) [[unlikely]]
    return {};
  const std::uint64_t cut = (fine_unit << lost) - 1;
  const std::uint64_t difference = (sum + cut) & ~cut;
  return {from(exponent_of(difference) + 32 > exponent ? difference : 0)};
}

constexpr Maybe<Single> inexact_sum(Single a, Single b) {
  const std::uint64_t left = rounded(a);
  const std::uint64_t right = bits_of(b.value);
  const std::uint64_t exponent = std::max(exponent_of(left), exponent_of(right));
  if (exponent - (Single::host_bias + 33) > 220) [[unlikely]]
    return std::nullopt;
  constexpr std::uint64_t widest_gap = 12;
  if (exponent_of(left) - exponent_of(right) + widest_gap <= 2 * widest_gap) [[likely]]
    return near_sum(left, right, exponent);
  const std::uint64_t stray_carry = (left ^ right) >> 52 == 0 ? fine_unit : 0;
  const std::uint64_t sum = bits_of(aligned(left + stray_carry, exponent) + aligned(right, exponent));
  // A difference that lies wholly in the rounding byte is zero.
  return Single{from(exponent_of(sum) + 32 > exponent ? sum & -fine_unit : 0)};
}

/// Whether a multiplier has two zero bytes in a row above one that is not.
constexpr bool trips_multiplication(std::uint64_t bits) {
  const auto low_bytes = static_cast<std::uint32_t>(bits / fine_unit);
  if ((low_bytes & 0xFF'0000) != 0) [[likely]]
    return false;
  return (low_bytes & 0xFF'FFFF) - 1 < 0xFF || low_bytes - 1 < 0xFFFF;
}

/// A product or quotient of two numbers from its fraction, whose top bit is bit 39 or 38.
constexpr Maybe<Single> scaled(std::uint64_t fraction, std::uint64_t exponent_byte, std::uint64_t signs) {
  if (exponent_byte - 2 > 252) [[unlikely]]
    return std::nullopt;
  const double scale = from((exponent_byte + Single::host_bias - 39) << 52 | (signs & sign_bit));
  return Single{static_cast<double>(static_cast<std::int64_t>(fraction)) * scale};
}

/// One that is to be `stored` may have more than 40 bits, which rounding it ignores.
template <bool stored = false>
constexpr Maybe<Single> inexact_product(Single a, Single b) {
  const std::uint64_t left = rounded(a);
  const std::uint64_t right = bits_of(b.value);
  if (is_huge(left) || trips_multiplication(right)) [[unlikely]]
    return std::nullopt;
  // The host's product is rounded to 53 bits, which cannot have changed the top 40 if the rest are not zero,
  // or if an operand is short.
  const std::uint64_t product = bits_of(from(left) * from(right));
  if (((product & (fine_unit - 1)) != 0 || left << 24 == 0 || right << 32 == 0) && is_in_range(from(product)))
      [[likely]] {
    if (stored) return Single{from(product)};
    const bool carried = product << 12 < left << 12;
    return Single{from(product & (carried ? -fine_unit : -2 * fine_unit))};
  }
  if (left == 0 || right == 0) return Single{};
  const auto fraction = static_cast<std::uint64_t>(Wide{fraction_of(left)} * fraction_of(right) >> 88);
  return scaled(fraction, exponent_of(left) + exponent_of(right) - 2 * Single::host_bias - 128, left ^ right);
}

/// For a result that is too small to overflow.
template <bool stored>
constexpr Maybe<Single> rounded_if(Maybe<Single> result) {
  return stored && result ? Single{from(rounded(*result))} : result;
}

}  // namespace host

/// `round`.
constexpr Maybe<Single> quick_round_mantissa(Single x) {
  const std::uint64_t bits = host::rounded(x);
  if (host::is_huge(bits)) [[unlikely]]
    return std::nullopt;
  return Single{host::from(bits)};
}

/// One of mbf's exact forms, whose result needs no rounding to be stored.
template <auto exact>
constexpr Maybe<Single> of_short(Single a, Single b) {
  if (!host::are_short(a, b)) [[unlikely]]
    return std::nullopt;
  return exact(a, b);
}

// These three round their result as well if it is to be `stored`.

template <bool stored = false>
constexpr Maybe<Single> quick_add(Single a, Single b) {
  if (host::are_short(a, b) && mbf::host::is_ready(a.value + b.value)) return Single{a.value + b.value};
  return host::rounded_if<stored>(host::inexact_sum(a, b));
}

template <bool stored = false>
constexpr Maybe<Single> quick_subtract(Single a, Single b) {
  return cbm::quick_add<stored>(a, negate(b));
}

template <bool stored = false>
constexpr Maybe<Single> quick_multiply(Single a, Single b) {
  // Adding zero turns the host's negative zero into zero.
  if (host::are_short(a, b) && mbf::host::is_ready(a.value * b.value)) return Single{a.value * b.value + 0.0};
  return host::rounded_if<stored>(host::inexact_product<stored>(a, b));
}

constexpr Maybe<Single> quick_divide(Single a, Single b) {
  const std::uint64_t left = host::rounded(a);
  const std::uint64_t right = host::rounded(b);
  if (right == 0 || host::is_huge(left) || host::is_huge(right)) [[unlikely]]
    return std::nullopt;
  if (left == 0) return a;
  const double quotient = host::from(left) / host::from(right);
  if (!host::is_in_range(quotient)) [[unlikely]]
    return std::nullopt;

  // The original finds 34 bits, of which the first may be a zero.
  const std::uint64_t dividend = host::fraction_of(left);
  const std::uint64_t divisor = host::fraction_of(right);
  const int dropped = dividend < divisor ? 20 : 19;
  const std::uint64_t bits = host::bits_of(quotient);
  const std::uint64_t kept = bits >> dropped << dropped;
  if (kept == bits) {
    // The host may have rounded up to this. If not, the remainder is zero or at least positive.
    const std::uint64_t remainder =
        (dividend << 1) - (host::fraction_of(bits) >> (11 + dropped)) * (divisor >> 32);
    if (remainder >= host::sign_bit) [[unlikely]]
      return std::nullopt;
  }
  return Single{host::from(kept)};
}

/// INT. It always gives a result.
constexpr Maybe<Single> quick_floor(Single x) {
  if (abs(x).value >= 0x1p31) [[unlikely]]
    return x;
  const auto whole = static_cast<double>(static_cast<std::int64_t>(x.value));
  return Single{whole > x.value ? whole - 1 : whole};
}

constexpr Maybe<int> quick_compare(Single a, Single b) {
  constexpr std::uint64_t rounding_bit = host::unit / 2;
  if (((host::bits_of(a.value) | host::bits_of(b.value)) & (host::unit - 1)) == 0) [[likely]]
    return mbf::compare(a, b);
  // Neither rounding nor the slip below reaches further than the last byte.
  constexpr std::uint64_t reach = 0x200 * host::unit;
  const std::uint64_t distance = host::bits_of(a.value) - host::bits_of(b.value);
  if (distance + reach > 2 * reach && abs(a).value < 0x1p126) [[likely]]
    return a.value > b.value ? 1 : -1;
  // The original rounds only the last byte of the right operand, and loses any carry.
  constexpr std::uint64_t carries = 0x1FF * rounding_bit;
  if ((host::bits_of(b.value) & carries) == carries || host::is_huge(host::rounded(a))) [[unlikely]]
    return std::nullopt;
  return mbf::compare(Single{host::from(host::rounded(a))}, Single{host::from(host::rounded(b))});
}

}  // namespace typein::cbm
