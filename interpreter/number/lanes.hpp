// Two host doubles in one vector register. There they can be treated as integers too, and so be rounded,
// without the eight cycles that it takes to move one to an integer register and back.
#pragma once

#include <bit>
#include <cstdint>

namespace typein::lanes {

using Reals = double __attribute__((vector_size(16)));
using Bits = std::uint64_t __attribute__((vector_size(16)));
using Halves = std::int32_t __attribute__((vector_size(16)));
using Quarters = std::int16_t __attribute__((vector_size(16)));

constexpr Bits bits_of(Reals x) { return std::bit_cast<Bits>(x); }
constexpr Reals reals_of(Bits x) { return std::bit_cast<Reals>(x); }
constexpr Reals both(double x) { return Reals{x, x}; }
constexpr Reals magnitude(Reals x) { return reals_of(bits_of(x) & INT64_MAX); }

/// To a multiple of `unit`, which is a power of two in a double's bits. A half goes away from zero.
constexpr Reals rounded(Reals x, std::uint64_t unit) { return reals_of((bits_of(x) + unit / 2) & -unit); }

}  // namespace typein::lanes
