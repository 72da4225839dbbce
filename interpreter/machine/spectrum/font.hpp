#pragma once

#include <cstdint>

#include "base/memory.hpp"

namespace typein::spectrum {

/// The eight rows of a character cell, with the top one in the lowest byte and its left pixel in bit 7.
using Glyph = std::uint64_t;

/// typein's own shape for a code from 32 to 127, or the block graphic for one from 128 to 143.
Glyph built_in_glyph(std::uint8_t character);

/// The glyph whose rows are `stride` bytes apart in memory.
inline Glyph read_glyph(const Memory& memory, unsigned address, unsigned stride = 1) {
  Glyph glyph = 0;
#pragma GCC unroll 8
  for (unsigned line = 0; line < 8; ++line) glyph |= Glyph{memory[address + line * stride]} << 8 * line;
  return glyph;
}

inline void write_glyph(Memory& memory, Address address, Glyph glyph, unsigned stride = 1) {
  for (unsigned line = 0; line < 8; ++line) memory[address + line * stride] = glyph >> 8 * line;
}

}  // namespace typein::spectrum
