// BEEP's conversion of a duration and a pitch into cycles of the loudspeaker.
#pragma once

#include <cstdint>

#include "number/zx/number.hpp"

namespace typein::zx {

struct Note {
  static constexpr double t_states_per_second = 3'500'000;

  std::uint32_t cycles;  ///< 0 for a note too short to sound.
  std::uint32_t period;  ///< In T-states.

  /// What the loudspeaker routine at 03B5h plays, given DE and HL.
  static constexpr Note from_registers(std::uint16_t de, std::uint16_t hl) {
    return {de + 1U, 8U * hl + 236};
  }

  double hertz() const { return t_states_per_second / period; }
  std::uint64_t t_states() const { return std::uint64_t{cycles} * period; }
};

/// Throws Fault::IntegerOutOfRange (report B) for a duration or a pitch that the machine cannot play.
Note beep(Number seconds, Number semitones);

}  // namespace typein::zx
