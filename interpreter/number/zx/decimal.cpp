#include "number/zx/decimal.hpp"

#include "number/zx/operators.hpp"

namespace typein::zx {
namespace {

constexpr Number ten = Number::whole(10);

std::string positional(std::string digits, int point) {
  if (point == 0) return "0." + digits;
  if (point < 0) return "." + std::string(-point, '0') + digits;
  if (digits.size() > static_cast<std::size_t>(point)) return digits.insert(point, 1, '.');
  digits.resize(point, '0');
  return digits;
}

}  // namespace

Number whole_of(std::string_view digits) {
  Number value;
  for (const char digit : digits) value = Number::whole(digit - '0') + value * ten;
  return value;
}

Number with_fraction(Number whole, std::string_view digits) {
  for (Number place = Number::whole(1); const char digit : digits) {
    place = place / ten;
    whole = whole + Number::whole(digit - '0') * place;
  }
  return whole;
}

void Decimal::round() {
  const bool round_up = digits.size() > precision && digits[precision] >= '5';
  digits.resize(precision, '0');
  finish(round_up);
}

void Decimal::finish(bool round_up) {
  while (!digits.empty() && digits.back() == (round_up ? '9' : '0')) digits.pop_back();
  if (digits.empty()) {
    digits = "1";
    ++point;
  } else if (round_up) {
    ++digits.back();
  }
}

std::string Decimal::text(int most_places) const {
  if (point >= -4 && point <= most_places) return positional(digits, point);
  const int exponent = point - 1;
  return positional(digits, 1) + (exponent < 0 ? "E" : "E+") + std::to_string(exponent);
}

}  // namespace typein::zx
