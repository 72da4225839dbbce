#include "machine/pc/joystick.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace typein::pc {

void Joystick::sample() {
  is_sampling_ = true;
  keyboard_.scan();
  is_sampling_ = false;
  const bool was_down = std::exchange(is_button_down_, keyboard_.is_down(scan_code::space));
  if (is_button_down_ && !was_down) ++presses_;
}

int Joystick::position(Axis axis) const {
  const bool less = keyboard_.is_down(axis == Axis::Across ? scan_code::left : scan_code::up);
  const bool more = keyboard_.is_down(axis == Axis::Across ? scan_code::right : scan_code::down);
  return centre + (more ? reach : 0) - (less ? reach : 0);
}

bool Joystick::take_press() { return std::exchange(presses_taken_, presses_) != presses_; }

bool Joystick::takes(const Keystroke& key) const {
  constexpr std::array keys{scan_code::up, scan_code::down, scan_code::left, scan_code::right,
                            scan_code::space};
  return is_sampling_ && !keyboard_.is_being_read() && std::ranges::count(keys, key.key) != 0;
}

}  // namespace typein::pc
