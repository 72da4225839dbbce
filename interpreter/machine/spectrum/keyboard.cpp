#include "machine/spectrum/keyboard.hpp"

#include <algorithm>
#include <array>

#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/system_variables.hpp"

namespace typein::spectrum {

std::optional<std::uint8_t> Keyboard::inkey() {
  const Chord chord = scan().value_or(Chord{});
  const std::optional<std::uint8_t> legend = chord.legend();
  if (!legend) return std::nullopt;
  return decode_key(*legend, chord.shift, memory_[sysvar::flags2] & flags2::caps_lock);
}

std::optional<Chord> Keyboard::scan() {
  typist_.poll(zx::Look::HeldKeys);
  if (is_alone()) return Chord::of(held_.latest);
  return Chord::of(chords());
}

std::uint8_t Keyboard::read_lines(std::uint8_t half_rows) {
  typist_.poll(zx::Look::HeldKeys);
  if (is_alone()) return Chord::of(held_.latest).lines(half_rows);
  std::uint8_t low = 0;
  for (const Chord chord : chords()) low |= chord.lines(half_rows);
  return low;
}

std::uint8_t Keyboard::read_joystick() {
  constexpr std::array<std::uint8_t, 5> switches{code::right, code::left, code::down, code::up, ' '};
  // A script's keys are meant for the keyboard.
  if (!console_.keyboard().live()) return 0;
  typist_.poll(zx::Look::HeldKeys);
  std::uint8_t closed = 0;
  for (std::size_t bit = 0; bit < switches.size(); ++bit) closed |= is_down(switches.at(bit)) ? 1 << bit : 0;
  return closed;
}

bool Keyboard::is_down(std::uint8_t key) const {
  return key == held_.latest || std::ranges::count(held_.others, key) != 0;
}

std::vector<Chord> Keyboard::chords() const {
  std::vector<Chord> down{Chord::of(held_.latest)};
  for (const std::uint8_t key : held_.others) down.push_back(Chord::of(key));
  // A sign that takes Shift on the console may take the other shift here.
  if (std::ranges::all_of(down, [](Chord chord) { return chord.shift == Chord::none; })) {
    if (held_.shift) down.push_back({Chord::caps_shift});
    if (held_.control) down.push_back({Chord::symbol_shift});
  }
  // To steer and fire at once is not to press BREAK.
  for (Chord& chord : down) {
    if (chord.shift == Chord::caps_shift && is_down(' ')) chord.shift = Chord::none;
  }
  return down;
}

void Keyboard::say_yes() {
  typist_.release();
  deliver('y');
  memory_[sysvar::flags] &= ~flags::new_key;
}

bool Keyboard::has_new_key() const { return memory_[sysvar::flags] & flags::new_key; }

std::uint8_t Keyboard::take_new_key() {
  if (has_new_key()) typist_.key_taken();
  memory_[sysvar::flags] &= ~flags::new_key;
  return memory_[sysvar::last_k];
}

void Keyboard::deliver(std::uint8_t key) {
  memory_[sysvar::last_k] = with_caps_lock(memory_, key);
  memory_[sysvar::flags] |= flags::new_key;
}

std::uint8_t with_caps_lock(const Memory& memory, std::uint8_t key) {
  const bool raised = memory[sysvar::flags2] & flags2::caps_lock && key >= 'a' && key <= 'z';
  return raised ? key - 'a' + 'A' : key;
}

}  // namespace typein::spectrum
