// Chebyshev series, summed by Clenshaw's recurrence with the machine's rounding at every step.
#pragma once

#include <span>

#include "number/zx/swift.hpp"

namespace typein::zx {

/// The sum at `z`. The coefficients go from that of the highest term to that of the lowest.
Number series(Number z, std::span<const Number> coefficients);
/// For the functions' own coefficients, and a `z` that is not zero.
Swift series(Swift z, std::span<const Number> coefficients);

}  // namespace typein::zx
