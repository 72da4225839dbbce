#include "session/pacer.hpp"

#include <algorithm>
#include <utility>

namespace typein {
namespace {

using namespace std::chrono_literals;

// For how long, on the machine's clock, each sign of a watching person keeps the original's pace.
constexpr Time pace_after_hint = 1s;
constexpr Time pace_after_movement = 250ms;
constexpr Time longest_delay_loop = 10s;

}  // namespace

void Pacer::rest() {
  hinted_ = false;
  paced_until_ = {};
}

bool Pacer::wants_pace(Time now, Signs signs) {
  if (std::exchange(hinted_, false)) paced_until_ = now + pace_after_hint;
  if (signs.has_rubbed_out) paced_until_ = std::max(paced_until_, now + pace_after_movement);
  if (!signs.counts_idly) last_busy_ = now;
  return now < paced_until_ || (now > last_busy_ && now < last_busy_ + longest_delay_loop);
}

std::optional<Metronome::Clock::time_point> Metronome::due(Time before, Time now, double speed) {
  const Clock::time_point real = Clock::now();
  if (!anchor_) anchor_ = {std::min(before, now), real};
  const auto until = anchor_->real + std::chrono::round<Clock::duration>((now - anchor_->machine) / speed);
  if (until < real - 250ms) anchor_ = {now, real};
  // Waking is what costs, so short sleeps are saved up.
  return until < real + 15ms ? std::nullopt : std::optional(until);
}

}  // namespace typein
