#include "web/speaker.hpp"

#include <algorithm>

namespace typein::web {

bool Speaker::start_sound(Time now) {
  on_sound_();
  if (is_muted_) return false;
  if (!std::exchange(has_sounded_, true)) advance(now, false);
  return true;
}

void Speaker::move_cone(Time when, bool out) {
  if (start_sound(when)) synthesiser_.move_cone(when, out);
}

void Speaker::play(Time start, Time length, double hertz) {
  if (start_sound(start)) synthesiser_.play(start, length, hertz);
}

// A muted chip still has its registers set, for when the speed comes down again.
void Speaker::write_chip(Time when, unsigned address, std::uint8_t value) {
  if (!synthesiser_.has_chip()) return;
  synthesiser_.write_chip(when, address, value);
  if (chip_sounds() && !start_sound(when)) hush();
}

void Speaker::mute(bool is_muted) {
  is_muted_ = is_muted;
  if (is_muted) hush();
}

void Speaker::advance(Time now, bool paced) {
  if (!has_sounded_ && !synthesiser_.has_chip()) return;
  synthesiser_.advance(now);
  if (!paced || !has_sounded_) synthesiser_.samples.clear();
}

void Speaker::linger(Time length) {
  if (chip_sounds()) synthesiser_.linger(length);
}

std::vector<float> Speaker::take_samples() {
  std::vector<float> levels(synthesiser_.samples.size());
  std::ranges::transform(std::exchange(synthesiser_.samples, {}), levels.begin(),
                         [](wav::Sample sample) { return static_cast<float>(sample) / 0x8000; });
  return levels;
}

}  // namespace typein::web
