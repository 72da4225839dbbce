// The ZX81's numbers are the Spectrum's floating ones. It rounds, reads and prints them in its own way.
#pragma once

#include "number/zx/model.hpp"

namespace typein::zx81 {

/// Its text is in ASCII.
extern const zx::Model model;

/// x times 10 to a power, as a literal's E applies it. Throws Fault::Overflow.
zx::Number scale_by_ten(zx::Number x, double exponent);

}  // namespace typein::zx81
