#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/memory.hpp"
#include "host/console.hpp"
#include "machine/spectrum/key_matrix.hpp"
#include "machine/zx/typist.hpp"

namespace typein::spectrum {

/// What a program finds of the keys that the typist presses. Whatever polls throws as the typist does.
class Keyboard {
 public:
  Keyboard(Memory& memory, Console& console, zx::Typist& typist)
      : memory_(memory), console_(console), typist_(typist) {}

  /// INKEY$, which is one poll.
  std::optional<std::uint8_t> inkey();
  /// Answers `scroll?` and the like with a Y that no console typed.
  void say_yes();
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
  /// Does what the frame interrupt does on seeing a new key.
  void deliver(std::uint8_t key);

 private:
  bool is_down(std::uint8_t key) const;
  /// Whether nothing is down but perhaps the key that was last typed.
  bool is_alone() const { return held_.others.empty() && !held_.shift && !held_.control; }
  std::vector<Chord> chords() const;

  Memory& memory_;
  Console& console_;
  zx::Typist& typist_;
  const zx::Typist::Held& held_ = typist_.held();
};

/// The key, made a capital if caps lock is on.
std::uint8_t with_caps_lock(const Memory& memory, std::uint8_t key);

}  // namespace typein::spectrum
