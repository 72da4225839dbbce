#include "formats/tape_pulses.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace typein {
namespace {

constexpr std::size_t fewest_leader_pulses = 200;
/// Twice what the memory holds.
constexpr std::size_t most_heard_bits = std::size_t{8} << 17;

// In pulses of the leader. The ROM's first sync pulse is 0.31, its 0 is 0.79, and its 1 is 1.58.
constexpr double leader_tolerance = 0.3;
constexpr double longest_sync = 0.6;
constexpr double shortest_one = 1.18;
constexpr double longest_one = 1.85;

}  // namespace

void PulseDecoder::hear(std::uint32_t length) {
  switch (expecting_) {
    case Expecting::Leader: return hear_leader(length);
    case Expecting::SecondSync: expecting_ = Expecting::FirstHalf; return;
    case Expecting::FirstHalf:
      if (length > leader_ || bits_.size() == most_heard_bits) return end_block();
      // Silence may follow the last bit with no edge between, so its first half must do for both.
      bits_.push_back(2.0 * length);
      expecting_ = Expecting::SecondHalf;
      return;
    case Expecting::SecondHalf:
      const double whole = bits_.back() / 2 + length;
      if (whole > longest_one * leader_ || length > 1.5 * bits_.back()) return end_block();
      bits_.back() = whole;
      expecting_ = Expecting::FirstHalf;
  }
}

void PulseDecoder::hear_leader(double length) {
  if (std::abs(length - leader_) < leader_tolerance * leader_) {
    leader_ += (length - leader_) / static_cast<double>(++leader_count_);
  } else if (leader_count_ >= fewest_leader_pulses && length < longest_sync * leader_) {
    expecting_ = Expecting::SecondSync;
  } else {
    leader_ = length;
    leader_count_ = 1;
  }
}

void PulseDecoder::end_block() {
  bits_.resize(bits_.size() / 8 * 8);
  if (!bits_.empty()) {
    const auto [shortest, longest] = std::ranges::minmax(bits_);
    double threshold = shortest_one * leader_;
    // A turbo loader may keep the ROM's leader, and shorten only the bits.
    if (longest < threshold && longest > 1.7 * shortest) threshold = (shortest + longest) / 2;
    std::vector<bool> values;
    for (const double length : bits_) values.push_back(length > threshold);
    blocks_.push_back({bytes_of_bits(values)});
  }
  bits_.clear();
  expecting_ = Expecting::Leader;
  leader_ = 0;
}

std::vector<spectrum::TapeBlock> PulseDecoder::finish() && {
  end_block();
  return std::move(blocks_);
}

std::string bytes_of_bits(const std::vector<bool>& bits) {
  std::string bytes(bits.size() / 8, '\0');
  for (std::size_t at = 0; at < 8 * bytes.size(); ++at)
    bytes[at / 8] = static_cast<char>(bytes[at / 8] << 1 | static_cast<int>(bits[at]));
  return bytes;
}

}  // namespace typein
