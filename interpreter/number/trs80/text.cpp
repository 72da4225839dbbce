#include "number/trs80/text.hpp"

#include "number/mbf/accumulator.hpp"

namespace typein::trs80 {
namespace {

using mbf::Type;

constexpr char plus_token = '\xCD';
constexpr char minus_token = '\xCE';
constexpr int longest_exponent = 50;

Double tenth_by_division(Double x) {
  mbf::NoAlarm none;
  return trs80::divide(x, Double::from_int(10), none);
}

constexpr mbf::Edition level_2{tenth_by_division, {0xB263'5FA9'319F'FFFD}, false};

template <class Number>
std::string fill_field(Number x, const mbf::Field& field) {
  std::string text = mbf::format(x, field, level_2);
  // Asterisks also fill the place of a trailing sign.
  if (field.asterisks && text.ends_with(' ')) text.back() = '*';
  return text;
}

}  // namespace

mbf::Parsed parse(std::string_view text, mbf::ParseMode mode, Alarm& alarm) {
  mbf::TextCursor cursor{text, " \t\n", false};
  mbf::FirstAlarm once{alarm};
  mbf::Accumulator number{mode, once};
  const bool negative = (text.starts_with('-') || text.starts_with('+')) && cursor.take_sign();
  number.read_digits(cursor);

  if (const bool single = cursor.take('E'); single || cursor.take('D')) {
    number.convert(single ? Type::Single : Type::Double);
    number.read_exponent(cursor, plus_token, minus_token, longest_exponent);
  } else if (cursor.take('#')) {
    number.convert(Type::Double);
  } else if (cursor.take('!')) {
    number.convert(Type::Single);
  } else if (cursor.take('%') && number.type() != Type::Integer) {
    throw BasicError{Fault::Syntax};
  }

  number.scale(level_2);
  if (negative) number.change_sign();
  return {number.type(), number.value(), cursor.used(), once.raised()};
}

std::string format(Single x) { return mbf::format(x, level_2); }
std::string format(Double x) { return mbf::format(x, level_2); }

std::string format(Single x, const mbf::Field& field) { return fill_field(x, field); }
std::string format(Double x, const mbf::Field& field) { return fill_field(x, field); }

}  // namespace typein::trs80
