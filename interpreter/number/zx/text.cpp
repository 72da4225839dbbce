#include "number/zx/text.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/error.hpp"
#include "number/zx/decimal.hpp"
#include "number/zx/functions.hpp"
#include "number/zx/operators.hpp"

namespace typein::zx {
namespace {

constexpr std::uint8_t enter = 13;

/// A place in a line. The end of the text reads as ENTER.
class Cursor {
 public:
  explicit Cursor(std::string_view text) : text_(text) {}

  std::uint8_t current() const { return position_ < text_.size() ? text_[position_] : enter; }
  bool at_digit() const { return current() >= '0' && current() <= '9'; }
  std::size_t position() const { return std::min(position_, text_.size()); }

  void step() { ++position_; }

  /// Passes spaces, and control codes with their operands.
  void skip_blanks() {
    while (current() <= ' ' && current() != enter) position_ += 1 + operand_count(current());
  }

  void step_and_skip_blanks() {
    step();
    skip_blanks();
  }

 private:
  static int operand_count(std::uint8_t code) {
    if (code >= 16 && code <= 21) return 1;   // INK to OVER
    return code == 22 || code == 23 ? 2 : 0;  // AT and TAB
  }

  std::string_view text_;
  std::size_t position_ = 0;
};

Number read_whole(Cursor& cursor) {
  std::string digits;
  for (; cursor.at_digit(); cursor.step()) digits += static_cast<char>(cursor.current());
  return whole_of(digits);
}

/// Reads what follows an E.
std::optional<int> read_exponent(Cursor& cursor) {
  const bool negative = cursor.current() == '-';
  if (negative || cursor.current() == '+') cursor.step_and_skip_blanks();
  if (!cursor.at_digit()) return std::nullopt;
  const Number magnitude = read_whole(cursor);
  if (magnitude.to_double() > 127) throw BasicError{Fault::Overflow};
  return negative ? -magnitude.small() : magnitude.small();
}

/// How many decimal places the machine reckons that a number of binary places is worth.
int decimal_places(std::int8_t binary_places) {
  return std::abs(floor(Number::whole(binary_places) * log10_of_2).small());
}

/// A number below 1 in 32-bit fixed point.
std::uint32_t fixed_point(Number fraction) {
  const int shift = 128 - fraction.exponent();
  if (!fraction.is_floating() || shift < 0 || shift > 32) return 0;
  return ((std::uint64_t{fraction.mantissa()} << 1 >> shift) + 1) >> 1;
}

bool is_below_one(Number x) { return abs(floor(abs(x))).is_zero(); }

Decimal to_decimal(Number x) {
  Decimal decimal;
  Number whole = floor(x);
  while (whole.is_floating() && whole.exponent() - 128 >= 28) {
    const int places = decimal_places(whole.exponent() - 128) - 7;
    decimal.point += places;
    x = scale_by_ten(whole, -places);
    whole = floor(x);
  }
  Number fraction = x - whole;
  if (abs(whole).is_zero()) {
    const int places = decimal_places(fraction.bytes()[0] - 126);
    decimal.point -= places;
    x = scale_by_ten(fraction, places);
    whole = floor(x);
    fraction = x - whole;
  }

  if (const int value = static_cast<int>(abs(whole).to_double())) decimal.digits = std::to_string(value);
  decimal.point += static_cast<int>(decimal.digits.size());
  if (decimal.digits.size() > precision) {
    decimal.round();
    return decimal;
  }
  std::uint32_t rest = fixed_point(fraction);
  while (decimal.digits.size() < precision) {
    decimal.digits += static_cast<char>('0' + (std::uint64_t{rest} * 10 >> 32));
    rest *= 10;
  }
  decimal.finish(rest >> 31 != 0);
  return decimal;
}

}  // namespace

std::optional<Literal> read_decimal(std::string_view text) {
  Cursor cursor(text);
  const bool has_whole_part = cursor.at_digit();
  Number value = read_whole(cursor);
  if (cursor.current() == '.') {
    cursor.step_and_skip_blanks();
    if (!has_whole_part && !cursor.at_digit()) return std::nullopt;
    std::string digits;
    for (; cursor.at_digit(); cursor.step_and_skip_blanks()) digits += static_cast<char>(cursor.current());
    value = with_fraction(value, digits);
  } else if (!has_whole_part) {
    return std::nullopt;
  }
  if (cursor.current() == 'E' || cursor.current() == 'e') {
    cursor.step_and_skip_blanks();
    const std::optional<int> exponent = read_exponent(cursor);
    if (!exponent) return std::nullopt;
    value = scale_by_ten(value, *exponent);
  }
  cursor.skip_blanks();
  return Literal{value, cursor.position()};
}

Literal read_binary(std::string_view text) {
  Cursor cursor(text);
  int value = 0;
  for (cursor.skip_blanks(); cursor.current() == '0' || cursor.current() == '1';
       cursor.step_and_skip_blanks()) {
    value = 2 * value + (cursor.current() - '0');
    if (value > Number::largest_small) throw BasicError{Fault::Overflow};
  }
  return {Number::whole(value), cursor.position()};
}

Printed print(Number x) {
  if (x.is_small()) return {std::to_string(x.small())};
  if (x.is_zero()) return {"0"};
  const Decimal decimal = to_decimal(x.is_negative() ? abs(x) : x);
  return {(x.is_negative() ? "-" : "") + decimal.text(precision), is_below_one(x)};
}

}  // namespace typein::zx
