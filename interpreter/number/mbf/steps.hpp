// The constants and steps that the maths functions of singles are made of.
#pragma once

#include <array>
#include <cstddef>

#include "number/mbf/arithmetic.hpp"
#include "number/mbf/quick.hpp"

namespace typein::mbf::steps {

template <class... Bits>
constexpr auto singles(Bits... bits) {
  return std::array{Single::from_bits(bits)...};
}

inline constexpr Single one{1};
inline constexpr Single half{0.5};
inline constexpr Single quarter{0.25};
inline constexpr Single largest = Single::from_bits(0xFF7F'FFFF);
inline constexpr Single half_pi = Single::from_bits(0x8149'0FDB);
inline constexpr Single ln_2 = Single::from_bits(0x8031'7218);
inline constexpr Single log2_e = Single::from_bits(0x8138'AA3B);

// These operators are for steps that stay well inside the exponent range, so they check none.

inline Single operator*(Single a, Single b) { return host::rounded(a.value * b.value); }
inline Single operator/(Single a, Single b) { return host::rounded(a.value / b.value); }

[[gnu::noinline, gnu::cold]] inline Single plain_sum(Single a, Single b) {
  NoAlarm none;
  return add(a, b, none);
}

inline Single operator+(Single a, Single b) {
  const double sum = a.value + b.value;
  if (host::is_doubtful(sum, a, b)) [[unlikely]]
    return plain_sum(a, b);
  return host::rounded(sum);
}

inline Single operator-(Single a, Single b) { return a + negate(b); }

inline Single checked_product(Single a, Single b, Alarm& alarm) {
  const auto product = quick_multiply(a, b);
  return product ? *product : multiply(a, b, alarm);
}

inline Single whole_part(Single x) {
  const auto whole = quick_floor(x);
  return whole ? *whole : floor(x);
}

inline Single negate_if(bool condition, Single x) { return condition ? negate(x) : x; }

/// A positive number as a fraction from a half up to one, times a power of two.
struct Split {
  Single fraction;
  Single exponent;
};

inline Split split(Single x) {
  const std::uint64_t bits = host::bits_of(x.value);
  const int exponent = static_cast<int>(bits >> 52) - static_cast<int>(Single::host_bias + 128);
  return {{std::bit_cast<double>(bits << 12 >> 12 | host::bits_of(0.5))}, Single::from_int(exponent)};
}

/// For a whole number from -128 to 126.
inline Single power_of_two(Single exponent) {
  return Single::from_bits(static_cast<std::uint32_t>(static_cast<int>(exponent.value) + 129) << 24);
}

template <std::size_t Count>
Single polynomial(const std::array<Single, Count>& coefficients, Single x) {
  // These are the operators above, but that each result stays in its lane.
  lanes::Reals sum = host::in_lane(coefficients[0]);
#pragma GCC unroll 8
  for (std::size_t i = 1; i < Count; ++i) {
    const lanes::Reals product = lanes::rounded(sum * host::in_lane(x), host::unit);
    const lanes::Reals exact = product + host::in_lane(coefficients[i]);
    sum = lanes::rounded(exact, host::unit);
    if (host::is_doubtful(exact[0], {product[0]}, coefficients[i])) [[unlikely]]
      sum = host::in_lane(plain_sum({product[0]}, coefficients[i]));
  }
  return {sum[0]};
}

/// A polynomial in the odd powers. A square too small for the format is too small to change the sum.
template <std::size_t Count>
Single odd_polynomial(const std::array<Single, Count>& coefficients, Single x) {
  return x * polynomial(coefficients, x * x);
}

}  // namespace typein::mbf::steps
