// The expected bytes and messages were recorded from MBASIC 5.21.
#include <doctest/doctest.h>

#include <array>

#include "number/mbf/arithmetic.hpp"
#include "number/mbf/functions.hpp"
#include "number/mbf/random.hpp"
#include "support.hpp"

namespace typein::mbf {
namespace {

template <class Number>
std::string calculate(Number a, char operation, Number b) {
  Messages messages;
  switch (operation) {
    case '+': return messages.with(add(a, b, messages));
    case '-': return messages.with(subtract(a, b, messages));
    case '*': return messages.with(multiply(a, b, messages));
    default: return messages.with(divide(a, b, messages));
  }
}

std::string singles(std::uint32_t a, char operation, std::uint32_t b) {
  return calculate(Single::from_bits(a), operation, Single::from_bits(b));
}

std::string doubles(std::uint64_t a, char operation, std::uint64_t b) {
  return calculate(Double::from_bits(a), operation, Double::from_bits(b));
}

TEST_CASE("Numbers lie in memory low byte first, and any with exponent 0 is zero") {
  std::array<std::uint8_t, 8> bytes{};
  Single{-10}.store(bytes.data());
  CHECK(bytes == std::array<std::uint8_t, 8>{0, 0, 0xA0, 0x84});
  CHECK(Single::load(bytes.data()).value == -10);
  CHECK(Double::load(bytes.data()) == Double{});
  Double::from_int(-10).store(bytes.data());
  CHECK(Single::load(&bytes[4]).value == -10);
  CHECK(std::bit_cast<std::uint64_t>(Single::from_bits(0x00FFFFFF)) == 0);
}

TEST_CASE("Zero has no sign") {
  CHECK(std::bit_cast<std::uint64_t>(negate(Single{})) == 0);
  CHECK(std::bit_cast<std::uint64_t>(fix(Single{-0.5})) == 0);
  CHECK(negate(Double{}) == Double{});
}

TEST_CASE("Doubles compare by value") {
  for (const int a : {-300, -3, -2, 0, 2, 3, 300}) {
    for (const int b : {-300, -3, -2, 0, 2, 3, 300}) {
      CHECK(compare(Double::from_int(a), Double::from_int(b)) == (a > b) - (a < b));
    }
  }
}

TEST_CASE("Results round halves away from zero") {
  CHECK(singles(0x81000000, '+', 0x69000000) == "81000001");
  CHECK(singles(0x81000000, '+', 0x687FFFFF) == "81000000");
  CHECK(singles(0x81000001, '*', 0x81400000) == "81400002");
  CHECK(singles(0x81800001, '*', 0x81400000) == "81C00002");
  CHECK(singles(0x81000000, '/', 0x82400000) == "7F2AAAAB");
  CHECK(doubles(0x8100000000000000, '+', 0x4900000000000000) == "8100000000000001");
  CHECK(doubles(0x7D4CCCCCCCCCCCCD, '*', 0x7D4CCCCCCCCCCCCD) == "7A23D70A3D70A3D7");
  CHECK(doubles(0x8100000000000000, '/', 0x8240000000000000) == "7F2AAAAAAAAAAAAB");
}

TEST_CASE("A difference of singles has eight guard bits, and one of doubles has none") {
  CHECK(singles(0x81400000, '-', 0x69000001) == "81400000");
  CHECK(singles(0x81400000, '-', 0x69020000) == "813FFFFF");
  CHECK(singles(0x81000000, '-', 0x687FFFFF) == "81000000");
  CHECK(doubles(0x8140000000000000, '-', 0x497FFFFFFFFFFFFF) == "8140000000000000");
}

TEST_CASE("Overflow and division by zero give a message and the largest value") {
  CHECK(singles(0xFF800000, '+', 0xFF800000) == "Overflow FFFFFFFF");
  CHECK(singles(0xFF7FFFFF, '+', 0xE7000000) == "Overflow FF7FFFFF");
  CHECK(singles(0xFF800000, '/', 0x7E000000) == "Overflow FFFFFFFF");
  CHECK(singles(0x81800000, '/', 0) == "Division by zero FFFFFFFF");
  CHECK(doubles(0xFF00000000000000, '/', 0x8000000000000000) == "Overflow FF7FFFFFFFFFFFFF");
}

TEST_CASE("The ends of the exponent range keep the original's slips") {
  CHECK(singles(0xFF000000, '*', 0x81000000) == "Overflow FF7FFFFF");
  CHECK(singles(0x01000000, '*', 0x80000000) == "00000000");
  CHECK(singles(0x02000000, '/', 0x81000000) == "00000000");
  CHECK(singles(0x03000000, '/', 0x81000000) == "03000000");
  CHECK(singles(0xFF800000, '/', 0x80000000) == "Overflow FF7FFFFF");
  CHECK(doubles(0xFF7FFFFFFFFFFFFF, '+', 0xC700000000000000) == "Overflow FFFFFFFFFFFFFFFF");
  CHECK(doubles(0xFF00000000000000, '/', 0xFF00000000000000) == "0000000000000000");
  CHECK(doubles(0xFF00000000000000, '/', 0x7F00000000000000) == "0100000000000000");
  CHECK(doubles(0x8180000000000000, '/', 0) == "Division by zero FF7FFFFFFFFFFFFF");
}

TEST_CASE("INT rounds down and FIX towards zero") {
  CHECK(floor(Single{-2.5}).value == -3);
  CHECK(fix(Single{-2.5}).value == -2);
  CHECK(floor(literal("-1D-30").value) == Double::from_int(-1));
  CHECK(fix(literal("-123456789.5").value) == literal("-123456789").value);
}

TEST_CASE("CINT adds a half in single precision") {
  NoAlarm none;
  CHECK(to_integer(Single{2.5}) == 3);
  CHECK(to_integer(Single{-2.5}) == -3);
  CHECK(to_integer(Single{0.5 - 0x1p-25}) == 1);
  CHECK(to_integer(literal("2.4999999999").value, none) == 3);
  CHECK(to_integer(single("-32768.4")) == -32768);
  CHECK(fails_with(Fault::Overflow, [] { to_integer(Single{-32768.5}); }));
  CHECK(fails_with(Fault::Overflow, [] { to_integer(Single{32767.5}); }));
}

TEST_CASE("A high address is rounded as a negative number") {
  NoAlarm none;
  CHECK(to_address(Single{-1}) == 0xFFFF);
  CHECK(to_address(Single{40000.5}) == 40000);
  CHECK(to_address(single("65535.6")) == 0);
  CHECK(fails_with(Fault::Overflow, [] { to_address(Single{65536}); }));
}

TEST_CASE("The maths functions are as inexact as the original's") {
  Messages messages;
  CHECK(hex(sin(single("1"))) == "80576AA5");
  CHECK(hex(sin(single("-4"))) == "8041BDCD");
  CHECK(hex(sin(single(".0005"))) == "7603126E");
  CHECK(hex(sin(single("1000"))) == "8053AD24");
  CHECK(hex(cos(single("0"))) == "81000001");
  CHECK(hex(cos(single("2"))) == "7FD51137");
  CHECK(hex(atn(single(".5"))) == "7F6D6338");
  CHECK(hex(atn(single("-30"))) == "81C4CBFE");
  CHECK(hex(log(single("1"))) == "00000000");
  CHECK(hex(log(single("10"))) == "82135D8E");
  CHECK(hex(log(single("1E-30"))) == "878A27B5");
  CHECK(hex(sqr(single("36"))) == "83400001");
  CHECK(messages.with(tan(single("1.5"), messages)) == "84619F7C");
  CHECK(messages.with(exp(single("1"), messages)) == "822DF854");
  CHECK(messages.with(exp(single("-20"), messages)) == "640DA432");
  CHECK(messages.with(exp(single("87"), messages)) == "FE36D7EE");
  CHECK(messages.with(power(Single{10}, Single{3}, messages)) == "8A79FFFE");
  CHECK(messages.with(power(Single{-2}, Single{3}, messages)) == "84800000");
  CHECK(messages.with(power(Single{-2}, Single{-2}, messages)) == "7F000000");
  CHECK(messages.with(power(Single{0}, Single{0}, messages)) == "81000000");
}

TEST_CASE("A function out of range prints one message at most") {
  Messages messages;
  CHECK(messages.with(exp(single("-100"), messages)) == "00000000");
  CHECK(messages.with(exp(single("88"), messages)) == "Overflow FF7FFFFF");
  CHECK(messages.with(exp(single("1E+38"), messages)) == "Overflow FF7FFFFF");
  CHECK(messages.with(tan(single("1E+20"), messages)) == "Division by zero FFFFFFFF");
  CHECK(messages.with(tan(Single::from_bits(0x9A25793F), messages)) == "Division by zero FF7FFFFF");
  CHECK(messages.with(power(Single{0}, Single{-1}, messages)) == "Division by zero FF7FFFFF");
  CHECK(messages.with(power(single("1E+30"), single("1E+38"), messages)) == "Overflow FF7FFFFF");
}

TEST_CASE("A function outside its domain is an illegal call") {
  NoAlarm none;
  CHECK(fails_with(Fault::InvalidArgument, [] { log(Single{0}); }));
  CHECK(fails_with(Fault::InvalidArgument, [] { sqr(Single{-1}); }));
  CHECK(fails_with(Fault::InvalidArgument, [&] { power(Single{-8}, Single{0.5}, none); }));
  CHECK(fails_with(Fault::InvalidArgument, [&] { power(Single{-1}, Single{2e7}, none); }));
}

TEST_CASE("RND gives the original's sequence") {
  Random random;
  CHECK(hex(random.next()) == "7E7B011E");
  CHECK(hex(random.next(Single{5})) == "7F1C2961");
  CHECK(hex(random.next(Single{0})) == "7F1C2961");
  for (int count = 3; count < 1000; ++count) random.next();
  CHECK(hex(random.next()) == "8035E792");
}

TEST_CASE("RND of a negative number starts a sequence") {
  Random random;
  CHECK(hex(random.next(Single{-3.5})) == "7F1E01C1");
  CHECK(hex(random.next()) == "7D05B7CD");
}

TEST_CASE("RANDOMIZE keeps part of the state") {
  Random random;
  random.randomize(-1234);
  CHECK(hex(random.next()) == "80033DAE");
  random.randomize(-1234);
  CHECK(hex(random.next()) == "8063FEF3");
}

}  // namespace
}  // namespace typein::mbf
