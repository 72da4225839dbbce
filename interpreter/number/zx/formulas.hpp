// The steps of the functions, for a Number or a Swift. Their order decides the last bit of each result, so do
// not simplify it.
#pragma once

#include <array>

#include "number/zx/model.hpp"
#include "number/zx/operators.hpp"
#include "number/zx/series.hpp"
#include "number/zx/swift_series.hpp"

namespace typein::zx::formulas {

inline constexpr Number one = Number::whole(1);

inline constexpr Number log2_of_e = Number::from_double(0x1.71547652p+0);
inline constexpr Number ln_of_2 = Number::from_double(0x1.62e42ffp-1);
inline constexpr Number turns_per_radian = Number::from_double(0x1.45f306dcp-3);
inline constexpr Number four_fifths = Number::from_double(0x1.9999999ap-1);

template <class... Doubles>
constexpr auto coefficients_of(Doubles... values) {
  return std::array{Number::from_double(values)...};
}

// Chebyshev coefficients, as short as the machine keeps them.
inline constexpr auto exp_coefficients =
    coefficients_of(0x1.6cp-30, 0x1.caccp-25, 0x1.f0ca8p-20, 0x1.c06592p-15, 0x1.43ef5e48p-10,
                    0x1.5f616028p-6, 0x1.fd7728bp-3, 0x1.74fdf19ep+0);
inline constexpr auto ln_coefficients = coefficients_of(
    -0x1.58p-32, 0x1.12p-29, -0x1.b54ap-27, 0x1.618ap-24, -0x1.2154p-21, 0x1.e0dec2p-19, -0x1.97b52cp-16,
    0x1.633f68p-13, -0x1.41fcb9f8p-10, 0x1.3687946cp-7, -0x1.4f38fcbcp-4, 0x1.dc470126p-1);
inline constexpr auto sin_coefficients = coefficients_of(-0x1.ccp-29, 0x1.3e16p-21, -0x1.1e71dcp-14,
                                                         0x1.2ac77646p-8, -0x1.241b9bdap-3, 0x1.46ba37d4p+0);
inline constexpr auto atn_coefficients = coefficients_of(
    -0x1.64p-33, 0x1.1cp-30, -0x1.c91ap-28, 0x1.7378p-25, -0x1.31fap-22, 0x1.006ceap-19, -0x1.b7d168p-17,
    0x1.8588p-14, -0x1.6a126d7cp-11, 0x1.6ce636bap-8, -0x1.b1bcc77cp-5, 0x1.c3436618p-1);

inline Number twice(Number x) {
  return quick::in_range(x.bits()) ? x.with_exponent(x.exponent() + 1) : x + x;
}

inline Number fraction_of(Number x, Number whole) { return x - whole; }
inline Number less_one(Number x) { return x - one; }

inline Number magnitude_of(Number x) {
  const Maybe<Number> magnitude = quick_abs(x);
  return magnitude ? *magnitude : abs(x);
}

inline Number whole_part(const Model& model, Number x) {
  const Maybe<Number> whole = quick_floor(x);
  return whole ? *whole : model.floor(x);
}
inline Swift whole_part(const Model& /*model*/, Swift x) { return floor(x); }

inline Number nearest(const Model& model, Number x) { return whole_part(model, x + half); }
inline Swift nearest(const Model& /*model*/, Swift x) { return nearest_whole(x); }

template <const auto& coefficients>
Number series_at(Number z) {
  return series(z, coefficients);
}
template <const auto& coefficients>
Swift series_at(Swift z) {
  return swift_series<coefficients>(z);
}

/// An odd function of x from -1 to 1, whose ratio to x is the series in x squared.
template <const auto& coefficients, class T>
T odd_series(T x) {
  return series_at<coefficients>(less_one(twice(x * x))) * x;
}

template <class T>
struct Power {
  T fraction;
  T exponent;  ///< Of two.
};

template <class T>
Power<T> exp(const Model& model, T x) {
  const T doublings = log2_of_e * x;
  const T whole = whole_part(model, doublings);
  return {series_at<exp_coefficients>(less_one(twice(fraction_of(doublings, whole)))), whole};
}

/// Of (1 + excess) times 2 to the power `doublings`. The excess is from -0.2 to 0.6.
template <class T>
T ln(T excess, T doublings) {
  return ln_of_2 * doublings + series_at<ln_coefficients>(excess * Number::from_double(2.5) - half) * excess;
}

template <class T>
Reduced<T> reduce_angle(const Model& model, T radians) {
  const T turns = turns_per_radian * radians;
  const T quarters = twice(twice(turns - nearest(model, turns)));
  const T excess = less_one(magnitude_of(quarters));
  if (!excess.is_positive()) return {quarters, false};
  return {quarters.is_negative() ? less_one(excess) : -less_one(excess), true};
}

template <class T>
T sin(Reduced<T> angle) {
  return odd_series<sin_coefficients>(angle.quarter_turns);
}

template <class T>
T cos(Reduced<T> angle) {
  const T complement = less_one(magnitude_of(angle.quarter_turns));
  return odd_series<sin_coefficients>(angle.folded ? complement : -complement);
}

template <class T>
T tan(Reduced<T> angle) {
  return sin(angle) / cos(angle);
}

}  // namespace typein::zx::formulas
