// The free ROM, OpenSE BASIC. It is another BASIC, which shares only some of the original's entry points.
#pragma once

#include <span>

#include "base/memory.hpp"

namespace typein::spectrum {

/// Writes it to the first 16K, with the original's values in the tables that programs rely on. The channels
/// and the streams are copied from RAM, where they must be as at power-on.
void fit_free_rom(Memory& memory);
/// The eight rows of its shape for a character from 32 to 127.
std::span<const std::uint8_t, 8> free_glyph(char character);
/// Whether that byte is in one of those tables, or in the font.
bool is_in_known_table(Address address);

/// The entry points at which it behaves as the original does while a program runs. A recorded case shows
/// each.
std::span<const Address> agreed_entries();

}  // namespace typein::spectrum
