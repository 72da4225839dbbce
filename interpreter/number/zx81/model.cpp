#include "number/zx81/model.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "number/zx/decimal.hpp"
#include "number/zx/operators.hpp"

namespace typein::zx81 {
namespace {

using zx::Number;

Number add(Number a, Number b) { return zx::add(zx::restack(a), zx::restack(b)); }

/// Adding zero turns the host's negative zero into zero.
Number floor(Number x) { return Number::from_double(std::floor(x.to_double()) + 0.0); }
Number truncate(Number x) { return Number::from_double(std::trunc(x.to_double()) + 0.0); }

/// A half goes away from zero, and what rounds to 0 keeps its sign.
std::optional<zx::Rounded> round(Number x) {
  const double magnitude = std::round(std::abs(x.to_double()));
  if (magnitude > Number::largest_small) return std::nullopt;
  return zx::Rounded{static_cast<std::uint16_t>(magnitude), x.is_negative()};
}

/// Spaces count for nothing, and any part may have no digits.
std::optional<zx::Literal> read_decimal(std::string_view text) {
  std::string_view rest = text;
  const auto take = [&](char sign) {
    const bool is_there = rest.starts_with(sign);
    if (is_there) rest = trim_front(rest.substr(1), " ");
    return is_there;
  };
  const auto take_digits = [&] {
    std::string digits;
    while (!rest.empty() && is_digit(rest.front())) {
      digits += rest.front();
      take(digits.back());
    }
    return digits;
  };
  Number value = zx::whole_of(take_digits());
  if (take('.')) value = zx::with_fraction(value, take_digits());
  if (take('E')) {
    const int sign = take('+') || !take('-') ? 1 : -1;
    value = zx81::scale_by_ten(value, sign * zx::whole_of(take_digits()).to_double());
  }
  return zx::Literal{zx::restack(value), text.size() - rest.size()};
}

/// It scales the number to about nine digits by an estimate from its exponent, and rounds those.
zx::Printed print(Number x) {
  constexpr int most_places = 13;
  if (x.is_zero()) return {"0"};
  const Number magnitude = zx::restack(zx::abs(x));
  const Number estimate = zx81::floor(Number::from_double(magnitude.exponent() - 128.5) * zx::log10_of_2);
  const int places = static_cast<int>(zx::precision) - static_cast<int>(estimate.to_double());
  const Number scaled = zx81::floor(zx81::scale_by_ten(magnitude, places) + zx::half);
  zx::Decimal decimal{std::to_string(static_cast<std::uint64_t>(scaled.to_double()))};
  decimal.point = static_cast<int>(decimal.digits.size()) - places;
  decimal.round();
  return {(x.is_negative() ? "-" : "") + decimal.text(most_places)};
}

}  // namespace

constexpr zx::Model model{false, add, floor, truncate, round, read_decimal, print};

Number scale_by_ten(Number x, double exponent) {
  constexpr int stride = 7;
  for (double left = std::abs(exponent); left >= 1 && !x.is_zero(); left -= left >= stride ? stride : 1) {
    const Number factor = Number::from_double(left >= stride ? 1e7 : 10);
    x = exponent < 0 ? x / factor : x * factor;
  }
  return x;
}

}  // namespace typein::zx81
