// What the memories of the ZX81 and the Spectrum have in common.
#pragma once

#include <cstdint>

#include "base/memory.hpp"

namespace typein::zx {

inline constexpr Address ram_start = 0x4000;  ///< Everything below is read-only.
/// Follows the variables.
inline constexpr std::uint8_t end_marker = 0x80;

/// A write that BASIC or the Z80 asked for.
inline void store(Memory& memory, Address address, std::uint8_t value) {
  if (address >= ram_start) memory.poke(address, value);
}

/// Sets or clears the bits of `mask` in a byte of flags.
constexpr void set_bits(std::uint8_t& flags, std::uint8_t mask, bool on) {
  flags = on ? flags | mask : flags & ~mask;
}

/// Where one machine has the system variables that both have, and how it keeps its stack.
struct MemoryMap {
  Address first_pointer;  ///< The words from here to STKEND follow what they point at.
  Address vars, e_line, worksp, stkbot, stkend;
  Address breg, mem, membot;
  Address err_sp, ramtop, ppc, e_ppc, seed, frames;
  Address prog;         ///< 0 if the program is always at `program`.
  Address program_end;  ///< The pointer to what follows it.
  Address program;      ///< Where it starts at power-on.

  Address error_handler;   ///< What lies at ERR SP.
  unsigned safety_margin;  ///< What is kept free between STKEND and the stack.
  unsigned return_size;    ///< Of a GO SUB's entry: a line, and perhaps a statement.
  unsigned stack_offset;   ///< From an empty stack's base to RAMTOP.
};

}  // namespace typein::zx
