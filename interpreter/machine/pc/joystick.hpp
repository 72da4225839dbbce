#pragma once

#include <cstdint>

#include "machine/pc/bios_keyboard.hpp"

namespace typein::pc {

/// The first joystick of a game adapter, for which the cursor keys and the space bar stand.
class Joystick {
 public:
  enum class Axis : std::uint8_t { Across, Down };

  /// Programs of the time take less than 10 to 30 for one end, and more than 90 to 110 for the other.
  static constexpr int centre = 62;
  static constexpr int reach = 59;

  explicit Joystick(BiosKeyboard& keyboard) : keyboard_(keyboard) {}

  /// A script has none, since its keys are meant for the keyboard.
  bool is_attached() const { return keyboard_.knows_held_keys(); }
  /// Looks at the keys, for the functions below.
  void sample();
  int position(Axis axis) const;
  bool is_button_down() const { return is_button_down_; }
  /// How often the button has gone down.
  unsigned presses() const { return presses_; }
  /// Whether it has gone down since the last call.
  bool take_press();

  /// Whether the key is working the joystick, and would only clutter a buffer that the program is not
  /// reading.
  bool takes(const Keystroke& key) const;

 private:
  BiosKeyboard& keyboard_;
  bool is_sampling_ = false;
  bool is_button_down_ = false;
  unsigned presses_ = 0;
  unsigned presses_taken_ = 0;
};

}  // namespace typein::pc
