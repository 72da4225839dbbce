// The steps between numbers and decimal digits that the Spectrum and the ZX81 share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "number/zx/number.hpp"

namespace typein::zx {

inline constexpr std::size_t precision = 8;
inline constexpr Number log10_of_2 = Number::from_double(0x1.3441350ap-2);

/// Throws Fault::Overflow.
Number whole_of(std::string_view digits);
/// Adds the digits that follow a point.
Number with_fraction(Number whole, std::string_view digits);

/// The value 0.digits times 10 to the power `point`.
struct Decimal {
  /// To the precision, with a half going up.
  void round();
  /// Adds one in the last place, if asked, and drops the trailing zeros.
  void finish(bool round_up);
  /// With an E if it is tiny, or would need more places than that before the point.
  std::string text(int most_places) const;

  std::string digits;
  int point = 0;
};

}  // namespace typein::zx
