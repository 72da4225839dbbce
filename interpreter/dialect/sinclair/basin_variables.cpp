#include "dialect/sinclair/basin_variables.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/bytes.hpp"
#include "base/decimal.hpp"
#include "base/text.hpp"
#include "dialect/sinclair/escapes.hpp"
#include "dialect/sinclair/text.hpp"
#include "dialect/zx/variables.hpp"

namespace typein::sinclair {
namespace {

/// `Var NAME: TYPE(EXTENTS) = VALUE`
struct VariableRow {
  std::string name;  ///< In small letters, without blanks or `$`.
  std::string type;  ///< In capitals.
  std::string_view extents;
  std::string_view value;
};

std::optional<VariableRow> parts_of(std::string_view row) {
  const std::size_t colon = row.find(':');
  const std::size_t equals = row.find('=');
  if (upper_case(row.substr(0, 4)) != "VAR " || equals == npos || colon > equals) return std::nullopt;
  VariableRow parts{lower_case(row.substr(4, colon - 4)), {}, {}, trim(row.substr(equals + 1))};
  std::erase_if(parts.name, [](char c) { return c == ' ' || c == '$'; });
  const std::string_view type = trim(row.substr(colon + 1, equals - colon - 1));
  parts.type = upper_case(trim(type.substr(0, type.find('('))));
  parts.extents = trim(type.substr(parts.type.size()), " ()");
  return parts.type.starts_with("NUM") || parts.type.starts_with("STR") ? std::optional(parts) : std::nullopt;
}

/// Nothing unless all are numbers that a Spectrum can hold.
std::optional<std::vector<double>> numbers_in(std::string_view list) {
  constexpr double too_big = 1.70141183e38;
  std::vector<double> numbers;
  for (std::size_t start = 0, end = 0; end != npos; start = end + 1) {
    end = list.find(',', start);
    const std::optional<double> number = decimal_in(trim(list.substr(start, end - start)));
    if (!number || !(std::abs(*number) < too_big)) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

/// BASin takes the nearest number, which is not always what the Spectrum makes of the same digits.
std::string nearest_number(double value) {
  constexpr int mantissa_bits = 32;
  constexpr int least_exponent = -127;
  int exponent = 0;
  const double mantissa = std::round(std::ldexp(std::frexp(value, &exponent), mantissa_bits));
  value = exponent < least_exponent ? 0 : std::ldexp(mantissa, exponent - mantissa_bits);
  const bool is_small = std::abs(value) <= Number::largest_small && value == std::trunc(value);
  const Number::Bytes bytes =
      (is_small ? Number::whole(static_cast<int>(value)) : Number::from_double(value)).bytes();
  return {bytes.begin(), bytes.end()};
}

std::optional<std::string> with_length(std::string_view body) {
  return body.size() < Memory::size ? std::optional(word_bytes(body.size()).append(body)) : std::nullopt;
}

std::optional<std::string> string_in(std::string_view value) {
  if (value.size() < 2 || !value.starts_with('"') || !value.ends_with('"')) return std::nullopt;
  return basin_codes(value.substr(1, value.size() - 2));
}

std::optional<std::string> array_body(std::string_view extents, std::string elements,
                                      std::size_t element_size) {
  const std::vector<double> sizes = numbers_in(extents).value_or(std::vector<double>());
  std::string body(1, static_cast<char>(sizes.size()));
  auto size = static_cast<double>(element_size);
  for (const double extent : sizes) {
    size *= extent;
    if (extent < 1 || extent != std::trunc(extent) || size >= Memory::size) return std::nullopt;
    body += word_bytes(static_cast<std::size_t>(extent));
  }
  const auto whole = static_cast<std::size_t>(size);
  if (sizes.empty() || sizes.size() > 0xFF || elements.size() > whole) return std::nullopt;
  elements.resize(whole, element_size == 1 ? ' ' : '\0');
  return with_length(body + elements);
}

/// The kind of its record, and what follows its name there.
std::pair<std::uint8_t, std::optional<std::string>> contents_of(const VariableRow& row) {
  const std::optional<std::string> text = string_in(row.value);
  if (text && row.type == "STR") return {record::string, with_length(*text)};
  if (text && row.type == "STRARRAY") return {record::character_array, array_body(row.extents, *text, 1)};

  const std::vector<double> numbers = numbers_in(row.value).value_or(std::vector<double>());
  std::string bytes;
  for (const double number : numbers) bytes += nearest_number(number);
  if (row.type == "NUM" && numbers.size() == 1)
    return {row.name.size() == 1 ? record::number : record::long_name, bytes};
  if (row.type == "NUMARRAY" && !numbers.empty())
    return {record::number_array, array_body(row.extents, bytes, Number::size)};
  // The value, the limit and the step, and then the line and the statement.
  if (row.type == "NUMFOR" && numbers.size() == 5) {
    const auto whole = [&](std::size_t at) {
      return static_cast<std::size_t>(std::clamp(numbers[at], 0.0, 65535.0));
    };
    return {record::loop,
            bytes.substr(0, 3 * Number::size) + word_bytes(whole(3)) + static_cast<char>(whole(4))};
  }
  return {};
}

}  // namespace

bool is_basin_variable(std::string_view row) { return parts_of(row).has_value(); }

std::optional<std::string> basin_variable(std::string_view row) {
  constexpr std::size_t longest_name = 255;
  const std::optional<VariableRow> parts = parts_of(row);
  if (!parts) return std::nullopt;
  std::string name = parts->name;
  const auto [kind, contents] = contents_of(*parts);
  if (!contents || !is_letter(name[0]) || !std::ranges::all_of(name, is_alphanumeric) ||
      name.size() > (kind == record::long_name ? longest_name : 1))
    return std::nullopt;
  name.front() = static_cast<char>(kind | (name.front() & record::letter));
  if (kind == record::long_name) name.back() = static_cast<char>(name.back() | 0x80);
  return name + *contents;
}

}  // namespace typein::sinclair
