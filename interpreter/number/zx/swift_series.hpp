// The sum of series.hpp, for a series whose every coefficient outweighs all those before it.
//
// The roundings of the small early terms seldom reach the sum. So those terms are only estimated, and the two
// lanes take the last steps from the lowest and the highest values that the machine could have had. Each step
// is monotonic, so if the lanes end up equal, that is the machine's sum too. If not, every step is taken.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <utility>

#include "number/zx/series.hpp"

namespace typein::zx {
namespace clenshaw {

using lanes::Reals;

constexpr double power_of_two_in(double x) {
  return std::bit_cast<double>(std::bit_cast<quick::Bits>(x) & quick::exponent_field);
}

/// What is known of a term of the recurrence, whatever z is.
struct Term {
  double coefficient = 0;
  double rest = 0;   ///< The most that is added to the coefficient.
  double size = 0;   ///< The most that they come to.
  double error = 0;  ///< The most that all the machine's roundings so far have changed that.
};

/// The product and the difference are out by at most five quarters of the last place of the rest. Adding
/// the coefficient loses half of its last place, and a whole one more if it carries.
template <std::size_t count>
constexpr std::array<Term, count> terms_of(const std::array<Number, count>& coefficients) {
  constexpr double slack = 1.001;
  std::array<Term, count> terms;
  Term previous;
  Term earlier;
  for (std::size_t i = 0; i < count; ++i) {
    const double coefficient = coefficients[i].to_double();
    const double rest = (2 * previous.size + earlier.size) * slack;
    const double size = rest + (coefficient < 0 ? -coefficient : coefficient);
    const double power = power_of_two_in(coefficient);
    const double rounding = (1.25 * power_of_two_in(rest) + (size < 2 * power ? 0.5 : 1.5) * power) * 0x1p-31;
    terms[i] = {coefficient, rest, size, (2 * previous.error + earlier.error + rounding) * slack};
    earlier = std::exchange(previous, terms[i]);
  }
  return terms;
}

/// Terms `count` - 1 and `count` - 2 as polynomials in 2z, from the lowest power up.
template <std::size_t count>
constexpr auto polynomials_of(const Term* terms) {
  std::array<double, count> latest{};
  std::array<double, count> previous{};
  for (std::size_t i = 0; i < count; ++i) {
    std::array<double, count> next{terms[i].coefficient - previous[0]};
    for (std::size_t power = 1; power < count; ++power) next[power] = latest[power - 1] - previous[power];
    previous = std::exchange(latest, next);
  }
  return std::pair{latest, previous};
}

/// Two polynomials at once, by Estrin's scheme, whose products need not wait for each other.
template <const auto& polynomials, std::size_t first, std::size_t count>
Reals estimate(Reals x) {
  if constexpr (count == 1) {
    return Reals{polynomials.first[first], polynomials.second[first]};
  } else {
    constexpr std::size_t lower = std::bit_ceil(count) / 2;
    Reals power = x;
#pragma GCC unroll 4
    for (std::size_t exponent = 1; exponent < lower; exponent *= 2) power *= power;
    return estimate<polynomials, first, lower>(x) +
           estimate<polynomials, first + lower, count - lower>(x) * power;
  }
}

/// Adding this to a sum of at most `size` sends a half upwards. It is too small to do anything else, if each
/// operand is zero or at least 2^-17 of `size`.
constexpr double nudge_for(double size) { return power_of_two_in(size) * 0x1p-50; }

/// The machine's second rounding of a sum, which has an effect only after a carry.
inline Reals without_carry(Reals sum, double size) {
  return lanes::rounded(sum + nudge_for(size), quick::last_place);
}

inline Reals power_of_two_in(Reals x) { return lanes::reals_of(lanes::bits_of(x) & quick::exponent_field); }

/// x - y + the coefficient. The machine rounds the difference to its larger operand's last place, then to the
/// next if it carries, and then to the coefficient's. Rounding halves upwards to each in turn is the same as
/// adding half of each, and cutting once.
inline Reals next_term(Reals x, Reals y, const Term& term) {
  const Reals difference = x + (nudge_for(term.rest) - y);
  const Reals larger = quick::larger_power(x, y);
  const Reals place = larger * 0x1p-31;
  const Reals carry = lanes::magnitude(difference) >= larger + larger ? place : Reals{};
  const double power = power_of_two_in(term.coefficient);
  const double pivot = power * 0x1.8p21;
  const Reals sum = (difference + larger * 0x1p-32 + carry + pivot) - (pivot - term.coefficient);
  return term.size < 2 * power ? sum : without_carry(sum, term.size);
}

/// Of the last term and the last but two, which is far smaller.
inline Reals total(Reals latest, Reals earlier, double size) {
  const Reals pivot = quick::pivot_for(power_of_two_in(latest));
  return without_carry((nudge_for(size) - earlier + pivot) + (latest - pivot), size);
}

inline Reals exchanged(Reals x) { return Reals{x[1], x[0]}; }

inline Reals bounds(Reals estimate, const Term& term, lanes::Bits sign) {
  const Reals errors = lanes::reals_of(lanes::bits_of(Reals{-term.error, term.error}) ^ sign);
  return lanes::rounded(estimate + errors, quick::last_place);
}

}  // namespace clenshaw

/// For a `z` from -1 to 1.
template <const auto& coefficients>
Swift swift_series(Swift z) {
  using namespace clenshaw;
  static constexpr auto terms = terms_of(coefficients);
  // With this much error, the lanes disagree about once in a hundred sums.
  constexpr std::size_t estimated =
      std::ranges::count_if(terms, [](const Term& term) { return term.error < 0x1p-39; });
  static_assert(std::ranges::all_of(terms, [](const Term& term) { return term.rest < term.size / 3; }));
  const Swift two_z = twice(z);

  static constexpr auto polynomials = polynomials_of<estimated>(terms.data());
  const Reals estimates = estimate<polynomials, 0, estimated>(two_z.values());

  // Each product by a negative z exchanges the lowest and the highest.
  Reals latest = bounds(lanes::both(estimates[0]), terms[estimated - 1], lanes::Bits{});
  Reals previous =
      bounds(lanes::both(estimates[1]), terms[estimated - 2], lanes::bits_of(z.values()) & quick::sign_bit);
  Reals earlier{};
  lanes::Bits doubts{};
#pragma GCC unroll 4
  for (std::size_t i = estimated; i < terms.size(); ++i) {
    earlier = exchanged(std::exchange(previous, latest));
    const Swift product = Swift(latest, doubts) * two_z;
    doubts = product.doubts();
    latest = next_term(product.values(), earlier, terms[i]);
  }
  const Reals sum = total(latest, earlier, 2 * terms.back().size);
  const double size = std::abs(z.to_double());
  if (sum[0] == sum[1] && (size >= 0x1p-14 || size == 0)) [[likely]]
    return Swift(sum, doubts);
  return size == 0 ? Swift(sum, ~lanes::Bits{}) : series(z, coefficients);
}

}  // namespace typein::zx
