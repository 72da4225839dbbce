#include "dialect/microsoft/profile.hpp"

#include "dialect/microsoft/saved_program.hpp"

namespace typein::microsoft {

std::optional<char> Computer::poll_key() {
  basic.settle_time();
  if (!basic.teletype.key_waiting()) return std::nullopt;
  return basic.teletype.read_key();
}

std::string Computer::service_at(Address address) const {
  return address < basic.profile.interpreter_end ? "a routine of the ROM's" : "";
}

std::optional<char> Computer::poll_key_with(const Arrows& arrows) {
  const std::optional<char> key = Computer::poll_key();
  if (!key) return std::nullopt;
  // A terminal sends ESC [ and a letter from A to D.
  if (key == '\x1B' && basic.environment.console.keyboard().live() && Computer::poll_key()) {
    const unsigned arrow = Computer::poll_key().value_or(0) - 'A';
    return arrow < arrows.size() ? std::optional(arrows.at(arrow)) : std::nullopt;
  }
  return typed(std::string(1, *key)).front();
}

std::uint8_t Computer::peek(Address address) { return basic.memory[address]; }
void Computer::poke(Address address, std::uint8_t value) { basic.memory.poke(address, value); }
int Computer::free_bytes() { return (basic.layout.last_free - basic.layout.free) & 0xFFFF; }
void Computer::load(const ProgramFile& file) { load_program(basic, file); }
std::string Computer::save() { return save_program(basic, SaveFormat::Tokenised); }

}  // namespace typein::microsoft
