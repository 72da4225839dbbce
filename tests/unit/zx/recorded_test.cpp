// The tables in this file were recorded from the 48K ROM.
#include <doctest/doctest.h>

#include <cmath>

#include "notation.hpp"
#include "number/zx/arithmetic.hpp"
#include "number/zx/beep.hpp"
#include "number/zx/curves.hpp"
#include "number/zx/functions.hpp"
#include "number/zx/text.hpp"

namespace typein::zx {
namespace {

Number exactly(double value) {
  return value == std::floor(value) ? Number::whole(static_cast<int>(value)) : Number::from_double(value);
}

TEST_CASE("Operators give the machine's five bytes") {
  struct Row {
    Number (*function)(Number, Number);
    std::string a, b, result;
  };
  const Row rows[] = {
      {add, "0000010000", "00FFFFFF00", "0000000000"},
      {add, "0000FFFF00", "0000010000", "9100000000"},
      {add, "00FF010000", "00FFFFFF00", "00FF000000"},
      {add, "00FF000000", "00FFFFFF00", "8180000000"},
      {add, "821D70A3D7", "7D4CCCCCCC", "8223D70A3D"},
      {add, "839E3779B9", "7D4CCCCCCC", "839B044686"},
      {add, "8140000001", "8140000002", "8240000002"},
      {add, "81C0000001", "81C0000002", "82C0000001"},
      {add, "FF7FFFFFFF", "FF7FFFFFFF", "report 6"},
      {add, "0037123456", "0000010000", "8FB7DA0000"},
      {subtract, "8000000000", "7F7FFFFFFF", "6100000000"},
      {subtract, "7F7FFFFFFF", "8000000000", "0000000000"},
      {subtract, "0140000000", "0100000000", "0100000000"},
      {subtract, "0200000001", "0200000000", "0000000000"},
      {subtract, "0000010000", "00FF000000", "0000010000"},
      {multiply, "0000FF0000", "00FFFFFE00", "00FF010000"},
      {multiply, "0000000100", "00FF00FF00", "9180000000"},
      {multiply, "821D70A3D7", "839E3779B9", "84C29B465C"},
      {multiply, "7D4CCCCCCC", "00000A0000", "807FFFFFFF"},
      {multiply, "0100000000", "8000000000", "0100000000"},
      {multiply, "0100000000", "7F00000000", "0000000000"},
      {multiply, "FF7FFFFFFF", "8100000001", "report 6"},
      {multiply, "00FFFFFF00", "0000000000", "0000000000"},
      {divide, "0000010000", "0000030000", "7F2AAAAAAA"},
      {divide, "0000060000", "0000030000", "8200000000"},
      {divide, "839E3779B9", "821D70A3D7", "8280A1A7A5"},
      {divide, "0100000000", "0000020000", "0100000000"},
      {divide, "0000010000", "0000000000", "report 6"},
      {divide, "0000010000", "0100000000", "report 6"},
      {divide, "FF7FFFFFFF", "8000000000", "report 6"},
      {power, "00000B0000", "0000020000", "8771FFFFFF"},
      {power, "821D70A3D7", "839E3779B9", "7A3F37FFE6"},
      {power, "0000000000", "0000000000", "0000010000"},
      {power, "0000000000", "821D70A3D7", "0000000000"},
      {power, "0000000000", "00FFFFFF00", "report 6"},
      {power, "00FFFFFF00", "0000030000", "report A"},
  };
  for (const Row& row : rows) {
    INFO(row.a, " and ", row.b);
    CHECK(outcome([&] { return hex(row.function(number(row.a), number(row.b))); }) == row.result);
  }
}

TEST_CASE("Functions give the machine's five bytes") {
  struct Row {
    Number (*function)(Number);
    std::string x, result;
  };
  const Row rows[] = {
      {negate, "0000010000", "00FFFFFF00"},
      {negate, "821D70A3D7", "829D70A3D7"},
      {negate, "0000000000", "0000000000"},
      {negate, "00FF000000", "0000000000"},
      {zx::abs, "00FFFFFF00", "0000010000"},
      {zx::abs, "839E3779B9", "831E3779B9"},
      {zx::abs, "00FF000000", "0000000000"},
      {sign, "839E3779B9", "00FFFFFF00"},
      {sign, "821D70A3D7", "0000010000"},
      {sign, "0000000000", "0000000000"},
      {zx::truncate, "839E3779B9", "00FFFCFF00"},
      {zx::truncate, "7D4CCCCCCC", "0000000000"},
      {zx::truncate, "9180000000", "00FF000000"},
      {zx::truncate, "9512345678", "9512345000"},
      {zx::floor, "821D70A3D7", "0000020000"},
      {zx::floor, "839E3779B9", "00FFFBFF00"},
      {zx::floor, "90FFFF8000", "00FF000000"},
      {zx::floor, "9180000000", "8180000000"},
      {zx::floor, "9592345678", "9592345800"},
      {restack, "00FFFFFF00", "8180000000"},
      {restack, "00FF000000", "0000000000"},
      {zx::sin, "0000010000", "80576AA477"},
      {zx::sin, "839E3779B9", "807925F497"},
      {zx::sin, "82490FDAA2", "0000000000"},
      {zx::sin, "9512345678", "7F82AE5AD5"},
      {zx::cos, "0000000000", "8100000000"},
      {zx::cos, "821D70A3D7", "80C6CD4F62"},
      {zx::cos, "839E3779B9", "7E6B536F15"},
      {zx::tan, "7D4CCCCCCC", "7D4D7C43B9"},
      {zx::tan, "839E3779B9", "830784B214"},
      {zx::tan, "81490FDAA2", "report 6"},
      {asn, "7D4CCCCCCC", "7D4D2493AE"},
      {asn, "00FFFFFF00", "81C90FDAA2"},
      {asn, "821D70A3D7", "report A"},
      {acs, "7D4CCCCCCC", "813C3D9167"},
      {acs, "00FFFFFF00", "82490FDAA2"},
      {atn, "7D4CCCCCCC", "7D4C1F1416"},
      {atn, "821D70A3D7", "8117A41B02"},
      {atn, "839E3779B9", "81AF8499DE"},
      {ln, "0000010000", "0000000000"},
      {ln, "7D4CCCCCCC", "82935D8DDE"},
      {ln, "804CCCCCCD", "7EE47FBE3C"},
      {ln, "804CCCCCCE", "7EE47FBE36"},
      {ln, "FF7FFFFFFF", "87300F33C8"},
      {ln, "0000000000", "report A"},
      {zx::exp, "0000010000", "822DF85459"},
      {zx::exp, "839E3779B9", "79697147C4"},
      {zx::exp, "0000590000", "report 6"},
      {zx::exp, "00FFA6FF00", "0000000000"},
      {sqr, "0000690100", "8517FFFFFF"},
      {sqr, "7D4CCCCCCC", "7F21E89B13"},
      {sqr, "0000000000", "0000000000"},
      {sqr, "00FFFFFF00", "report A"},
  };
  for (const Row& row : rows) {
    INFO(row.x);
    CHECK(outcome([&] { return hex(row.function(number(row.x))); }) == row.result);
  }
}

TEST_CASE(".5=1/2 is true but 1/2=.5 is false") {
  const Number literal = number("7F7FFFFFFF");
  CHECK(equal(literal, half));
  CHECK_FALSE(equal(half, literal));
  CHECK(less(literal, half));
}

TEST_CASE("A loop finishes only beyond its limit, in the direction of its step") {
  CHECK_FALSE(loop_finished(exactly(5), exactly(5), exactly(1)));
  CHECK(loop_finished(exactly(5.5), exactly(5), exactly(0)));
  CHECK_FALSE(loop_finished(exactly(6), exactly(5), exactly(-1)));
  CHECK(loop_finished(exactly(4), exactly(5), exactly(-0.5)));
}

TEST_CASE("Integer arguments round to the nearest, and stop with report B outside their range") {
  CHECK(to_byte(exactly(255.25)) == 255);
  CHECK(to_byte(exactly(-0.5)) == 0);
  CHECK(to_word(exactly(65534.5)) == 65535);
  CHECK(to_signed_byte(exactly(-255.5)).value() == -255);
  CHECK_THROWS_AS(to_byte(exactly(255.5)), BasicError);
  CHECK_THROWS_AS(to_byte(exactly(-1)), BasicError);
  CHECK_THROWS_AS(to_word(exactly(65535.5)), BasicError);
  CHECK_THROWS_AS(to_signed_byte(exactly(-256)), BasicError);
}

TEST_CASE("RND starts at .0011291504 and comes round after 65536 steps") {
  CHECK(print(rnd(0).value).text == ".0011291504");
  int steps = 1;
  for (std::uint16_t seed = rnd(0).seed; seed != 0 && steps <= 65536; seed = rnd(seed).seed) ++steps;
  CHECK(steps == 65536);
}

TEST_CASE("PRINT shows eight digits, and leaves a zero behind for a number below 1") {
  struct Row {
    std::string x, text;
    bool leaves_zero;
  };
  const Row rows[] = {
      {"0000000000", "0", false},
      {"00FFFFFF00", "-1", false},
      {"00FF000000", "-1E-38", true},
      {"8000000000", "0.5", true},
      {"7F7FFFFFFF", "0.5", true},
      {"7D4CCCCCCC", "0.1", true},
      {"7C4CCCCCCC", ".05", true},
      {"7027C5AC47", ".00001", true},
      {"6D0637BD05", "1E-6", true},
      {"821D70A3D7", "2.46", false},
      {"839E3779B9", "-4.9442719", false},
      {"9B3EBC1FE0", "99999999", false},
      {"9B3EBC1FF0", "1E+8", false},
      {"9B6B79A2A0", "1.2345679E+8", false},
      {"A21502F900", "1E+10", false},
      {"FF7FFFFFFF", "1.7014118E+38", false},
      {"0100000000", "2.9387359E-39", true},
      {"807FFFFFFF", "1", true},
  };
  for (const Row& row : rows) {
    INFO(row.x);
    CHECK(print(number(row.x)).text == row.text);
    CHECK(print(number(row.x)).leaves_zero == row.leaves_zero);
  }
}

TEST_CASE("A literal has the value and the length that line entry gives it") {
  struct Row {
    std::string text, value;
    std::size_t length;
  };
  const Row rows[] = {
      {"65535", "0000FFFF00", 5},       {"65536", "9100000000", 5},
      {".5", "7F7FFFFFFF", 2},          {"0.1", "7D4CCCCCCC", 3},
      {"3.14159265", "82490FDA9E", 10}, {"1.", "0000010000", 2},
      {"1e3", "0000E80300", 3},         {"1E-2+1", "7A23D70A3D", 4},
      {"1.5E+10", "A25F847580", 7},     {"1 0", "0000010000", 2},
      {"1.2 5 ;", "8120000000", 6},     {"1. E 2", "0000640000", 6},
      {"1E1 0", "00000A0000", 4},       {"12345678901234567890", "C02B54A98E", 20},
      {"1E38", "FF16769951", 4},
  };
  for (const Row& row : rows) {
    INFO(row.text);
    const Literal literal = read_decimal(row.text).value_or(Literal{});
    CHECK(hex(literal.value) == row.value);
    CHECK(literal.length == row.length);
  }
}

TEST_CASE("A malformed literal gives nothing, and a huge one overflows") {
  for (const char* text : {"", ".", ".E1", "1E", "1E+", "x"}) CHECK_FALSE(read_decimal(text));
  for (const char* text : {"1E39", "1E-64", "0E128"}) CHECK_THROWS_AS(read_decimal(text), BasicError);
}

TEST_CASE("BIN takes up to sixteen significant digits, with spaces anywhere") {
  CHECK(read_binary(" 1 01 2").value == Number::whole(5));
  CHECK(read_binary(" 1 01 2").length == 6);
  CHECK(read_binary("").value == Number{});
  CHECK(read_binary("01111111111111111").value == Number::whole(65535));
  CHECK_THROWS_AS(read_binary("10000000000000000"), BasicError);
}

/// Writes down the corners of what is drawn, starting from 50,60.
class TracingPen : public Pen {
 public:
  std::string trace;

