#include "machine/spectrum/keyboard.hpp"

#include "machine/spectrum/machine.hpp"

namespace typein::spectrum {

Keyboard::Keyboard(Machine& machine)
    : memory_(machine.memory), console_(machine.console), clock_(machine.clock), mirror_(machine.mirror) {}

std::optional<std::uint8_t> Keyboard::inkey() {
  poll(Look::HeldKeys);
  const Chord chord = held();
  const std::optional<std::uint8_t> legend = chord.legend();
  if (!legend) return std::nullopt;
  return decode_key(*legend, chord.shift, memory_[sysvar::flags2] & flags2::caps_lock);
}

void Keyboard::say_yes() {
  release();
  deliver('y');
  memory_[sysvar::flags] &= ~flags::new_key;
}

bool Keyboard::has_new_key() const { return memory_[sysvar::flags] & flags::new_key; }

std::uint8_t Keyboard::take_new_key() {
  if (has_new_key()) key_taken();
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
