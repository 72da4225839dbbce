#include "base/decimal.hpp"

#include <cmath>
#include <cstdlib>
#include <string>

namespace typein {
namespace {

std::optional<double> read_decimal(std::string_view text, bool must_be_whole) {
  // Otherwise strtod() would take blanks, hex and words such as "inf" too.
  const std::string figures(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
  char* end = nullptr;
  const double value = std::strtod(figures.c_str(), &end);
  const auto length = static_cast<std::size_t>(end - figures.c_str());
  if (length == 0 || figures[0] == '+' || !std::isfinite(value) || (must_be_whole && length != text.size()))
    return std::nullopt;
  return value;
}

}  // namespace

std::optional<double> leading_decimal(std::string_view text) { return read_decimal(text, false); }
std::optional<double> decimal_in(std::string_view text) { return read_decimal(text, true); }

}  // namespace typein
