#include "number/zx/quick.hpp"

#include <doctest/doctest.h>

#include <array>
#include <random>

#include "notation.hpp"
#include "number/zx/arithmetic.hpp"
#include "number/zx/series.hpp"

namespace typein::zx {
namespace {

constexpr int trials = 200'000;

/// Numbers of every form, crowded round the places where rounding or the form changes.
class Operands {
 public:
  Number any() {
    switch (below(10)) {
      case 0: return Number::whole(below(21) - 10);
      case 1: return Number::whole(below(131'071) - 65'535);
      case 2: return Number::whole((below(2) * 2 - 1) * ((1 << below(17)) - below(2)));
      case 3: return Number::from_bytes({0, byte(), byte(), byte(), byte()});
      case 4: return floating(1, 255);
      case 5: return floating(0x90, 0x91);
      default: return floating(0x70, 0x90);
    }
  }

  /// Often within two last places of x or of -x.
  Number near(Number x) {
    if (!x.is_floating() || !quick::in_range(x.bits()) || below(3) != 0) return any();
    return Number::from_bits((x.bits() + (below(5) - 2) * quick::last_place) ^ below(2) * quick::sign_bit);
  }

  Number floating(int lowest, int highest) {
    const std::uint32_t run = (1U << below(32)) - 1;
    const std::uint32_t bits = random_();
    const std::array<std::uint32_t, 5> mantissas{bits, bits & ~run, bits | run, bits & 0x8000'0000,
                                                 bits | 0x7FFF'FFFF};
    const std::uint32_t mantissa = mantissas.at(below(mantissas.size()));
    return Number::floating(lowest + below(highest - lowest + 1), mantissa);
  }

  std::uint8_t byte() { return below(3) == 0 ? random_() : below(2) * 255; }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }

  std::mt19937 random_{1982};
};

/// Both take two operands.
template <class Quick, class Plain>
void check_agreement(Quick quick, Plain plain, int fewest_answers = trials * 3 / 4) {
  Operands operands;
  int answered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Number a = operands.any();
    const Number b = operands.near(a);
    const auto answer = quick(a, b);
    if (!answer) continue;
    ++answered;
    if (*answer != plain(a, b)) FAIL("they differ for ", hex(a), " and ", hex(b));
  }
  CHECK(answered > fewest_answers);
}

template <auto function>
auto of_first(Number a, Number /*ignored*/) {
  return function(a);
}

int rounded_value(Number x) { return round(x).value_or(Rounded{0xFFFF, !x.is_negative()}).value(); }

TEST_CASE("A quick operation gives the plain one's result or nothing") {
  SUBCASE("add") { check_agreement(quick_add, add); }
  SUBCASE("subtract") { check_agreement(quick_subtract, subtract); }
  SUBCASE("multiply") { check_agreement(quick_multiply, multiply); }
  SUBCASE("divide") { check_agreement(quick_divide, divide); }
  SUBCASE("less") { check_agreement(quick_less, less); }
  SUBCASE("equal") { check_agreement(quick_equal, equal); }
  SUBCASE("negate") { check_agreement(of_first<quick_negate>, of_first<negate>); }
  SUBCASE("abs") { check_agreement(of_first<quick_abs>, of_first<zx::abs>); }
  SUBCASE("floor") { check_agreement(of_first<quick_floor>, of_first<zx::floor>); }
  // It declines the negative fractions.
  SUBCASE("round") { check_agreement(of_first<quick_round>, of_first<rounded_value>, trials / 3); }
}

TEST_CASE("A tame series sums to the same five bytes as a general one") {
  Operands operands;
  for (int trial = 0; trial < trials; ++trial) {
    const Number z = trial % 100 == 0 ? Number::whole(trial % 3 - 1) : operands.floating(0x70, 0x81);
    std::array<Number, 5> coefficients;
    for (Number& coefficient : coefficients) coefficient = operands.floating(0x78, 0x81);
    REQUIRE_MESSAGE(tame_series(z, coefficients) == series(z, coefficients), "trial ", trial);
  }
}

TEST_CASE("Any five bytes are stored as they were loaded") {
  Operands operands;
  for (int trial = 0; trial < trials; ++trial) {
    Number::Bytes bytes;
    for (std::uint8_t& byte : bytes) byte = operands.byte();
    const Number x = Number::from_bytes(bytes);
    const bool is_zero = (bytes[0] | bytes[1] | bytes[2] | bytes[3]) == 0;
    const bool agrees = x.bytes() == bytes && x.is_negative() == (bytes[1] >= 0x80) && x.is_zero() == is_zero;
    REQUIRE_MESSAGE(agrees, "trial ", trial);
  }
}

}  // namespace
}  // namespace typein::zx
