// Inline, call-free arithmetic on host integers and doubles, for the run loop and the series.
//
// Each function gives exactly what its namesake in arithmetic.hpp gives, or else nothing, and the caller
// then asks that one. It declines at the ends of the range, around -65536, for an irregular operand, and
// for the few products and quotients in a million whose rounding by the host would hide the machine's.
#pragma once

#include <bit>
#include <cstdint>

#include "base/maybe.hpp"
#include "number/lanes.hpp"
#include "number/zx/number.hpp"

namespace typein::zx {

/// A number with its bits in a floating-point register too. The next step calculates with that copy and makes
/// its checks on the other, so it need not wait for a move between the two.
struct Mirrored {
  Mirrored() = default;
  Mirrored(Number x, lanes::Reals copy) : number(x), lane(copy) {}
  Mirrored(Number x) : Mirrored(x, lanes::reals_of(lanes::Bits{x.bits(), 0})) {}
  operator Number() const { return number; }

  Number number;
  lanes::Reals lane{};  ///< Only the first of the two counts.
};

/// The floating arithmetic, on doubles and their bits. The range is not checked until result().
namespace quick {

using Bits = std::uint64_t;

constexpr Bits sign_bit = Bits{1} << 63;
constexpr Bits exponent_field = Bits{0x7FF} << 52;
constexpr Bits last_place = Bits{1} << Number::spare_bits;
/// Turns a power of two into a *pivot*: a double whose last place is that of a number with that exponent.
/// The host rounds to that place whatever is added to the pivot.
constexpr Bits pivot_offset = Bits{Number::spare_bits} << 52 | Bits{1} << 51;
constexpr std::int64_t broken_integer = -65536;

inline Bits bits_of(double x) { return std::bit_cast<Bits>(x); }
inline double double_of(Bits bits) { return std::bit_cast<double>(bits); }

/// An irregular number is a NaN, which spreads to the result and fails in_range().
inline Bits operand(Number x) {
  return __builtin_expect(x.is_small(), false) ? bits_of(x.small()) : x.bits();
}

inline lanes::Reals value(Mirrored x) {
  if (x.number.is_small()) [[unlikely]]
    return lanes::Reals{static_cast<double>(x.number.small()), 0};
  return x.lane;
}

/// It is never a negative zero.
inline lanes::Reals negated_value(Mirrored x) {
  if (x.number.is_small()) [[unlikely]]
    return lanes::Reals{static_cast<double>(-x.number.small()), 0};
  return -x.lane;
}

/// Whether the exponent byte would be from 2 to 254, where no rounding can overflow or underflow.
inline bool in_range(Bits x) {
  return static_cast<std::uint32_t>(x >> 31) - ((Number::exponent_shift + 2) << 21) < 253 << 21;
}

/// Whether each is zero or from 2^-63 up to 2^65, and so in the order of its bits. Without the top bit of the
/// exponent field, zero looks like 2.
inline bool are_moderate_and_not_negative(Bits x, Bits y) {
  return ((((x >> 52) + 64) | ((y >> 52) + 64)) & 0x1B80) == 0;
}

[[gnu::always_inline]] inline Maybe<Mirrored> result(lanes::Reals x) {
  const Bits bits = lanes::bits_of(x)[0];
  if (in_range(bits)) [[likely]]
    return Mirrored(Number::from_bits(bits), x);
  if (bits << 1 == 0) return Mirrored{};
  return std::nullopt;
}

/// The greater of the powers of two in each.
inline lanes::Reals larger_power(lanes::Reals x, lanes::Reals y) {
  // The exponents are in the top quarters, and the host has an instruction for the greater of those.
  const auto a = std::bit_cast<lanes::Quarters>(lanes::bits_of(x) & exponent_field);
  const auto b = std::bit_cast<lanes::Quarters>(lanes::bits_of(y) & exponent_field);
  return std::bit_cast<lanes::Reals>(a > b ? a : b);
}

inline lanes::Reals pivot_for(lanes::Reals power) {
  return lanes::reals_of(lanes::bits_of(power) + pivot_offset);
}

/// The next double up, for a number of 32 bits that is not a negative zero.
inline lanes::Reals just_above(lanes::Reals x) {
  const lanes::Bits bits = lanes::bits_of(x);
  return lanes::reals_of((bits - (bits >> 63)) | 1);
}

/// The machine rounds the smaller operand to the last place of the larger, and rounds again if the sum
/// carries. Both times a half goes towards plus infinity. Neither operand may be a negative zero.
[[gnu::always_inline]] inline lanes::Reals sum(lanes::Reals x, lanes::Reals y) {
  const lanes::Reals pivot = pivot_for(larger_power(x, y));
  const lanes::Bits exact = lanes::bits_of((just_above(x) + pivot) + (just_above(y) - pivot));
  // The host's own sum gives the sign sooner.
  const lanes::Bits half = last_place / 2 - (lanes::bits_of(x + y) >> 63);
  return lanes::reals_of((exact + half) & -last_place);
}

/// The sum of `a` and `y`, which is the value of `b` or its negative. With few bits in the operands and in
/// the host's sum, the machine has nothing to round.
[[gnu::always_inline]] inline Maybe<Mirrored> total(Mirrored a, Mirrored b, lanes::Reals y) {
  constexpr Bits low_bits = 256 * last_place - 1;
  const auto is_short = [](Number x) { return x.is_small() || (x.bits() & low_bits) == 0; };
  const lanes::Reals x = value(a);
  if (is_short(a) && is_short(b) && (lanes::bits_of(x + y)[0] & low_bits) == 0) return result(x + y);
  return result(sum(x, y));
}

/// The low 30 bits of the product of two mantissas, moved to the top of a word.
inline std::uint32_t low_product(std::uint32_t x, std::uint32_t y) { return x * y << 2; }

/// Whether the host may have rounded the 64-bit product up to a half that it does not reach.
inline bool is_doubtful(Bits product, Number x, Number y) {
  if ((product & (last_place - 1)) != last_place / 2) [[likely]]
    return false;
  return low_product(operand(x) >> Number::spare_bits, operand(y) >> Number::spare_bits) >= 0xFFFF'E000;
}

}  // namespace quick

// These decline all but small integers. Two words add up to a small one only if both are small or neither is.

inline Maybe<Number> small_add(Number a, Number b) {
  const std::int64_t sum = a.bits() + b.bits();
  if (!a.is_small() || !Number::fits_small(sum)) [[unlikely]]
    return std::nullopt;
  return Number::from_bits(sum);
}

inline Maybe<Number> small_subtract(Number a, Number b) { return small_add(a, Number::from_bits(-b.bits())); }

inline Maybe<Number> small_multiply(Number a, Number b) {
  if (!a.is_small() || !b.is_small()) [[unlikely]]
    return std::nullopt;
  const std::int64_t product = a.bits() * b.bits();
  if (Number::fits_small(product)) [[likely]]
    return Number::from_bits(product);
  return Number::from_double(static_cast<double>(product));  // It fits in 32 bits.
}

inline Maybe<bool> small_less(Number a, Number b) {
  if (!a.is_small() || !b.is_small()) [[unlikely]]
    return std::nullopt;
  return a.small() < b.small();
}

inline Maybe<bool> small_equal(Number a, Number b) {
  if (!a.is_small() || !b.is_small()) [[unlikely]]
    return std::nullopt;
  return a == b;
}

[[gnu::always_inline]] inline Maybe<Mirrored> quick_add(Mirrored a, Mirrored b) {
  if (a.number.is_small()) [[unlikely]] {
    if (const Maybe<Number> sum = small_add(a, b)) return Mirrored(*sum);
    if (a.number.bits() + b.number.bits() == quick::Bits(quick::broken_integer)) return std::nullopt;
  }
  return quick::total(a, b, quick::value(b));
}

[[gnu::always_inline]] inline Maybe<Mirrored> quick_subtract(Mirrored a, Mirrored b) {
  if (a.number.is_small()) [[unlikely]] {
    if (const Maybe<Number> difference = small_subtract(a, b)) return Mirrored(*difference);
    if (a.number.bits() - b.number.bits() == quick::Bits(quick::broken_integer)) return std::nullopt;
  }
  return quick::total(a, b, quick::negated_value(b));
}

[[gnu::always_inline]] inline Maybe<Mirrored> quick_multiply(Mirrored a, Mirrored b) {
  using namespace quick;
  if (a.number.is_small() && b.number.is_small()) [[unlikely]]
    return Mirrored(*small_multiply(a, b));
  const lanes::Reals product = value(a) * value(b);
  if (is_doubtful(lanes::bits_of(product)[0], a, b)) [[unlikely]]
    return std::nullopt;
  return result(lanes::rounded(product, last_place));
}

[[gnu::always_inline]] inline Maybe<Mirrored> quick_divide(Mirrored a, Mirrored b) {
  using namespace quick;
  const Bits y = operand(b);
  // A quotient by a power of two is an exact product.
  if (y << 12 == 0 && y != 0)
    return result(value(a) * lanes::reals_of(2 * bits_of(1) - lanes::bits_of(value(b))));
  const Bits quotient = bits_of(value(a)[0] / value(b)[0]);
  // If the host rounded up to 33 whole bits, multiplying those back overshoots the dividend by a little.
  const std::uint32_t overshoot = low_product(quotient >> (Number::spare_bits - 1), y >> Number::spare_bits);
  if (overshoot - 1 < 0x4000) [[unlikely]]
    return std::nullopt;
  // With the smaller mantissa on top, the machine has no bit left to round with.
  const Bits rounding = operand(a) << 12 >= y << 12 ? last_place / 2 : 0;
  return result(lanes::reals_of(lanes::Bits{(quotient + rounding) & -last_place, 0}));
}

[[gnu::always_inline]] inline Maybe<Number> quick_negate(Number x) {
  if (x.is_small()) return Number::from_bits(-x.bits());
  if (x.is_irregular()) [[unlikely]]
    return std::nullopt;
  return Number::from_bits(x.bits() ^ quick::sign_bit);
}

[[gnu::always_inline]] inline Maybe<Number> quick_abs(Number x) {
  if (x.is_small()) return Number::from_bits(x.small() < 0 ? -x.small() : x.small());
  if (x.is_irregular()) [[unlikely]]
    return std::nullopt;
  return Number::from_bits(x.bits() & ~quick::sign_bit);
}

[[gnu::always_inline]] inline Maybe<Number> quick_floor(Mirrored mirrored) {
  auto [x, lane] = mirrored;
  if (x.is_small()) return x;
  // From 2 to the 32nd there is no fraction.
  if (x.exponent() > 0xA0) [[unlikely]]
    return quick::in_range(x.bits()) ? Maybe<Number>(x) : std::nullopt;
  auto whole = static_cast<std::int64_t>(lane[0]);
  if (x.is_negative()) whole -= static_cast<double>(whole) > lane[0];
  if (Number::fits_small(whole)) [[likely]]
    return Number::from_bits(whole);
  if (whole == quick::broken_integer || whole == quick::broken_integer - 1) return std::nullopt;
  return Number::from_double(static_cast<double>(whole));
}

/// a > b is quick_less(b, a), and a >= b is the opposite of quick_less(a, b).
[[gnu::always_inline]] inline Maybe<bool> quick_less(Number a, Number b) {
  using namespace quick;
  if (a.is_small() && b.is_small()) [[unlikely]]
    return a.small() < b.small();
  const Bits x = operand(a);
  const Bits y = operand(b);
  if (are_moderate_and_not_negative(x, y)) [[likely]]
    return x < y;
  // Halves go upwards, so the machine's rounding never takes a positive difference to zero.
  const Bits difference = bits_of(double_of(y) - double_of(x));
  if (!in_range(difference) && difference != 0) [[unlikely]]
    return std::nullopt;
  return static_cast<std::int64_t>(difference) > 0;
}

/// a <> b is the opposite. The operands may not be swapped.
[[gnu::always_inline]] inline Maybe<bool> quick_equal(Number a, Number b) {
  using namespace quick;
  if (a.is_small() && b.is_small()) [[unlikely]]
    return a == b;
  const Bits x = operand(a);
  const Bits y = operand(b);
  const Bits difference = bits_of(double_of(x) - double_of(y));
  if (difference == 0) return true;
  if (!in_range(difference)) [[unlikely]]
    return std::nullopt;
  // Neighbours on either side of a power of two differ by half a place, and minus a half rounds to zero.
  const bool neighbours = x - y + last_place <= 2 * last_place;
  return neighbours && (x ^ y) >> 52 != 0 && (difference & sign_bit) != 0;
}

/// The value of round(x), from -65535 to 65535. It declines a fraction below a half, where the machines
/// differ.
[[gnu::always_inline]] inline Maybe<int> quick_round(Number x) {
  if (x.is_small()) [[likely]]
    return x.small();
  const double biased = quick::double_of(x.bits()) + 0.5;
  if (biased >= 1 && biased < 65536) [[likely]]
    return static_cast<int>(biased);
  return std::nullopt;
}

}  // namespace typein::zx
