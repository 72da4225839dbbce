// The expected results are what the original machines give.
#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "../mbf/support.hpp"
#include "number/cbm/arithmetic.hpp"
#include "number/cbm/functions.hpp"
#include "number/cbm/quick.hpp"
#include "number/cbm/text.hpp"
#include "number/trs80/functions.hpp"
#include "number/trs80/text.hpp"

namespace typein {
namespace {

using mbf::Double;
using mbf::fails_with;
using mbf::Single;

Single commodore(std::string_view text) { return cbm::parse(text).value; }

TEST_CASE("A Commodore number takes five bytes, the exponent first") {
  std::array<std::uint8_t, 5> bytes{};
  cbm::store(negate(cbm::pi), bytes.data());
  CHECK(bytes == std::array<std::uint8_t, 5>{0x82, 0xC9, 0x0F, 0xDA, 0xA1});
  CHECK(cbm::format(cbm::load(bytes.data())) == "-3.14159265");
  bytes[0] = 0;
  CHECK(cbm::to_bits(cbm::load(bytes.data())) == 0);
}

TEST_CASE("A Commodore result keeps its rounding byte until it is stored") {
  const Single product = cbm::multiply(commodore(".7"), {10});
  CHECK(cbm::floor(product).value == 6);
  CHECK(cbm::floor(cbm::round(product)).value == 7);
  CHECK(cbm::compare({7}, product) != 0);
  CHECK(cbm::compare(product, {7}) == 0);
}

TEST_CASE("Commodore arithmetic has the original's slips") {
  CHECK(cbm::subtract(cbm::add({4294967295}, {1}), {4294967295}).value == 0);
  CHECK(cbm::format(cbm::multiply({1}, {16777217})) == " 16777216.5");
  CHECK(cbm::format(cbm::multiply({16777217}, {1})) == " 16777217");
  CHECK(cbm::add({5}, {0x1.400000e79ap2}).value == 0x1.40000073cep3);
  CHECK(cbm::round_limit({4 - 0x1p-31}).value == -2);
  CHECK(cbm::round_limit({-4 + 0x1p-31}).value == -4);
}

TEST_CASE("Commodore conversions round down") {
  CHECK(cbm::to_integer(commodore("-2.1")) == -3);
  CHECK(cbm::to_integer({-32768}) == -32768);
  CHECK(cbm::to_address({65535.5}) == 65535);
  CHECK(fails_with(Fault::InvalidArgument, [] { cbm::to_integer({32768}); }));
  CHECK(fails_with(Fault::InvalidArgument, [] { cbm::to_address({-0.5}); }));
  CHECK(fails_with(Fault::InvalidArgument, [] { cbm::to_address({65536}); }));
}

TEST_CASE("Commodore errors are thrown") {
  CHECK(fails_with(Fault::Overflow, [] { commodore("1.8E38"); }));
  CHECK(fails_with(Fault::Overflow, [] { cbm::multiply({0x1p126}, {2}); }));
  CHECK(fails_with(Fault::Overflow, [] { cbm::exp({89}); }));
  CHECK(fails_with(Fault::DivisionByZero, [] { cbm::divide({0}, {0}); }));
  CHECK(fails_with(Fault::InvalidArgument, [] { cbm::log({0}); }));
  CHECK(fails_with(Fault::InvalidArgument, [] { cbm::sqr({-1}); }));
}

TEST_CASE("Commodore functions give the original's digits") {
  const std::vector<std::pair<Single, std::string>> results{
      {cbm::power({7}, {2}), " 49.0000001"},
      {cbm::power({-2}, {3}), "-8"},
      {cbm::power({0}, {-1}), " 0"},
      {cbm::sqr({10}), " 3.16227766"},
      {cbm::log({10}), " 2.30258509"},
      {cbm::exp({-20}), " 2.06115363E-09"},
      {cbm::exp({-89}), " 0"},
      {cbm::sin({100}), "-.506365628"},
      {cbm::cos({2}), "-.416146836"},
      {cbm::tan({-4}), "-1.15782128"},
      {cbm::atn({0.5}), " .463647609"},
      {cbm::atn({-7}), "-1.42889927"},
  };
  for (const auto& result : results) CHECK(cbm::format(result.first) == result.second);
}

TEST_CASE("Commodore's RND starts alike at every power-on, and again from a negative seed") {
  Single seed = cbm::first_seed;
  const auto next = [&seed](double x) { return cbm::format(seed = cbm::random(seed, {x})); };
  CHECK(next(1) == " .185564016");
  CHECK(next(9) == " .0468986348");
  CHECK(next(-1) == " 2.99196472E-08");
  CHECK(next(1) == " .328780872");
  CHECK(cbm::random(seed, {0}, 0x1280, 0x0034).value == 0x8034'1200 * 0x1p-32);
}

TEST_CASE("Commodore numbers print with nine digits") {
  const std::vector<std::pair<std::string, std::string>> texts{
      {".01", " .01"},
      {"-.009", "-9E-03"},
      {"999999999", " 999999999"},
      {"999999999.6", " 1E+09"},
      {"3E-39", " 3.00000001E-39"},
      {"1.70141183E38", " 1.70141183E+38"},
      {"1 2 . 5 E 1", " 125"},
      {"", " 0"},
  };
  for (const auto& text : texts) CHECK(cbm::format(commodore(text.first)) == text.second);
  CHECK(cbm::parse(" 1.5 .2").length == 4);
}

/// Seeded operands, rich in the bytes 0, 128 and 255 and in pairs that nearly cancel.
class Operands {
 public:
  Single any() {
    switch (below(4)) {
      case 0: return {(below(2001) - 1000) / 4.0};
      case 1: return with_exponent(1 + below(255));
      case 2: return with_exponent(below(2) == 0 ? 1 + below(4) : 255 - below(4));
      default: return with_exponent(108 + below(45));
    }
  }

  Single beside(Single other) {
    if (other.value == 0 || below(3) != 0) return any();
    const std::uint64_t low_bits = static_cast<std::uint64_t>(below(1024)) * cbm::host::fine_unit;
    return signed_at_random(cbm::host::from(cbm::host::bits_of(other.value) ^ low_bits));
  }

 private:
  int below(int limit) { return static_cast<int>(generator_() % limit); }
  Single signed_at_random(double size) { return {below(2) == 0 ? size : -size}; }

  Single with_exponent(int exponent_byte) {
    const auto byte = [this] { return std::array{0, 128, 255, below(256)}.at(below(4)); };
    double fraction = byte() | 128;
    for (int count = 1; count < 5; ++count) fraction = fraction * 256 + byte();
    return signed_at_random(std::ldexp(fraction, exponent_byte - 168));
  }

  std::mt19937 generator_{64};
};

template <auto function>
Single stored(Single a, Single b) {
  return cbm::round(function(a, b));
}

TEST_CASE("Commodore's short cuts agree with the plain versions") {
  Operands operands;
  int differences = 0;
  const auto hold = [&differences](auto quick, auto plain, auto... arguments) {
    const auto result = quick(arguments...);
    if (!result) return;
    using Bytes = std::array<char, sizeof *result>;  // Tells the two zeros apart.
    const decltype(result) expected = plain(arguments...);
    differences += std::bit_cast<Bytes>(*result) != std::bit_cast<Bytes>(*expected);
  };
  for (int trial = 0; trial < 1'000'000; ++trial) {
    const Single a = operands.any();
    const Single b = operands.beside(a);
    hold(cbm::quick_add<>, cbm::add, a, b);
    hold(cbm::quick_add<true>, stored<cbm::add>, a, b);
    hold(cbm::quick_subtract<>, cbm::subtract, a, b);
    hold(cbm::quick_subtract<true>, stored<cbm::subtract>, a, b);
    hold(cbm::quick_multiply<>, cbm::multiply, a, b);
    hold(cbm::quick_multiply<true>, stored<cbm::multiply>, a, b);
    hold(cbm::quick_divide, cbm::divide, a, b);
    hold(cbm::of_short<mbf::exact_add>, stored<cbm::add>, a, b);
    hold(cbm::of_short<mbf::exact_add>, cbm::add, a, b);
    hold(cbm::of_short<mbf::exact_subtract>, cbm::subtract, a, b);
    hold(cbm::of_short<mbf::exact_multiply>, cbm::multiply, a, b);
    hold(cbm::of_short<mbf::exact_divide>, cbm::divide, a, b);
    hold(cbm::quick_compare, cbm::compare, a, b);
    hold(cbm::quick_round_mantissa, cbm::round, a);
    hold(cbm::quick_floor, cbm::floor, a);
  }
  CHECK(differences == 0);
}

TEST_CASE("Commodore's short cuts serve for ordinary fractions") {
  int refusals = 0;
  for (int count = 1; count <= 1000; ++count) {
    const Single a = cbm::divide(Single::from_int(count), {7});
    const Single b = cbm::divide(Single::from_int(count), {-100});
    refusals += !cbm::quick_add(a, b) + !cbm::quick_multiply(a, b) + !cbm::quick_divide(a, b) +
                !cbm::quick_compare(a, b);
  }
  CHECK(refusals < 40);
}

struct Fatal final : mbf::Alarm {
  void raise(Fault fault) override { throw BasicError{fault}; }
};

mbf::Parsed level_2(std::string_view text) {
  Fatal fatal;
  return trs80::parse(text, mbf::ParseMode::Narrowest, fatal);
}

TEST_CASE("Level II's doubles have the original's slips") {
  Fatal fatal;
  CHECK(trs80::format(trs80::floor(Double::from_int(-44800))) == "-45056");
  CHECK(trs80::format(trs80::floor(level_2("-70000.5#").value)) == "-70001");
  CHECK(trs80::format(trs80::fix(level_2("-2.9999999999").value)) == "-3");
  CHECK(trs80::format(trs80::divide(Double{}, level_2(".1#").value, fatal)) == " 1.469367938527859D-38");
  const Double tiny = level_2("1D-16").value;
  CHECK(trs80::format(trs80::subtract(Double::from_int(1), tiny, fatal)) == " .9999999999999999");
}

TEST_CASE("Level II's conversions round down") {
  CHECK(trs80::to_integer(Single{2.5}) == 2);
  CHECK(trs80::to_integer(Single{-2.5}) == -3);
  CHECK(trs80::to_address(Single{-1}) == 65535);
  CHECK(fails_with(Fault::Overflow, [] { trs80::to_address(Single{32768}); }));
}

TEST_CASE("Level II's functions give the original's bits") {
  Fatal fatal;
  const std::vector<std::pair<Single, std::string>> results{
      {trs80::power({7}, {2}, fatal), " 49.00001907348633"},
      {trs80::power({-2}, {3}, fatal), "-8"},
      {trs80::sqr({10}), " 3.162277698516846"},
      {trs80::log({10}), " 2.302585124969482"},
      {trs80::exp({-20}, fatal), " 2.06115369216775D-09"},
      {trs80::sin({100}), "-.5063675045967102"},
      {trs80::cos({2}), "-.4161469340324402"},
      {trs80::tan({1}, fatal), " 1.557407855987549"},
  };
  for (const auto& result : results) CHECK(trs80::format(widen(result.first)) == result.second);
  CHECK(fails_with(Fault::DivisionByZero, [&] { trs80::power({0}, {-1}, fatal); }));
  CHECK(fails_with(Fault::Overflow, [&] { trs80::exp({88}, fatal); }));
}

TEST_CASE("Level II's RND gives a fraction or a whole number") {
  const std::uint32_t seed = trs80::next_seed(0x03'0201);
  CHECK(trs80::format(trs80::random(seed, 0)) == " .977306");
  CHECK(trs80::random(trs80::next_seed(seed), 250).value == 132);
}

TEST_CASE("Level II reads and writes numbers in its own way") {
  CHECK(trs80::format(level_2(".001").single()) == " 1E-03");
  CHECK(trs80::format(level_2(".001#").value) == " 1D-03");
  CHECK(level_2("1.23456789E5").type == mbf::Type::Single);
  CHECK(level_2(" -5").length == 0);
  CHECK(level_2("&H10").length == 0);
  CHECK(fails_with(Fault::Syntax, [] { level_2("1.5%"); }));
}

TEST_CASE("Level II's PRINT USING fills a field with an exponent, and stars a trailing sign") {
  const auto in_field = [](std::string_view field, double value) {
    return trs80::format(Single{value}, mbf::scan_field(field, 0).value_or(mbf::ScannedField{}).field);
  };
  CHECK(in_field("##.##^^^^", 1234.5) == " 1.23E+03");
  CHECK(in_field("**##.#-", 5) == "***5.0*");
}

}  // namespace
}  // namespace typein
