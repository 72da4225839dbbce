#include "number/zx/series.hpp"

#include "number/zx/operators.hpp"

namespace typein::zx {

[[gnu::flatten]] Number series(Number z, std::span<const Number> coefficients) {
  const Number two_z = z + z;
  Number latest;
  Number previous;
  Number earlier;
  for (const Number coefficient : coefficients) {
    earlier = previous;
    previous = latest;
    latest = previous * two_z - earlier + coefficient;
  }
  return latest - earlier;
}

}  // namespace typein::zx
