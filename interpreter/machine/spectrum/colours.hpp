// The rules by which INK, PAPER, FLASH, BRIGHT, INVERSE and OVER change the system variables.
#pragma once

#include <cstdint>

#include "base/memory.hpp"

namespace typein::spectrum {

/// The fields of an attribute byte.
namespace attribute {
inline constexpr std::uint8_t ink = 0x07;
inline constexpr std::uint8_t paper = 0x38;
inline constexpr std::uint8_t bright = 0x40;
inline constexpr std::uint8_t flash = 0x80;
inline constexpr std::uint8_t black_on_white = 0x38;
}  // namespace attribute

/// The attribute with its ink made black or white, whichever shows on its paper.
constexpr std::uint8_t with_contrasting_ink(std::uint8_t colours) {
  return (colours & ~attribute::ink) | (colours & 0x20 ? 0 : attribute::ink);
}
constexpr std::uint8_t with_contrasting_paper(std::uint8_t colours) {
  return (colours & ~attribute::paper) | (colours & 0x04 ? 0 : attribute::paper);
}

/// Obeys a control code from code::ink to code::over. Throws Fault::InvalidColour (report K).
void set_temporary_colour(Memory& memory, std::uint8_t control, std::uint8_t value);

}  // namespace typein::spectrum
