#include <algorithm>

#include "number/gw/decimal.hpp"
#include "number/gw/text.hpp"
#include "number/mbf/text_cursor.hpp"

namespace typein::gw {
namespace {

using mbf::Type;

/// A number being read, whose type widens as digits arrive.
struct Digits {
  void append(int digit) {
    if (type != Type::Double && compare(value, Double::from_int(1'000'000)) >= 0) type = Type::Double;
    // Seven digits are exact in either precision.
    value = gw::add(scale(value, 1, alarm), Double::from_int(digit), alarm);
    if (type == Type::Integer && compare(value, Double::from_int(INT16_MAX)) > 0) type = Type::Single;
  }

  void allow_fraction() { type = std::max(type, Type::Single); }
  void round_to_single() { value = widen(narrow(value, alarm)); }

  Type type;
  Alarm& alarm;
  Double value{};
};

int read_exponent(mbf::TextCursor& cursor) {
  const bool negative = cursor.take_sign();
  int size = 0;
  while (const auto digit = cursor.take_digit()) size = std::min(size * 10 + *digit, int{INT16_MAX});
  return negative ? -size : size;
}

/// The original's scanner takes these codes for the start of a constant in a program, and loses the number.
bool meets_stored_constant(mbf::TextCursor ahead) {
  return ahead.take('\x1C') || ahead.take('\x1D') || ahead.take('\x1F');
}

}  // namespace

mbf::Parsed parse(std::string_view text, mbf::ParseMode mode, Alarm& alarm) {
  mbf::TextCursor cursor{text, " \t\n", true};
  if (cursor.take('&')) return mbf::parse(text, mode, alarm);

  mbf::FirstAlarm once{alarm};
  Digits number{mode == mbf::ParseMode::Double ? Type::Double : Type::Integer, once};
  const bool negative = cursor.take_sign();
  int power = 0;
  while (const auto digit = cursor.take_digit()) number.append(*digit);
  if (cursor.take('.')) {
    number.allow_fraction();
    for (; const auto digit = cursor.take_digit(); --power) number.append(*digit);
  }

  bool has_type_sign = false;
  if (cursor.take_exponent_e()) {
    number.allow_fraction();
    power += read_exponent(cursor);
  } else if (cursor.take('D')) {
    number.type = Type::Double;
    power += read_exponent(cursor);
  } else if (cursor.take('#')) {
    number.type = Type::Double;
    has_type_sign = true;
  } else if (cursor.take('!')) {
    number.type = Type::Single;
    number.round_to_single();
    has_type_sign = true;
  } else {
    has_type_sign = cursor.take('%');
  }
  if (!has_type_sign && meets_stored_constant(cursor)) number.value = {};

  number.value = scale(number.value, power, once);
  if (number.type == Type::Single) number.round_to_single();
  if (negative) number.value = negate(number.value);
  if (number.type == Type::Single && number.value == Double::from_int(INT16_MIN)) number.type = Type::Integer;
  return {number.type, number.value, cursor.used(), once.raised()};
}

}  // namespace typein::gw
