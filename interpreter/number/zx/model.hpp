// What differs between the arithmetic of the Spectrum and that of the ZX81, and all that depends on it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "number/zx/arithmetic.hpp"
#include "number/zx/functions.hpp"
#include "number/zx/text.hpp"

namespace typein::zx {

/// Each member does what its namesake beside this file does for the Spectrum.
struct Model {
  /// Without that form, a small integer is only a quicker way to hold a value, and never reaches memory.
  bool has_integer_form;
  Number (*add)(Number, Number);
  Number (*floor)(Number);
  Number (*truncate)(Number);
  std::optional<Rounded> (*round)(Number);
  std::optional<Literal> (*read_decimal)(std::string_view);
  Printed (*print)(Number);

  /// As memory holds it.
  Number stored(Number x) const { return has_integer_form ? x : x.without_integer_form(); }

  Number subtract(Number a, Number b) const { return add(a, negate(b)); }
  std::uint8_t to_byte(Number x) const { return within(round(x), 0xFF, false).magnitude; }
  std::uint16_t to_word(Number x) const { return within(round(x), 0xFFFF, false).magnitude; }
  Rounded to_signed_byte(Number x) const { return within(round(x), 0xFF, true); }

  Number power(Number base, Number exponent) const;
  Number exp(Number x) const;
  Number sin(Number x) const;
  Number cos(Number x) const;
  Number tan(Number x) const;
  ReducedAngle reduce_angle(Number radians) const;
  Division n_mod_m(Number n, Number m) const;
};

inline constexpr Model spectrum_model{true, add, floor, truncate, round, read_decimal, print};

}  // namespace typein::zx
