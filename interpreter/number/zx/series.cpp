#include "number/zx/series.hpp"

#include "number/zx/operators.hpp"

namespace typein::zx {
namespace {

/// From the step after the one that gave `latest`.
template <class T>
T recurrence(T z, T latest, std::span<const Number> coefficients) {
  const T two_z = z + z;
  T previous = Number{};
  T earlier = Number{};
  for (const T coefficient : coefficients) {
    earlier = previous;
    previous = latest;
    latest = previous * two_z - earlier + coefficient;
  }
  return latest - earlier;
}

}  // namespace

Number series(Number z, std::span<const Number> coefficients) {
  return recurrence(z, Number{}, coefficients);
}

// The first step could give a negative zero.
Swift series(Swift z, std::span<const Number> coefficients) {
  return recurrence<Swift>(z, coefficients.front(), coefficients.subspan(1));
}

}  // namespace typein::zx
