// As in formulas.hpp, the order of the operations decides the last bit of each result.
#include "number/zx/functions.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/error.hpp"
#include "number/zx/formulas.hpp"

namespace typein::zx {
namespace {

using formulas::one;
using formulas::twice;

Number floating_form(Number x) { return x.is_irregular() ? restack(x) : x.without_integer_form(); }

/// Whether no step of a formula can come near the ends of the range, nor INT near its faults.
bool is_moderate(Number x) {
  return (x.exponent() >= 0x80 - 29 && x.exponent() <= 0x80 + 15) || x == Number{};
}

template <class Formula>
[[gnu::noinline]] Number plainly(Number x, Formula formula) {
  return formula(x);
}

template <class Formula>
[[gnu::flatten]] Number evaluate(Number x, bool may_be_swift, Formula formula) {
  if (may_be_swift) [[likely]] {
    if (const Maybe<Number> result = formula(Swift(x)).result()) [[likely]]
      return *result;
  }
  return plainly(x, formula);
}

template <class Formula>
Number of_angle(const Model& model, Number x, Formula formula) {
  x = floating_form(x);
  return evaluate(x, is_moderate(x),
                  [&](auto radians) { return formula(formulas::reduce_angle(model, radians)); });
}

Number small_arctangent(Number x) {
  return evaluate(x, is_moderate(x),
                  [](auto tangent) { return formulas::odd_series<formulas::atn_coefficients>(tangent); });
}

Number doubled(Number x, double doublings) {
  // Any that are further from zero have the same effect.
  const int exponent = x.exponent() + static_cast<int>(std::clamp(doublings, -256.0, 256.0));
  if (exponent > 255) throw BasicError{Fault::Overflow};
  return exponent > 0 ? x.with_exponent(exponent) : Number{};
}

/// A number as 1 + `excess`, doubled so many times.
struct NearOne {
  Number excess;
  Number doublings;
};

NearOne near_one(Number x) {
  x = floating_form(x);
  if (!x.is_positive()) throw BasicError{Fault::InvalidArgument};
  const int exponent = x.mantissa() > formulas::four_fifths.mantissa() ? 0x80 : 0x81;
  // The machine takes away a half twice, which is exact.
  return {Number::from_double(quick::double_of(x.with_exponent(exponent).bits()) - 1),
          Number::from_double(x.exponent() - exponent)};
}

/// EXP (exponent * LN base), without leaving the vector registers in between.
[[gnu::flatten]] Maybe<Number> swift_power(const Model& model, Number base, Number exponent) {
  const auto [excess, doublings] = near_one(base);
  exponent = exponent.without_integer_form();
  const Swift product = formulas::ln<Swift>(excess, doublings) * exponent;
  if (!is_moderate(exponent) || !is_moderate(Number::from_double(product.to_double()))) return std::nullopt;
  const auto [fraction, whole] = formulas::exp(model, product);
  const Maybe<Number> scaled = fraction.result();
  return scaled ? Maybe(doubled(*scaled, whole.to_double())) : std::nullopt;
}

}  // namespace

Number Model::exp(Number x) const {
  x = floating_form(x);
  double doublings = 0;
  const Number scaled = evaluate(x, is_moderate(x), [&](auto power) {
    const auto [fraction, whole] = formulas::exp(*this, power);
    // The broken -65536 counts as 0 here.
    doublings = whole.to_double();
    return fraction;
  });
  return doubled(scaled, doublings);
}

Number ln(Number x) {
  const NearOne parts = near_one(x);
  return evaluate(parts.excess, true, [=]<class T>(T of) { return formulas::ln<T>(of, parts.doublings); });
}

Number Model::power(Number base, Number exponent) const {
  if (!base.is_zero()) {
    const Maybe<Number> swiftly = swift_power(*this, base, exponent);
    return swiftly ? *swiftly : exp(exponent * ln(base));
  }
  if (exponent.is_zero()) return one;
  if (exponent.is_negative()) throw BasicError{Fault::Overflow};
  return {};
}

Number sqr(Number x) { return x.is_zero() ? x : power(x, half); }

ReducedAngle Model::reduce_angle(Number radians) const {
  return formulas::reduce_angle(*this, restack(radians));
}

Number Model::sin(Number x) const {
  return of_angle(*this, x, [](auto angle) { return formulas::sin(angle); });
}

Number Model::cos(Number x) const {
  return of_angle(*this, x, [](auto angle) { return formulas::cos(angle); });
}

Number Model::tan(Number x) const {
  return of_angle(*this, x, [](auto angle) { return formulas::tan(angle); });
}

Number atn(Number x) {
  x = floating_form(x);
  if (std::abs(x.to_double()) < 1) return small_arctangent(x);
  const Number reciprocal = -one / x;
  return (reciprocal.is_negative() ? half_pi : -half_pi) + small_arctangent(reciprocal);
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
  const Number quotient = formulas::whole_part(*this, ratio);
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
