// The numeric fields of PRINT USING.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "number/mbf/format.hpp"

namespace typein::mbf {

struct Field {
  int before = 0;  ///< Places before the point, counting those of a leading `+`, `$$`, `**` and commas.
  int after = 0;   ///< Digits after the point.
  bool point = false;
  bool commas = false;
  bool dollar = false;         ///< `$$` or `**$`
  bool asterisks = false;      ///< `**` or `**$`
  bool plus = false;           ///< `+` at either end
  bool trailing_sign = false;  ///< `+` or `-` at the end
  bool exponent = false;       ///< `^^^^`
};

struct ScannedField {
  Field field;
  std::size_t length;  ///< In characters of the format string.
};

/// The numeric field that starts exactly at `position`, if one does. Otherwise the character there, even
/// a `+`, is a literal or the start of a string field.
std::optional<ScannedField> scan_field(std::string_view text, std::size_t position);

/// The number in its field, or after a `%` if it does not fit. An integer reads the same as the single of
/// its value. Throws Fault::InvalidArgument if the field has more than 24 places, counting the point.
std::string format(Single x, const Field& field, const Edition& edition = mbasic);
std::string format(Double x, const Field& field, const Edition& edition = mbasic);

}  // namespace typein::mbf
