// Short cuts for singles on the host's doubles, inline and free of calls. Each gives the very result of its
// namesake in arithmetic.hpp, or nothing for a zero divisor and at the ends of the exponent range.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "number/mbf/quick.hpp"

namespace typein::gw {

using mbf::Single;

// A quotient is rounded to the nearest in both.
using mbf::quick_divide;

/// These take no heed of the format's exponent range.
namespace host {

using mbf::host::bits_of;
using mbf::host::is_in_range;
using mbf::host::is_ready;
using mbf::host::unit;

/// Every other sum of fractions needs no rounding, by chance, and no processor could predict which. So a sum
/// takes the short way only if it has bits to spare.
constexpr bool is_ready_sum(double sum) { return is_ready(sum, 16 * unit); }

/// To 24 bits and halves to even, where a half is anything less than `blur` above one.
constexpr Single to_even(double result, std::uint64_t blur = unit / 8) {
  const std::uint64_t bits = bits_of(result);
  return {std::bit_cast<double>((bits + unit / 2 - ((bits & unit) != 0 ? 0 : blur)) & -unit)};
}

constexpr std::uint64_t exponent_of(double x) { return bits_of(x) << 1 >> 53; }

/// What becomes of the smaller operand of a difference, in its own bits.
struct Alignment {
  std::uint64_t kept;     ///< Down to the end of the guard byte.
  std::uint64_t smeared;  ///< The sticky bit and those that it is shifted into. Any one below them sets them.
};

/// By the gap between the exponents.
inline constexpr auto alignments = [] {
  std::array<Alignment, 25> table{};
  for (std::size_t gap = 0; gap < table.size(); ++gap) {
    const std::uint64_t last_guard_bit = unit >> 8 << gap;
    table[gap] = {-last_guard_bit, last_guard_bit * (gap % 8 == 0 ? 0x20 : gap % 8 == 1 ? 0x30 : 0x38)};
  }
  return table;
}();

[[gnu::always_inline]] constexpr Single difference(double larger, double smaller) {
  const std::uint64_t gap = exponent_of(larger) - exponent_of(smaller);
  if (gap >= alignments.size()) return {larger};
  const auto [kept, smeared] = alignments[gap];
  const std::uint64_t bits = bits_of(smaller);
  return to_even(larger + std::bit_cast<double>((bits & kept) | ((bits | -bits) & smeared)));
}

[[gnu::always_inline]] constexpr Single inexact_sum(double sum, double a, double b) {
  if ((bits_of(a) ^ bits_of(b)) >> 63 != 0)
    return bits_of(a) << 1 > bits_of(b) << 1 ? difference(a, b) : difference(b, a);
  // A carry pushes the sticky bit out of sight.
  const bool carried = (bits_of(sum) ^ std::max(bits_of(a), bits_of(b))) >> 52 != 0;
  return to_even(sum, carried ? unit / 8 : 1);
}

}  // namespace host

[[gnu::always_inline]] constexpr Maybe<Single> quick_add(Single a, Single b) {
  const double sum = a.value + b.value;
  if (host::is_ready_sum(sum)) [[likely]]
    return Single{sum};
  if (!host::is_in_range(sum)) [[unlikely]]
    return std::nullopt;
  return host::inexact_sum(sum, a.value, b.value);
}

[[gnu::always_inline]] constexpr Maybe<Single> quick_subtract(Single a, Single b) {
  const double difference = a.value - b.value;
  if (host::is_ready_sum(difference)) [[likely]]
    return Single{difference};
  if (!host::is_in_range(difference)) [[unlikely]]
    return std::nullopt;
  return host::inexact_sum(difference, a.value, -b.value);
}

/// Adding zero turns the host's negative zero into zero.
constexpr Maybe<Single> quick_multiply(Single a, Single b) {
  const double product = a.value * b.value;
  if (host::is_ready(product)) [[likely]]
    return Single{product + 0.0};
  if (!host::is_in_range(product)) [[unlikely]]
    return std::nullopt;
  return host::to_even(product);
}

}  // namespace typein::gw
