// The order of the operations in this file decides the last bit of each result. Do not simplify it.
#include "number/zx/functions.hpp"

#include <array>
#include <cstdlib>
#include <span>

#include "base/error.hpp"
#include "number/zx/model.hpp"
#include "number/zx/operators.hpp"
#include "number/zx/series.hpp"

namespace typein::zx {
namespace {

constexpr Number one = Number::whole(1);

constexpr Number log2_of_e = Number::from_double(0x1.71547652p+0);
constexpr Number ln_of_2 = Number::from_double(0x1.62e42ffp-1);
constexpr Number turns_per_radian = Number::from_double(0x1.45f306dcp-3);
constexpr Number four_fifths = Number::from_double(0x1.9999999ap-1);

template <class... Doubles>
constexpr auto coefficients_of(Doubles... values) {
  return std::array{Number::from_double(values)...};
}

// Chebyshev coefficients, as short as the machine keeps them.
constexpr auto exp_coefficients =
    coefficients_of(0x1.6cp-30, 0x1.caccp-25, 0x1.f0ca8p-20, 0x1.c06592p-15, 0x1.43ef5e48p-10,
                    0x1.5f616028p-6, 0x1.fd7728bp-3, 0x1.74fdf19ep+0);
constexpr auto ln_coefficients = coefficients_of(
    -0x1.58p-32, 0x1.12p-29, -0x1.b54ap-27, 0x1.618ap-24, -0x1.2154p-21, 0x1.e0dec2p-19, -0x1.97b52cp-16,
    0x1.633f68p-13, -0x1.41fcb9f8p-10, 0x1.3687946cp-7, -0x1.4f38fcbcp-4, 0x1.dc470126p-1);
constexpr auto sin_coefficients = coefficients_of(-0x1.ccp-29, 0x1.3e16p-21, -0x1.1e71dcp-14, 0x1.2ac77646p-8,
                                                  -0x1.241b9bdap-3, 0x1.46ba37d4p+0);
constexpr auto atn_coefficients = coefficients_of(
    -0x1.64p-33, 0x1.1cp-30, -0x1.c91ap-28, 0x1.7378p-25, -0x1.31fap-22, 0x1.006ceap-19, -0x1.b7d168p-17,
    0x1.8588p-14, -0x1.6a126d7cp-11, 0x1.6ce636bap-8, -0x1.b1bcc77cp-5, 0x1.c3436618p-1);

Number twice(Number x) { return quick::in_range(x.bits()) ? x.with_exponent(x.exponent() + 1) : x + x; }

Number magnitude_of(Number x) {
  const Maybe<Number> magnitude = quick_abs(x);
  return magnitude ? *magnitude : abs(x);
}

/// An odd function of x from -1 to 1, whose ratio to x is the series in x squared.
Number odd_series(Number x, std::span<const Number> coefficients) {
  return x * tame_series(twice(x * x) - one, coefficients);
}

Number sine_of(ReducedAngle angle) { return odd_series(angle.quarter_turns, sin_coefficients); }

Number cosine_of(ReducedAngle angle) {
  const Number complement = magnitude_of(angle.quarter_turns) - one;
  return odd_series(angle.folded ? complement : -complement, sin_coefficients);
}

}  // namespace

Number Model::whole_part(Number x) const {
  const Maybe<Number> whole = quick_floor(x);
  return whole ? *whole : floor(x);
}

Number Model::exp(Number x) const {
  const Number doublings = restack(x) * log2_of_e;
  const Number whole = whole_part(doublings);
  const Number scaled = tame_series(twice(doublings - whole) - one, exp_coefficients);
  // The broken -65536 counts as 0 here.
  const double exponent = scaled.exponent() + whole.to_double();
  if (exponent > 255) throw BasicError{Fault::Overflow};
  return exponent > 0 ? scaled.with_exponent(static_cast<int>(exponent)) : Number{};
}

Number ln(Number x) {
  x = restack(x);
  if (!x.is_positive()) throw BasicError{Fault::InvalidArgument};
  // Split x into a power of two and a factor from 0.8 to 1.6.
  const int exponent = x.mantissa() > four_fifths.mantissa() ? 0x80 : 0x81;
  const Number doublings = Number::whole(x.exponent() - exponent);
  const Number excess = x.with_exponent(exponent) - half - half;
  return doublings * ln_of_2 +
         excess * tame_series(excess * Number::from_double(2.5) - half, ln_coefficients);
}

Number Model::power(Number base, Number exponent) const {
  if (!base.is_zero()) return exp(exponent * ln(base));
  if (exponent.is_zero()) return one;
  if (exponent.is_negative()) throw BasicError{Fault::Overflow};
  return {};
}

Number sqr(Number x) { return x.is_zero() ? x : power(x, half); }

ReducedAngle Model::reduce_angle(Number radians) const {
  const Number turns = restack(radians) * turns_per_radian;
  const Number quarters = twice(twice(turns - whole_part(turns + half)));
  const Number excess = magnitude_of(quarters) - one;
  if (!excess.is_positive()) return {quarters, false};
  return {quarters.is_negative() ? excess - one : -(excess - one), true};
}

Number Model::sin(Number x) const { return sine_of(reduce_angle(x)); }

Number Model::cos(Number x) const { return cosine_of(reduce_angle(x)); }

Number Model::tan(Number x) const {
  const ReducedAngle angle = reduce_angle(x);
  return sine_of(angle) / cosine_of(angle);
}

Number atn(Number x) {
  x = restack(x);
  if (std::abs(x.to_double()) < 1) return odd_series(x, atn_coefficients);
  const Number reciprocal = -one / x;
  return (reciprocal.is_negative() ? half_pi : -half_pi) + odd_series(reciprocal, atn_coefficients);
}

Number asn(Number x) { return twice(atn(x / (sqr(-(x * x - one)) + one))); }

Number acs(Number x) { return -(asn(x) - half_pi); }

Number power(Number base, Number exponent) { return spectrum_model.power(base, exponent); }
Number exp(Number x) { return spectrum_model.exp(x); }
Number sin(Number x) { return spectrum_model.sin(x); }
Number cos(Number x) { return spectrum_model.cos(x); }
Number tan(Number x) { return spectrum_model.tan(x); }

Random rnd(std::uint16_t seed) {
  const std::uint16_t next = (seed + 1) * 75 % 65537 - 1;
  return {next, Number::from_double(next / 65536.0)};
}

Division Model::n_mod_m(Number n, Number m) const {
  const Number ratio = n / m;
  const Number quotient = whole_part(ratio);
  // INT of a negative number overwrites the memory in which the machine keeps m.
  if (ratio.is_negative()) m = truncate(ratio);
  return {n - m * quotient, quotient};
}

Number scale_by_ten(Number x, int exponent) {
  Number factor = Number::whole(10);
  for (int remaining = std::abs(exponent); remaining != 0; remaining >>= 1) {
    if (remaining & 1) x = exponent < 0 ? x / factor : x * factor;
    if (remaining > 1) factor = factor * factor;
  }
  return x;
}

}  // namespace typein::zx
