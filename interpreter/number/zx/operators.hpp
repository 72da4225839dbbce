// Arithmetic that is both complete and fast: the quick version, and the plain one where that declines.
#pragma once

#include "number/zx/arithmetic.hpp"
#include "number/zx/quick.hpp"

namespace typein::zx {

// Between the steps of a function, whether a sum needs rounding is too hard to predict to be worth asking.

inline Number operator+(Number a, Number b) {
  const Maybe<Mirrored> sum = a.is_small() && b.is_small()
                                  ? quick_add(a, b)
                                  : quick::result(quick::sum(quick::value(a), quick::value(b)));
  return sum ? sum->number : add(a, b);
}

inline Number operator-(Number a, Number b) {
  const Maybe<Mirrored> difference =
      a.is_small() && b.is_small() ? quick_subtract(a, b)
                                   : quick::result(quick::sum(quick::value(a), quick::negated_value(b)));
  return difference ? difference->number : subtract(a, b);
}

inline Number operator*(Number a, Number b) {
  const Maybe<Mirrored> product = quick_multiply(a, b);
  return product ? product->number : multiply(a, b);
}

inline Number operator/(Number a, Number b) {
  const Maybe<Mirrored> quotient = quick_divide(a, b);
  return quotient ? quotient->number : divide(a, b);
}

inline Number operator-(Number x) {
  const Maybe<Number> negated = quick_negate(x);
  return negated ? *negated : negate(x);
}

}  // namespace typein::zx
