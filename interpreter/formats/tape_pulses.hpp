// Finds the bytes in the sound of a Spectrum's tape.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "machine/spectrum/tape.hpp"

namespace typein {

/// Hears what the ROM records, at any speed: a leader tone, two short pulses, and two pulses for each bit.
class PulseDecoder {
 public:
  /// The time from one edge to the next, in any unit.
  void hear(std::uint32_t length);
  std::vector<spectrum::TapeBlock> finish() &&;

 private:
  enum class Expecting : std::uint8_t { Leader, SecondSync, FirstHalf, SecondHalf };

  void hear_leader(double length);
  void end_block();

  Expecting expecting_ = Expecting::Leader;
  double leader_ = 0;  ///< The mean length of its pulses.
  std::size_t leader_count_ = 0;
  std::vector<double> bits_;  ///< The length of each.
  std::vector<spectrum::TapeBlock> blocks_;
};

/// The whole bytes that bits make, highest first.
std::string bytes_of_bits(const std::vector<bool>& bits);

}  // namespace typein
