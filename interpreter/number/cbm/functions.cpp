// The original's approximations, step for step, since every rounding shows in the last digit.
#include "number/cbm/functions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

#include "number/cbm/steps.hpp"

namespace typein::cbm {
namespace {

using namespace steps;

template <class... Bits>
constexpr auto numbers(Bits... bits) {
  return std::array{from_bits(bits)...};
}

constexpr Single one{1};
constexpr Single half{0.5};
constexpr Single quarter{0.25};
constexpr Single half_pi = from_bits(0x81'490F'DAA2);
constexpr Single two_pi = from_bits(0x83'490F'DAA2);
constexpr Single root_half = from_bits(0x80'3504'F334);
constexpr Single root_two = from_bits(0x81'3504'F334);
constexpr Single ln_2 = from_bits(0x80'3172'17F8);
constexpr Single log2_e = from_bits(0x81'38AA'3B29);

// Coefficients, the highest power first.
constexpr auto log2_series = numbers(0x7F'5E56'CB79, 0x80'139B'0B64, 0x80'7638'9316, 0x82'38AA'3B20);
constexpr auto exp2_series = numbers(0x71'3458'3E56, 0x74'167E'B31B, 0x77'2FEE'E385, 0x7A'1D84'1C2A,
                                     0x7C'6359'580A, 0x7E'75FD'E7C6, 0x80'3172'1810, 0x81'0000'0000);
constexpr auto sine_series =
    numbers(0x84'E61A'2D1B, 0x86'2807'FBF8, 0x87'9968'8901, 0x87'2335'DFE1, 0x86'A55D'E728, 0x83'490F'DAA2);
constexpr auto arctangent_series =
    numbers(0x76'B383'BDD3, 0x79'1EF4'A6F5, 0x7B'83FC'B010, 0x7C'0C1F'67CA, 0x7C'DE53'CBC1, 0x7D'1464'704C,
            0x7D'B7EA'517A, 0x7D'6330'887E, 0x7E'9244'993A, 0x7E'4CCC'91C7, 0x7F'AAAA'AA13, 0x81'0000'0000);

Single negate_if(bool condition, Single x) { return condition ? negate(x) : x; }

/// The 40 bits of a number's fraction, with the leading one.
std::uint64_t fraction_bits(Single x) {
  return x.value == 0 ? 0 : host::fraction_of(host::bits_of(x.value)) >> 24;
}

int exponent_byte(Single x) {
  return x.value == 0 ? 0 : static_cast<int>(host::exponent_of(host::bits_of(x.value)) - Single::host_bias);
}

/// Multiplies by 2^places, which is not far beyond the format's range.
Single shifted(Single x, int places) {
  return {x.value * host::from(static_cast<std::uint64_t>(1023 + places) << 52)};
}

Single plain_polynomial(std::span<const Single> coefficients, Single x) {
  Single sum = coefficients[1] + coefficients[0] * x;
  for (const Single coefficient : coefficients.subspan(2)) sum = coefficient + x * sum;
  return sum;
}

/// The plain polynomial, but keeping the sum as integers between its steps, which is faster. It leaves
/// the rare slips, and any x too small to count, to the plain one.
template <std::size_t Count>
Single polynomial(const std::array<Single, Count>& coefficients, Single x) {
  x = rounded(x);
  if (abs(x).value < 0x1p-20) return plain_polynomial(coefficients, x);
  const std::uint64_t multiplicand = fraction_bits(x) << 24;
  const int x_exponent = exponent_byte(x) - 128;

  const Single first = coefficients[1] + coefficients[0] * x;
  std::uint64_t fraction = fraction_bits(first);
  int exponent = exponent_byte(first);
  bool negative = first.value < 0;
  bool doubtful = false;
#pragma GCC unroll 10
  for (std::size_t i = 2; i < Count; ++i) {
    doubtful |= host::trips_multiplication(fraction * host::fine_unit);
    const auto product = static_cast<std::uint64_t>(host::Wide{multiplicand} * fraction >> 64);
    const int lacking = 1 - static_cast<int>(product >> 39);
    const int product_exponent = exponent + x_exponent - lacking;
    const int term_exponent = exponent_byte(coefficients[i]);
    const int top = std::max(product_exponent, term_exponent);
    const auto term = static_cast<std::int64_t>(fraction_bits(coefficients[i]) >> (top - term_exponent));
    const auto aligned = static_cast<std::int64_t>(product << lacking >> (top - product_exponent));

    const bool term_negative = coefficients[i].value < 0;
    const bool alike = term_negative == (negative != (x.value < 0));
    const std::int64_t sum = alike ? term + aligned + (product_exponent == term_exponent) : term - aligned;
    const auto size = static_cast<std::uint64_t>(std::abs(sum));
    if (size < 1U << 24) return plain_polynomial(coefficients, x);
    const int zeros = std::countl_zero(size);
    fraction = size << zeros >> 24;
    exponent = top + 24 - zeros;
    negative = term_negative != (sum < 0);
  }
  if (doubtful) return plain_polynomial(coefficients, x);
  return negate_if(negative, shifted({static_cast<double>(fraction)}, exponent - 168));
}

template <std::size_t Count>
Single odd_polynomial(const std::array<Single, Count>& coefficients, Single x) {
  x = rounded(x);
  return x * polynomial(coefficients, x * x);
}

/// An angle as the fraction of a turn, within a quarter of zero, that has the same sine.
struct Folded {
  Single turn;
  bool cosine_negative;
};

Folded fold(Single radians) {
  const Single turns = rounded(radians / two_pi);
  const Single to_peak = quarter - (turns - cbm::floor(turns));
  if (to_peak.value >= 0) return {quarter - to_peak, false};
  const Single to_trough = half + to_peak;
  return {negate(quarter - abs(to_trough)), to_trough.value >= 0};
}

/// EXP adds 80 to the rounding byte, which a carry out of the fraction does not shift.
Single nudged(Single x) {
  if (x.value == 0) return x;
  std::uint64_t fraction = fraction_bits(x) + 80;
  if (fraction >> 40 != 0) fraction += fraction & 0xFF;
  return negate_if(x.value < 0, shifted({static_cast<double>(fraction)}, exponent_byte(x) - 168));
}

}  // namespace

Single power(Single base, Single exponent) {
  base = rounded(base);
  if (exponent.value == 0) return one;
  if (base.value == 0) return base;
  exponent = rounded(exponent);
  if (base.value < 0 && cbm::floor(exponent) != exponent) throw BasicError{Fault::InvalidArgument};
  const bool negative = base.value < 0 && std::fmod(exponent.value, 2) != 0;
  return negate_if(negative, cbm::exp(exponent * cbm::log(abs(base))));
}

Single sqr(Single x) { return power(x, half); }

Single log(Single x) {
  if (x.value <= 0) throw BasicError{Fault::InvalidArgument};
  const int exponent = exponent_byte(x) - 128;
  const Single ratio = one - root_two / (root_half + shifted(x, -exponent));
  return ln_2 * (negate(half) + odd_polynomial(log2_series, ratio) + Single::from_int(exponent));
}

Single exp(Single x) {
  const Single doublings = nudged(log2_e * x);
  const Single whole = cbm::floor({host::from(host::bits_of(doublings.value) & -host::unit)});
  if (whole.value >= 127) throw BasicError{Fault::Overflow};
  if (whole.value <= -128) return {};
  const Single result =
      shifted(polynomial(exp2_series, negate(whole - doublings)), static_cast<int>(whole.value));
  return exponent_byte(result) > 0 ? result : Single{};
}

Single sin(Single x) { return odd_polynomial(sine_series, fold(x).turn); }

Single cos(Single x) { return cbm::sin(half_pi + x); }

Single tan(Single x) {
  const auto [turn, cosine_negative] = fold(x);
  const Single complement = negate_if(cosine_negative, quarter - abs(rounded(turn)));
  return odd_polynomial(sine_series, turn) / odd_polynomial(sine_series, complement);
}

Single atn(Single x) {
  const Single size = abs(x);
  return negate_if(x.value < 0, size.value < 1 ? odd_polynomial(arctangent_series, size)
                                               : half_pi - odd_polynomial(arctangent_series, one / size));
}

Single random(Single seed, Single x, std::uint16_t timer, std::uint16_t time_of_day) {
  constexpr Single multiplier = from_bits(0x98'3544'7A00);
  constexpr Single addend = from_bits(0x68'28B1'4600);
  if (x.value > 0) x = addend + multiplier * seed;
  // The fraction's four bytes are reversed, and the exponent becomes the rounding byte.
  auto bytes = static_cast<std::uint32_t>(fraction_bits(x) >> 8);
  if (x.value == 0)
    bytes =
        (timer & 0xFFU) | (time_of_day & 0xFFU) << 8 | (timer & 0xFF00U) << 8 | (time_of_day & 0xFF00U) << 16;
  const std::uint64_t fraction = std::uint64_t{__builtin_bswap32(bytes)} << 8 | exponent_byte(x);
  return rounded(shifted({static_cast<double>(fraction)}, -40));
}

}  // namespace typein::cbm
