#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "machine/mapped_memory.hpp"
#include "machine/pc/keystroke.hpp"
#include "machine/teletype.hpp"

namespace typein::pc {

/// The keyboard, with the BIOS's buffer and shift flags. A key leaves the console only when the program looks
/// for one, so the rest stay there for the next line that is edited.
class BiosKeyboard {
 public:
  /// The offsets of its variables in the BIOS's segment.
  static constexpr AddressRange variables{0x17, 0x3D};

  BiosKeyboard(Keyboard& host, Teletype& teletype, const MachineClock& clock);

  /// The next key, if there is one. Throws Halt when a script has been polled for too long after its end.
  std::optional<KeyCode> poll();
  /// The same, for a key that is in the buffer already.
  std::optional<KeyCode> take_buffered();
  /// A break gives Ctrl-C. Throws Halt when input has ended.
  KeyCode wait();
  /// Takes in what a person has typed, as far as the first key that is intercepted. A script's next key is
  /// taken only if it is `wanted`.
  void listen(const std::function<bool(const Keystroke&)>& wanted);

  std::uint8_t peek(std::uint8_t offset);
  void poke(std::uint8_t offset, std::uint8_t value);
  /// Port 60h: the last key's scan code, with bit 7 set once it is up.
  std::uint8_t read_port();
  /// Whether the console says which keys are down, so that they can stand for a joystick.
  bool knows_held_keys() const { return host_.held_keys() != nullptr; }
  /// For such a console: takes in what has been typed, and finds which keys are down.
  void scan();
  /// Whether the key with this scan code was down at the last scan.
  bool is_down(std::uint8_t key) const { return is_held(key) || (is_tapped() && last_.key == key); }
  /// Whether the program has lately asked the buffer for a key.
  bool is_being_read() const { return clock_.now < read_until_; }
  bool has_caps_lock() const { return (area_[shift_flags] & CapsLock) != 0; }

  /// Gives true for a key that is not to go into the buffer.
  std::function<bool(const Keystroke&)> intercept = [](const Keystroke& /*key*/) { return false; };

 private:
  static constexpr std::uint8_t shift_flags = 0x17;
  static constexpr std::uint8_t head = 0x1A;
  static constexpr std::uint8_t tail = 0x1C;
  static constexpr std::uint8_t buffer_start = 0x1E;

  static std::uint8_t after(std::uint8_t place) {
    return place + 2 > variables.last ? buffer_start : place + 2;
  }
  bool is_empty() const { return area_[head] == area_[tail]; }
  bool is_tapped() const { return clock_.now < up_at_; }
  bool is_held(std::uint8_t key) const;
  std::uint8_t shifts_down() const;

  /// Whether a key has been typed that is not yet pressed.
  bool has_typed();
  /// The same, for a program that is waiting for one.
  bool expects_typed();
  void decode(char byte);
  void decode_escape();
  /// Presses the first that has been typed. Gives false if it was intercepted.
  bool press();
  void press_typed();

  Keyboard& host_;
  Teletype& teletype_;
  const MachineClock& clock_;
  std::array<std::uint8_t, 0x101> area_{};  ///< As far as a poked pointer can reach.
  std::deque<Keystroke> typed_;
  Keystroke last_;
  TStates up_at_ = 0;
  std::vector<Keystroke> held_;       ///< At the last scan.
  std::deque<std::uint8_t> changes_;  ///< The codes of keys that have gone down or up, for the port.
  std::optional<std::uint8_t> last_change_;
  TStates read_until_ = 0;
  TStates next_counted_poll_ = 0;
  bool is_on_loan_ = false;  ///< The buffer holds a script's key only because its pointer was read.
};

}  // namespace typein::pc
