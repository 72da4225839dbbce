#include "number/zx/arithmetic.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "base/error.hpp"

namespace typein::zx {
namespace {

constexpr std::uint32_t top_bit = 0x8000'0000;

/// A number in the integer form. Only in an irregular one is the sign byte other than 0 or 255.
struct Integer {
  std::uint8_t sign;
  std::uint16_t word;
};

Integer integer_of(Number x) {
  const Number::Bytes bytes = x.bytes();
  return {bytes[1], static_cast<std::uint16_t>(bytes[2] | bytes[3] << 8)};
}

Number number_of(Integer x, std::uint8_t fifth_byte = 0) {
  return Number::from_bytes(
      {0, x.sign, static_cast<std::uint8_t>(x.word), static_cast<std::uint8_t>(x.word >> 8), fifth_byte});
}

/// Negates the word if the sign byte is 255, leaves it if that is 0, and garbles it as the machine does if
/// not.
std::uint16_t apply_sign(Integer x) {
  const int low = ((x.word & 0xFF) ^ x.sign) - x.sign;
  const int high = ((x.word >> 8) + x.sign + (low < 0)) ^ x.sign;
  return high << 8 | (low & 0xFF);
}

Number signed_integer(std::uint8_t sign, std::uint16_t magnitude) {
  return number_of({sign, apply_sign({sign, magnitude})});
}

/// A number in the floating form. Zero has an exponent and a mantissa of 0.
struct Floating {
  bool negative = false;
  int exponent = 0;
  std::uint32_t mantissa = 0;

  std::int64_t signed_mantissa() const { return negative ? -std::int64_t{mantissa} : mantissa; }
};

Floating floating_of(Number x) {
  x = restack(x);
  if (x.is_zero()) return {};
  return {x.is_negative(), x.exponent(), x.mantissa()};
}

/// Normalises a 64-bit fraction and rounds it to 32 bits, with a half going away from zero.
Number normalise(bool negative, int exponent, std::uint64_t fraction) {
  if (fraction == 0) return {};
  const int shift = std::countl_zero(fraction);
  fraction <<= shift;
  exponent -= shift;
  const std::uint32_t sign = negative ? top_bit : 0;
  if (exponent < 0) return {};
  if (exponent == 0) return Number::floating(1, sign);  // A near miss gives the smallest number.
  const std::uint64_t mantissa = (fraction >> 32) + (fraction >> 31 & 1);
  exponent += static_cast<int>(mantissa >> 32);
  if (exponent > 255) throw BasicError{Fault::Overflow};
  return Number::floating(exponent, sign | (mantissa & ~top_bit));
}

/// A half goes towards plus infinity.
std::int64_t shift_right_rounding(std::int64_t value, int places) {
  if (places == 0) return value;
  return ((value >> std::min(places - 1, 63)) + 1) >> 1;
}

Number add_floating(Floating larger, Floating smaller) {
  if (larger.exponent < smaller.exponent) std::swap(larger, smaller);
  std::int64_t sum = larger.signed_mantissa() +
                     shift_right_rounding(smaller.signed_mantissa(), larger.exponent - smaller.exponent);
  const int carry = std::abs(sum) >> 32;
  sum = shift_right_rounding(sum, carry);
  return normalise(sum < 0, larger.exponent + carry, static_cast<std::uint64_t>(std::abs(sum)) << 32);
}

}  // namespace

Number add(Number a, Number b) {
  if (!a.is_floating() && !b.is_floating()) {
    const Integer x = integer_of(a);
    const Integer y = integer_of(b);
    const int sum = x.word + y.word;
    const std::uint8_t sign = x.sign + y.sign + (sum >> 16);
    // This lets -65536 through, which nothing else understands.
    if (sign == 0 || sign == 0xFF) return number_of({sign, static_cast<std::uint16_t>(sum)}, a.bytes()[4]);
  }
  return add_floating(floating_of(a), floating_of(b));
}

Number subtract(Number a, Number b) { return add(a, negate(b)); }

Number multiply(Number a, Number b) {
  if (!a.is_floating() && !b.is_floating()) {
    const Integer x = integer_of(a);
    const Integer y = integer_of(b);
    const std::uint32_t product = std::uint32_t{apply_sign(x)} * apply_sign(y);
    if (product == 0) return {};
    if (product <= Number::largest_small) return signed_integer(x.sign ^ y.sign, product);
  }
  const Floating x = floating_of(a);
  const Floating y = floating_of(b);
  return normalise(x.negative != y.negative, x.exponent + y.exponent - 128,
                   std::uint64_t{x.mantissa} * y.mantissa);
}

Number divide(Number a, Number b) {
  const Floating x = floating_of(a);
  const Floating y = floating_of(b);
  if (y.mantissa == 0) throw BasicError{Fault::Overflow};
  // Only 33 bits are worked out. When the first is 0, none is left to round with.
  const std::uint64_t quotient = (std::uint64_t{x.mantissa} << 32) / y.mantissa;
  return normalise(x.negative != y.negative, x.exponent - y.exponent + 129, quotient << 31);
}

Number negate(Number x) {
  if (x.is_zero()) return x;
  if (x.is_floating()) return Number::from_double(-x.to_double());
  const Integer integer = integer_of(x);
  return signed_integer(~integer.sign, apply_sign(integer));
}

Number abs(Number x) {
  if (x.is_floating()) return x.is_negative() ? negate(x) : x;
  return Number::whole(apply_sign(integer_of(x)));
}

Number sign(Number x) {
  if (x.is_zero()) return x;
  return Number::whole(x.is_negative() ? -1 : 1);
}

Number truncate(Number x) {
  if (!x.is_floating()) return x;
  const int whole_bits = x.exponent() - 128;
  if (whole_bits <= 0) return {};
  if (whole_bits >= 32) return x;
  const std::uint32_t magnitude = x.mantissa() >> (32 - whole_bits);
  // The machine takes -65536 for a small integer too.
  if (x.is_negative() && magnitude <= 65536) return signed_integer(0xFF, magnitude);
  return Number::whole(x.is_negative() ? -static_cast<int>(magnitude) : static_cast<int>(magnitude));
}

Number floor(Number x) {
  const Number whole = truncate(x);
  if (!x.is_negative() || equal(x, whole)) return whole;
  return subtract(whole, Number::whole(1));
}

Number restack(Number x) {
  if (x.is_floating()) return x;
  const Integer integer = integer_of(x);
  const int magnitude = apply_sign(integer);
  return Number::from_double(integer.sign & 1 ? -magnitude : magnitude);
}

bool less(Number a, Number b) { return subtract(b, a).is_positive(); }

bool equal(Number a, Number b) { return subtract(a, b).is_zero(); }

std::optional<Rounded> round(Number x) {
  if (x.is_small()) return Rounded{static_cast<std::uint16_t>(std::abs(x.small())), x.is_negative()};
  if (x.is_floating()) x = floor(add(x, Number::from_double(0.5)));
  if (x.is_floating()) return std::nullopt;
  return Rounded{apply_sign(integer_of(x)), x.is_negative()};
}

Rounded within(std::optional<Rounded> rounded, int largest, bool may_be_negative) {
  if (!rounded || rounded->magnitude > largest || (rounded->negative && !may_be_negative))
    throw BasicError{Fault::IntegerOutOfRange};
  return *rounded;
}

std::uint8_t to_byte(Number x) { return within(round(x), 0xFF, false).magnitude; }

std::uint16_t to_word(Number x) { return within(round(x), 0xFFFF, false).magnitude; }

Rounded to_signed_byte(Number x) { return within(round(x), 0xFF, true); }

}  // namespace typein::zx
