// What a listing expects of RND, told from what it does with the result.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dialect/microsoft/clues/words.hpp"

namespace typein::microsoft::clues {

struct RandomCall {
  enum class Argument : std::uint8_t {
    Negative,
    Zero,   ///< Or a variable that nothing sets.
    Dummy,  ///< None, one below 2, or a variable that starts so.
    Range,  ///< Anything else, which could be the number of a die's faces.
  };
  enum class Expects : std::uint8_t {
    Unknown,
    Fraction,  ///< It is scaled and cut down, or set beside a fraction.
    Scale,     ///< It is multiplied, as a fraction always is and a whole number may be.
    Itself,    ///< It is used as it is.
    Whole,     ///< It is compared with a whole number, or picks an element or a line.
  };

  const SourceLine* line;
  std::string text;  ///< Such as `RND(6)`.
  Argument argument;
  Expects expects;
};

std::vector<RandomCall> random_calls(const Words& words);

}  // namespace typein::microsoft::clues
