// Where the BASICs that share these numbers differ in reading and writing them.
#pragma once

#include "number/mbf/number.hpp"

namespace typein::mbf {

struct Edition {
  Double (*tenth_of)(Double x);   ///< For a number that is not negative.
  Double lowest_with_all_digits;  ///< A double is scaled up to this before its digits are taken.
  bool spells_out_small_numbers;  ///< Writes .001 rather than 1E-03.
};

extern const Edition mbasic;

}  // namespace typein::mbf
