#include "machine/spectrum/calculator.hpp"

#include <doctest/doctest.h>

#include <boost/algorithm/hex.hpp>

#include "../spectrum/bench.hpp"
#include "notation.hpp"
#include "number/zx/text.hpp"

namespace typein::spectrum {
namespace {

using zx::Number;

/// The calculator of a machine whose VAL and VAL$ show what they were asked.
struct Bench : test::BasicBench<test::ImpatientConsole> {
  Calculator& calculator = machine.processor.calculator();

  Bench() : BasicBench("b") {
    machine.areas.set_ramtop(origin - 1);
    machine.processor.evaluate_number = [](StackedString text) { return Number::whole(text.length); };
    machine.processor.evaluate_string = [](StackedString text) { return StackedString{text.address, 1}; };
  }

  /// Runs operations given in hex, and then end-calc.
  void run(const std::string& operations, std::uint8_t b = 0) {
    const std::string bytes = boost::algorithm::unhex(operations + "38");
    memory.set_text(origin, bytes);
    const Address after = calculator.run(origin, b);
    CHECK(after == origin + bytes.size());
  }

  /// The one number that the operations leave, as PRINT would show it.
  std::string value_of(const std::string& operations, std::uint8_t b = 0) {
    run(operations, b);
    const Number value = calculator.pop();
    CHECK(calculator.stack_end() == memory.word(sysvar::stkbot));
    return zx::print(value).text;
  }

  std::string_view pop_text() {
    const StackedString string = calculator.pop_string();
    return memory.text(string.address, string.length);
  }
};

TEST_CASE_FIXTURE(Bench, "The calculator works on constants, literals and memories") {
  CHECK(value_of("A4A103A205") == "18");
  CHECK(value_of("A1A40103") == "9");
  CHECK(value_of("A31F") == "1");
  CHECK(value_of("343716") == "75");
  CHECK(value_of("3480B0003930") == "12345");
  CHECK(value_of("A4C302E3E304") == "100");
  CHECK(memory[sysvar::membot + 3 * 5 + 2] == 10);
  CHECK(value_of("343716A43202") == "5");
  CHECK(value_of("A28231003200") == "3");
}

TEST_CASE_FIXTURE(Bench, "Jumps count from their own byte, and BREG counts a loop") {
  CHECK(value_of("A1310F35FD", 5) == "32");
  CHECK(value_of("A4A100021B") == "10");
  CHECK(value_of("A4A000021B") == "-10");
  CHECK(value_of("A4A43B", 0x04) == "100");
}

TEST_CASE_FIXTURE(Bench, "B chooses the comparison, whatever the operation byte says") {
  CHECK(value_of("A1A40D", 0x0D) == "1");
  CHECK(value_of("A1A40D", 0x0C) == "0");
  calculator.push_text("ab");
  calculator.push_text("a\x90");
  CHECK(value_of("15", 0x15) == "1");
}

TEST_CASE_FIXTURE(Bench, "Strings are made in the workspace") {
  calculator.push_text("x=");
  run("A42E173437162F17");
  CHECK(pop_text() == "x=10K");
  calculator.push_text("b");
  CHECK(value_of("19") == "65376");
  calculator.push_text("abc");
  CHECK(value_of("A0101E") == "0");
}

TEST_CASE_FIXTURE(Bench, "STR$ of a fraction leaves a zero under its result") {
  run("A22E");
  CHECK(pop_text() == "0.5");
  CHECK(value_of("") == "0");
}

TEST_CASE_FIXTURE(Bench, "USR, IN, INKEY$ and VAL go to the rest of the machine") {
  load(50000, {0x03, 0xC9});  // inc bc / ret
  calculator.push(Number::whole(50000));
  CHECK(value_of("2D") == "50001");
  CHECK(value_of("A42C") == "191");
  // That was the first poll, and a script's key goes down at the third.
  CHECK(value_of("A11A1C") == "0");
  CHECK(value_of("A11A1C") == "98");
  CHECK(value_of("A42E1D", 0x1D) == "2");
  CHECK(value_of("A42E181C", 0x18) == "49");
}

TEST_CASE_FIXTURE(Bench, "A runaway calculation ends without harming the host") {
  SUBCASE("an endless jump") { CHECK_THROWS_AS(run("33FF"), Halt); }
  SUBCASE("an operation that names itself") { CHECK_THROWS_AS(run("3B", 0x3B), Halt); }
  SUBCASE("no such operation") { CHECK_THROWS_AS(run("50"), Halt); }
  SUBCASE("no such constant") { CHECK_THROWS_AS(run("A5"), Halt); }
  SUBCASE("a stack that meets the machine's") { CHECK_THROWS_AS(run("A133FE"), BasicError); }
}

}  // namespace
}  // namespace typein::spectrum
