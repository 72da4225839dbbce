// A 48K Spectrum as an emulator's snapshot has it.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/memory.hpp"
#include "machine/spectrum/system_variables.hpp"
#include "z80/registers.hpp"

namespace typein::spectrum {

struct SavedState {
  static constexpr std::size_t ram_size = Memory::size - ram_start;

  z80::Registers registers;
  Memory memory = {};  ///< With zeros for the ROM.
  std::uint8_t border = 7;

  std::string_view ram() const { return memory.text(ram_start, ram_size); }

  /// Whether BASIC's program and variables are there, as machine code may have overwritten them.
  bool has_basic() const;
  /// Whether a converter has put a program in a memory that the ROM never set up.
  bool is_bare() const {
    return has_basic() && memory.word(sysvar::chans) == 0 &&
           (memory.word(sysvar::chars) == 0 || registers.pc < ram_start);
  }
};

}  // namespace typein::spectrum
