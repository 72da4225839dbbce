#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/memory.hpp"
#include "host/console.hpp"
#include "machine/spectrum/clock.hpp"
#include "machine/spectrum/key_matrix.hpp"
#include "machine/spectrum/text_mirror.hpp"

namespace typein::spectrum {

class Machine;

/// Turns a line of UTF-8 text into codes, with its keywords as tokens.
using Tokeniser = std::function<std::string(std::string_view text)>;

/// Presses and releases the machine's keys for what the console types. A script's keys follow the program's
/// polls, and a live console's follow the clock; docs/spectrum.md has the rules.
///
/// Whatever polls or waits throws Halt once a script's input has run out.
class Keyboard {
 public:
  explicit Keyboard(Machine& machine);
  virtual ~Keyboard() = default;

  /// INKEY$, which is one poll.
  std::optional<std::uint8_t> inkey();
  /// Call at the end of each statement that may have printed: PRINT, INPUT, LIST, one that sets a colour or
  /// has a USR. If anything has been printed since the last call, a script's key comes up.
  void end_statement() {
    if (printed_) release();
    printed_ = false;
  }

  // For the rest of the machine

  /// How a program looks at the keyboard.
  enum class Look : std::uint8_t { HeldKeys, LastKey, Flags };

  /// The program looks without waiting.
  virtual void poll(Look look) = 0;
  /// A frame has started.
  virtual void frame() {}
  /// The program will not go on without a new key. A script presses one now; a live one comes in a frame.
  virtual void demand_key() = 0;
  /// Lets a script's key come up.
  virtual void release() {}
  /// For a script's INPUT: presses the next key of a line. `tokenise`, if given, reads a line not yet begun.
  virtual void type_for_editor(const Tokeniser& /*tokenise*/) {}
  /// Takes back what a live console typed and the program has not seen, as text, up to and including a '\n'.
  virtual std::string take_typed_ahead() { return {}; }

  /// Answers `scroll?` and the like with a Y that no console typed.
  void say_yes();
  void note_printing() { printed_ = true; }
  /// What the ROM's scan finds, or nothing if too many keys are down. This is one poll.
  std::optional<Chord> scan();
  /// The lines that are pulled low in the half-rows whose bits are set. This is one poll.
  std::uint8_t read_lines(std::uint8_t half_rows);
  /// The switches of a Kempston joystick, for which the cursor keys and the space bar stand.
  std::uint8_t read_joystick();
  /// Whether FLAGS says that LAST K is new.
  bool has_new_key() const;
  /// Takes LAST K, which is then no longer new.
  std::uint8_t take_new_key();

 protected:
  /// Does what the frame interrupt does on seeing a new key.
  void deliver(std::uint8_t key);
  /// The program has taken the key that was delivered.
  virtual void key_taken() {}

  Memory& memory_;
  Console& console_;
  Clock& clock_;
  TextMirror& mirror_;
  std::uint8_t held_ = 0;  ///< The code of the key that was last typed, while it is down. Otherwise 0.
  std::vector<std::uint8_t> also_held_;  ///< The codes of the keys that the console says are down.
  std::vector<Chord> shifts_held_;       ///< Likewise its shifts, which have no codes.

 private:
  bool is_down(std::uint8_t key) const;
  std::vector<Chord> chords() const;

  bool printed_ = false;
};

/// The key, made a capital if caps lock is on.
std::uint8_t with_caps_lock(const Memory& memory, std::uint8_t key);

std::unique_ptr<Keyboard> make_script_keyboard(Machine& machine);
std::unique_ptr<Keyboard> make_live_keyboard(Machine& machine);

}  // namespace typein::spectrum
