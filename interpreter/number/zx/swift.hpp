// The arithmetic of quick.hpp again, for the long chains of steps inside the functions. It has no branches,
// and stays in vector registers. The caller keeps well inside the exponent range.
#pragma once

#include "number/lanes.hpp"
#include "number/zx/quick.hpp"

namespace typein::zx {

/// A number in each of two lanes. Instead of declining a step that it might get wrong, it notes a doubt,
/// which is handed on to the result.
class Swift {
 public:
  /// For values of at most 32 bits, and no negative zero.
  constexpr explicit Swift(lanes::Reals values, lanes::Bits doubts = lanes::Bits{})
      : values_(values), doubts_(doubts) {}
  /// For a floating number, or zero.
  constexpr Swift(Number x) : Swift(lanes::both(std::bit_cast<double>(x.bits()))) {}

  /// Nothing if there was a doubt.
  Maybe<Number> result() const {
    if ((doubts_[0] | doubts_[1]) != 0) [[unlikely]]
      return std::nullopt;
    return Number::from_double(values_[0]);
  }

  lanes::Reals values() const { return values_; }
  lanes::Bits doubts() const { return doubts_; }

  double to_double() const { return values_[0]; }
  bool is_negative() const { return values_[0] < 0; }
  bool is_positive() const { return values_[0] > 0; }

  friend Swift operator+(Swift x, Swift y) {
    return Swift(quick::sum(x.values_, y.values_), x.doubts_ | y.doubts_);
  }
  friend Swift operator-(Swift x, Swift y) { return x + -y; }
  friend Swift operator-(Swift x) { return x.with(0.0 - x.values_); }

  /// If an operand may have few bits, it should be the second.
  friend Swift operator*(Swift x, Swift y) {
    using namespace lanes;
    // The host may have rounded up to a half, unless its product is exact. Only the low words can be equal.
    const Reals product = x.values_ * y.values_;
    const Halves is_short = std::bit_cast<Halves>(y.values_) == 0;
    const Halves half = std::bit_cast<Halves>(Bits{} + (quick::last_place / 2 | quick::sign_bit)) | is_short;
    const Halves is_half = std::bit_cast<Halves>(bits_of(product) & (quick::last_place - 1)) == half;
    return Swift(rounded(product, quick::last_place), x.doubts_ | y.doubts_ | std::bit_cast<Bits>(is_half));
  }

  friend Swift operator/(Swift x, Swift y) {
    const Maybe<Mirrored> quotient =
        quick_divide(Number::from_double(x.to_double()), Number::from_double(y.to_double()));
    return Swift(lanes::both(quotient.value_or({}).lane[0]),
                 quotient ? x.doubts_ | y.doubts_ : ~lanes::Bits{});
  }

  friend Swift twice(Swift x) { return x.with(x.values_ + x.values_); }
  friend Swift magnitude_of(Swift x) { return x.with(lanes::magnitude(x.values_)); }

  /// For a number from 0 to 2, which is rounded to the last place of 1.
  friend Swift less_one(Swift x) {
    constexpr double pivot = 0x1.8p21;
    return x.with((lanes::reals_of(lanes::bits_of(x.values_) | 1) + pivot) - (pivot + 1));
  }

  /// INT, for a number that is under 2^16 in size, and is not within 2^-34 below zero.
  friend Swift floor(Swift x) {
    constexpr double almost_half = 0.5 - 0x1p-35;
    return x.with(x.values_ - almost_half + no_fraction - no_fraction);
  }

  /// x less its INT, which cannot carry.
  friend Swift fraction_of(Swift x, Swift whole) {
    const lanes::Reals pivot = quick::pivot_for(quick::larger_power(x.values_, whole.values_));
    return x.with((quick::just_above(x.values_) + pivot) - (whole.values_ + pivot));
  }

  /// INT of a half more, for a number that is under 2^16 in size.
  friend Swift nearest_whole(Swift x) {
    const lanes::Reals whole = x.values_ + no_fraction - no_fraction;
    const auto is_near_half = lanes::magnitude(x.values_ - whole) > 0.5 - 0x1p-15;
    return Swift(whole, x.doubts_ | std::bit_cast<lanes::Bits>(is_near_half));
  }

 private:
  static constexpr double no_fraction = 0x1.8p52;  ///< A sum of this size is rounded to a whole number.

  Swift with(lanes::Reals values) const { return Swift(values, doubts_); }

  lanes::Reals values_;
  lanes::Bits doubts_;
};

}  // namespace typein::zx
