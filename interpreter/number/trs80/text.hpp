// Numbers to and from text as Level II BASIC does it. Each is as its namesake in mbf, but for what is noted.
#pragma once

#include <string>
#include <string_view>

#include "number/mbf/field.hpp"
#include "number/mbf/format.hpp"
#include "number/mbf/parse.hpp"
#include "number/trs80/arithmetic.hpp"

namespace typein::trs80 {

/// A sign counts only as the very first character, so VAL(" -5") is 0. There is no `&`. `E` and `D` are
/// capitals, `E` always makes a single, and the exponent's sign may be the original's token for + or -, 205
/// or 206. Throws Fault::Syntax for `%` after anything but an integer, which is always in ParseMode::Double.
mbf::Parsed parse(std::string_view text, mbf::ParseMode mode, Alarm& alarm);

/// Any number below .01 has an exponent.
std::string format(Single x);
std::string format(Double x);

/// PRINT USING.
std::string format(Single x, const mbf::Field& field);
std::string format(Double x, const mbf::Field& field);

}  // namespace typein::trs80
