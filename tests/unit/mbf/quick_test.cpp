// Holds each quick operation to its plain version.
#include <doctest/doctest.h>

#include <array>
#include <random>
#include <span>

#include "number/gw/arithmetic.hpp"
#include "number/gw/quick.hpp"
#include "number/mbf/arithmetic.hpp"
#include "number/mbf/quick.hpp"
#include "number/mbf/series.hpp"
#include "support.hpp"

namespace typein::mbf {
namespace {

constexpr int trials = 1'000'000;

/// Seeded operands that crowd where rounding is delicate.
class Operands {
 public:
  Single any() {
    switch (below(6)) {
      case 0: return {whole()};
      case 1: return {whole() / 2};
      case 2: return nudged(Single{whole() / 2});
      case 3: return with_exponent(below(10) - 5);  // Wraps round to both ends of the range.
      case 4: return with_exponent(100 + below(60));
      default: return with_exponent(below(256));
    }
  }

  /// Often overlaps `other` or nearly cancels it.
  Single beside(Single other) {
    switch (below(4)) {
      case 0: return any();
      case 1: return nudged(below(2) == 0 ? other : negate(other));
      default: return with_exponent((other.bits() >> 24) + below(61) - 30);
    }
  }

 private:
  std::uint32_t bits() { return static_cast<std::uint32_t>(generator_()); }
  std::uint32_t below(std::uint32_t limit) { return bits() % limit; }

  double whole() {
    const int wide = static_cast<int>(below(1 << 18)) - (1 << 17);
    return wide >> below(18);
  }

  Single nudged(Single x) { return Single::from_bits(x.bits() + below(5) - 2); }

  /// Runs of zeros and ones make ties, powers of two and long carries.
  Single with_exponent(std::uint32_t exponent) {
    const std::uint32_t run = 0x7F'FFFF >> below(2) * below(24);
    const std::uint32_t noise = bits() & 0xFF'FFFF;
    const std::array fractions{noise, noise & ~run, noise | run};
    return Single::from_bits(exponent << 24 | fractions[below(fractions.size())]);
  }

  std::mt19937 generator_{521};
};

/// To the host's last bit, so that a negative zero or an unrounded result shows.
bool identical(Single a, Single b) { return host::bits_of(a.value) == host::bits_of(b.value); }

struct AlarmFlag final : Alarm {
  void raise(Fault /*fault*/) override { raised = true; }
  bool raised = false;
};

bool is_moderate(Single x) { return x.value == 0 || (abs(x).value > 1e-15 && abs(x).value < 1e15); }

/// It may decline that share of the moderate operands.
void check_agreement(Maybe<Single> (*quick)(Single, Single), Single (*plain)(Single, Single, Alarm&),
                     double share = 0.07) {
  Operands operands;
  int moderate = 0;
  int declined = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Single a = operands.any();
    const Single b = operands.beside(a);
    AlarmFlag alarm;
    const Single expected = plain(a, b, alarm);
    const Maybe<Single> result = quick(a, b);
    if (result && (alarm.raised || !identical(*result, expected))) FAIL(hex(a), " and ", hex(b));
    if (is_moderate(a) && is_moderate(b) && !alarm.raised) {
      ++moderate;
      declined += !result;
    }
  }
  CHECK(declined < moderate * share);
}

TEST_CASE("Quick addition agrees with the plain one") { check_agreement(quick_add, add); }
TEST_CASE("Quick subtraction agrees with the plain one") { check_agreement(quick_subtract, subtract); }
TEST_CASE("Quick multiplication agrees with the plain one") { check_agreement(quick_multiply, multiply); }
TEST_CASE("Quick division agrees with the plain one") { check_agreement(quick_divide, divide); }

TEST_CASE("GW-BASIC's quick operations agree with its plain ones") {
  check_agreement(gw::quick_add, gw::add);
  check_agreement(gw::quick_subtract, gw::subtract);
  check_agreement(gw::quick_multiply, gw::multiply);
  check_agreement(gw::quick_divide, gw::divide);
}

TEST_CASE("The exact forms agree with the plain operations of both") {
  check_agreement(exact_add, add, 0.8);
  check_agreement(exact_add, gw::add, 0.8);
  check_agreement(exact_subtract, subtract, 0.8);
  check_agreement(exact_subtract, gw::subtract, 0.8);
  check_agreement(exact_multiply, multiply, 0.8);
  check_agreement(exact_multiply, gw::multiply, 0.8);
  check_agreement(exact_divide, divide, 0.9);
  check_agreement(exact_divide, gw::divide, 0.9);
}

TEST_CASE("A polynomial is that of the plain operations") {
  Operands operands;
  NoAlarm none;
  int tried = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Single x = operands.any();
    if (abs(x).value > 8 || !is_moderate(x)) continue;
    ++tried;
    Single sum = series::sine_series[0];
    for (const Single coefficient : std::span(series::sine_series).subspan(1))
      sum = add(multiply(sum, x, none), coefficient, none);
    if (!identical(steps::polynomial(series::sine_series, x), sum)) FAIL(hex(x));
  }
  CHECK(tried > trials / 10);
}

TEST_CASE("Quick INT agrees with the plain one") {
  Operands operands;
  for (int trial = 0; trial < trials; ++trial) {
    const Single x = operands.any();
    const Maybe<Single> result = quick_floor(x);
    if (result ? !identical(*result, floor(x)) : abs(x).value > 0x1p-26) FAIL(hex(x));
  }
  CHECK(quick_floor(Single{-2.5}) == Single{-3});
}

TEST_CASE("Zero stays on the quick path, without a sign") {
  constexpr Single zero{};
  constexpr Single negative{-3};
  for (const auto result : {quick_add(zero, zero), quick_subtract(negative, negative),
                            quick_multiply(zero, negative), quick_divide(zero, negative), quick_floor(zero),
                            exact_multiply(zero, negative), exact_divide(zero, Single{-2})}) {
    CHECK(identical(result.value_or(negative), zero));
  }
}

}  // namespace
}  // namespace typein::mbf
