// The Spectrum's mathematical functions, with every rounding of the original.
// They throw Fault::InvalidArgument (report A) or Fault::Overflow (report 6) where it does.
#pragma once

#include <cstdint>

#include "number/zx/number.hpp"

namespace typein::zx {

constexpr Number half = Number::floating(0x80, 0);
constexpr Number half_pi = Number::floating(0x81, 0x490F'DAA2);
constexpr Number pi = Number::floating(0x82, 0x490F'DAA2);

Number power(Number base, Number exponent);
Number sqr(Number x);
Number exp(Number x);
Number ln(Number x);
Number sin(Number x);
Number cos(Number x);
Number tan(Number x);
Number asn(Number x);
Number acs(Number x);
Number atn(Number x);

struct Random {
  std::uint16_t seed;  ///< The new value of SEED.
  Number value;
};
Random rnd(std::uint16_t seed);

// The pieces that the calculator offers to machine code, with model.hpp and series.hpp.

template <class T>
struct Reduced {
  T quarter_turns;  ///< From -1 to 1: an angle with the same sine.
  bool folded;      ///< Whether its cosine has the opposite sign.
};
using ReducedAngle = Reduced<Number>;

struct Division {
  Number remainder;  ///< Nonsense when n / m is negative.
  Number quotient;   ///< INT (n / m).
};

/// x times 10 to the power `exponent`, from -128 to 127, as a literal's E applies it.
Number scale_by_ten(Number x, int exponent);

}  // namespace typein::zx
