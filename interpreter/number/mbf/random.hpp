// MBASIC 5.21's RND.
#pragma once

#include <cstdint>

#include "number/mbf/number.hpp"

namespace typein::mbf {

class Random {
 public:
  /// RND without an argument.
  Single next();

  /// RND(x): the next number if x is positive, the last again if it is zero; a negative x starts a sequence.
  Single next(Single x);

  /// RANDOMIZE. It replaces only part of the state, so the sequence also depends on what came before.
  void randomize(std::int16_t seed);

 private:
  Single scramble(Single x);

  Single last_ = Single::from_bits(0x804F'C752);
  std::uint8_t multiplier_ = 0;  ///< The index of the one used last.
  std::uint8_t addend_ = 0;      ///< The index of the one to use next.
  std::uint8_t since_nudge_ = 0;
};

}  // namespace typein::mbf