  Position position() const override { return at_; }
  void move_to(int x, int y) override { at_ = {x, y}; }

  void plot(int x, int y) override {
    trace += "plot ";
    move_to(x, y);
    note_position();
  }

  void line(int dx, int dy) override {
    if (trace.empty()) note_position();
    move_to(at_.x + dx, at_.y + dy);
    if (at_.x < 0 || at_.x > 255 || at_.y < 0 || at_.y > 175) throw BasicError{Fault::IntegerOutOfRange};
    note_position();
  }

 private:
  void note_position() { trace += std::to_string(at_.x) + "," + std::to_string(at_.y) + " "; }

  Position at_{50, 60};
};

TEST_CASE("Circles and arcs turn at the machine's corners") {
  struct Row {
    void (*curve)(Pen&, Number, Number, Number);
    double x, y, radius_or_angle;
    std::string trace;
  };
  const Row rows[] = {
      {circle, 100, 80, 5, "105,78 105,82 102,85 98,85 96,82 96,78 98,75 102,75 105,78 "},
      {circle, 100, 80, -5, "105,78 105,82 102,85 98,85 96,82 96,78 98,75 102,75 105,78 "},
      {circle, 100, 80, 0.75, "plot 100,80 "},
      {circle, 100, 80, 1, "101,79 101,81 100,81 100,79 101,79 "},
      {circle, 253, 80, 5, "report B"},
      {circle, 3, 80, 5, "8,78 8,82 5,85 1,85 report B"},
      {draw_arc, 20, 0, 3, "50,60 51,56 53,53 56,51 60,51 64,51 67,53 69,56 70,60 "},
      {draw_arc, -10, 15, -1.5, "50,60 48,61 45,62 44,64 42,66 41,68 40,70 40,73 40,75 "},
      {draw_arc, 20, 5, 0, "50,60 70,65 "},
      {draw_arc, 0.25, 0, 1, "50,60 50,60 "},
      {draw_arc, 20, 0, 6.28125, "report B"},
  };
  for (const Row& row : rows) {
    TracingPen pen;
    const std::string report = outcome([&] {
      row.curve(pen, exactly(row.x), exactly(row.y), exactly(row.radius_or_angle));
      return "";
    });
    CHECK(pen.trace + report == row.trace);
  }
}

TEST_CASE("BEEP plays the machine's number of cycles, of as many T-states") {
  struct Row {
    double seconds, semitones;
    std::string note;
  };
  const Row rows[] = {
      {1, 0, "262 of 13372"},       {0.25, 9, "110 of 7948"},   {2, -12.5, "254 of 27548"},
      {10.25, -60, "84 of 428084"}, {0.125, 69, "1760 of 244"}, {1, 70, "report B"},
      {1, -61, "report B"},         {10.5, 0, "report B"},      {-1, 0, "report B"},
      {10, 60, "report B"},
  };
  for (const Row& row : rows) {
    CHECK(outcome([&] {
            const Note note = beep(exactly(row.seconds), exactly(row.semitones));
            return std::to_string(note.cycles) + " of " + std::to_string(note.period);
          }) == row.note);
  }
  CHECK(beep(exactly(0), exactly(0)).t_states() == 0);
  CHECK(beep(exactly(1), exactly(9)).hertz() == doctest::Approx(440).epsilon(0.002));
}

}  // namespace
}  // namespace typein::zx
