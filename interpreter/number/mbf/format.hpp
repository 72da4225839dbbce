// The text of a number in PRINT, STR$, WRITE and LIST.
#pragma once

#include <string>

#include "number/mbf/number.hpp"

namespace typein::mbf {

/// Where the BASICs that share these numbers differ in reading and writing them.
struct Edition {
  Double (*tenth_of)(Double x);   ///< For a number that is not negative.
  Double lowest_with_all_digits;  ///< A double is scaled up to this before its digits are taken.
  bool spells_out_small_numbers;  ///< Writes .001 rather than 1E-03.
};

extern const Edition mbasic;

/// As STR$ gives it: a blank or a minus sign, then up to 6 digits of a single or 16 of a double.
/// PRINT adds a blank. An integer reads the same as the single of its value.
std::string format(int whole);
std::string format(Single x, const Edition& edition = mbasic);
std::string format(Double x, const Edition& edition = mbasic);

}  // namespace typein::mbf
