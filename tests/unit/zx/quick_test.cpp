#include "number/zx/quick.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <random>
#include <variant>

#include "base/error.hpp"
#include "notation.hpp"
#include "number/zx/arithmetic.hpp"
#include "number/zx/formulas.hpp"
#include "number/zx/functions.hpp"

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
    const decltype(plain(a, b)) given = *answer;
    if (given != plain(a, b)) FAIL("they differ for ", hex(a), " and ", hex(b));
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

TEST_CASE("Both copies of a quick result hold the same bits") {
  Operands operands;
  for (int trial = 0; trial < trials / 4; ++trial) {
    const Number a = operands.any();
    const Number b = operands.near(a);
    for (const auto quick : {quick_add, quick_subtract, quick_multiply, quick_divide}) {
      const Mirrored result = quick(a, b).value_or({});
      const bool agree = lanes::bits_of(result.lane)[0] == result.number.bits();
      REQUIRE_MESSAGE(agree, "trial ", trial);
    }
  }
}

TEST_CASE("A form for small integers gives the plain operation's result or nothing") {
  constexpr int fewest = trials / 20;
  SUBCASE("add") { check_agreement(small_add, add, fewest); }
  SUBCASE("subtract") { check_agreement(small_subtract, subtract, fewest); }
  SUBCASE("multiply") { check_agreement(small_multiply, multiply, fewest); }
  SUBCASE("less") { check_agreement(small_less, less, fewest); }
  SUBCASE("equal") { check_agreement(small_equal, equal, fewest); }
}

/// For operands with exponent bytes in that range, and within those bounds.
template <class Formula>
void check_formula(Formula formula, int lowest, int highest, double least = -1e9, double most = 1e9) {
  Operands operands;
  int answered = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Number x =
        trial == 0 ? Number{}
                   : operands.floating(trial % 2 == 0 ? lowest : std::max(lowest, highest - 3), highest);
    if (x.to_double() <= least || x.to_double() > most) continue;
    const Maybe<Number> answer = formula(Swift(x)).result();
    if (!answer) continue;
    ++answered;
    if (*answer != formula(x)) FAIL("they differ for ", hex(x));
  }
  CHECK(answered > trials / 8);
}

TEST_CASE("A formula gives the same five bytes swiftly as plainly, or nothing") {
  using namespace formulas;
  const auto angle = [](auto x) { return reduce_angle(spectrum_model, x); };
  for (const int highest : {0x83, 0x8F}) {
    check_formula([&](auto x) { return formulas::sin(angle(x)); }, 0x63, highest);
    check_formula([&](auto x) { return formulas::cos(angle(x)); }, 0x63, highest);
    check_formula([](auto x) { return formulas::exp(spectrum_model, x).fraction; }, 0x63, highest);
  }
  check_formula([&](auto x) { return formulas::tan(angle(x)); }, 0x63, 0x83);
  check_formula([](auto x) { return odd_series<atn_coefficients>(x); }, 0x63, 0x80);
  for (const double doublings : {0, 1, -100}) {
    // An excess is what is left of a number from 0.8 to 1.6.
    const auto logarithm = [&]<class T>(T x) {
      return formulas::ln<T>(Number::from_double(x.to_double() - 1), Number::from_double(doublings));
    };
    check_formula(logarithm, 0x80, 0x81, 0.8, 1.6);
  }
}

TEST_CASE("A power is the exponential of a multiple of the logarithm, or fails as that does") {
  const auto outcome = [](auto calculate) -> std::variant<Number, Fault> {
    try {
      return calculate();
    } catch (const BasicError& error) {
      return error.fault;
    }
  };
  Operands operands;
  int results = 0;
  for (int trial = 0; trial < trials / 4; ++trial) {
    const Number base = trial % 8 == 0 ? operands.any() : zx::abs(operands.floating(0x70, 0x90));
    const Number exponent = trial % 4 == 1 ? operands.any() : operands.floating(0x60, 0x84);
    if (base.is_zero()) continue;
    const auto whole = outcome([&] { return power(base, exponent); });
    results += std::holds_alternative<Number>(whole) ? 1 : 0;
    if (whole != outcome([&] { return zx::exp(multiply(exponent, ln(base))); }))
      FAIL("they differ for ", hex(base), " and ", hex(exponent));
  }
  CHECK(results > trials / 8);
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
