#include "machine/spectrum/rom.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "machine/spectrum/channels.hpp"
#include "machine/spectrum/key_matrix.hpp"
#include "machine/spectrum/system_variables.hpp"

namespace typein::spectrum {
namespace {

constexpr std::array<std::uint8_t, ram_start> opense{
#include "opense_rom.inc"
};

struct RomTable {
  Address start;
  Address length;
};

constexpr RomTable key_legends{0x0205, Chord::caps_shift};
// Code that sets the machine up afresh copies these two.
constexpr RomTable initial_channels{0x15AF, 21};
constexpr RomTable initial_streams{0x15C6, 2 * (stream::printer - stream::system_lower + 1)};
// An interrupt in mode 2 finds its routine in one of these. The spare bytes lead it to FFFFh, where a JR
// takes its distance from the first byte, and lands at FFF4h.
constexpr RomTable vector_9{0x09FF, 2};
constexpr RomTable vector_40{0x28FF, 2};
constexpr RomTable spare_bytes{0x386E, font_address - 0x386E};
constexpr RomTable first_byte{0, 1};
static_assert(opense[0] == 0xFFF4 - 0xFF01);
constexpr RomTable rom_font{font_address, ram_start - font_address};

// None leads to code in the tables above. docs/spectrum.md says what each does.
constexpr auto agreed = std::to_array<Address>({
    // The text of a line
    0x0077,
    0x0078,
    0x007D,
    0x11A7,
    0x190F,
    0x1980,
    0x198B,
    0x1BEE,
    0x1D86,
    0x2048,
    0x2530,
    // Arguments
    0x1C79,
    0x1C7A,
    0x1C81,
    0x1C82,
    0x1C8C,
    0x1CDE,
    0x1CE6,
    0x1E85,
    0x2522,
    // Variables
    0x1C1F,
    0x1C56,
    0x1C6C,
    0x28B2,
    0x2996,
    0x2AFF,
    // Statements
    0x16E5,
    0x1736,
    0x1DED,
    0x1E45,
    0x1E4F,
    0x1E52,
    0x1E5F,
    0x1E7A,
    0x1F23,
    0x1FC9,
    0x1FCD,
    0x1FDF,
    0x1FF5,
    0x1FFC,
    0x204E,
    0x2070,
    0x21E1,
    0x21FC,
    0x2211,
    0x2320,
    0x2382,
    0x2C02,
    // Numbers, tables and memory
    0x0B38,
    0x0C3B,
    0x0C41,
    0x0D02,
    0x0E88,
    0x1190,
    0x1664,
    0x16C5,
    0x16DC,
    0x192A,
    0x2AEE,
    0x2C9B,
    0x2D22,
    0x2D3B,
    0x2D4F,
    0x2D7F,
    0x2D8E,
    0x2F8B,
    0x3293,
    0x3297,
    // Reports
    0x046C,
    0x0552,
    0x0642,
    0x0806,
    0x0C86,
    0x0D00,
    0x15E4,
    0x160E,
    0x1725,
    0x1765,
    0x1B7B,
    0x1BEC,
    0x1C2E,
    0x1C8A,
    0x1CEE,
    0x1D84,
    0x1DD8,
    0x1E08,
    0x1E9F,
    0x1EDA,
    0x1F15,
    0x21CE,
    0x21D4,
    0x2244,
    0x24F9,
    0x2812,
    0x288B,
    0x2A20,
    0x31AD,
});

}  // namespace

void fit_free_rom(Memory& memory) {
  std::ranges::copy(opense, memory.at(0));
  for (std::uint8_t key = 0; key < key_legends.length; ++key)
    memory[key_legends.start + key] = Chord{.key = key, .shift = Chord::caps_shift}.legend().value();
  memory.move(initial_channels.start, first_channel, initial_channels.length);
  memory.move(initial_streams.start, sysvar::strms, initial_streams.length);
  memory.set_word(vector_9.start, 65129);
  memory.set_word(vector_40.start, 32348);
  memory.fill(spare_bytes.start, spare_bytes.length, 0xFF);
}

std::span<const std::uint8_t, 8> free_glyph(char character) {
  return std::span(opense).subspan(font_address + std::size_t{8} * (character - ' ')).first<8>();
}

bool is_in_known_table(Address address) {
  constexpr std::array tables{key_legends, initial_channels, initial_streams, vector_9,
                              vector_40,   spare_bytes,      first_byte,      rom_font};
  return std::ranges::any_of(tables,
                             [=](RomTable table) { return Address(address - table.start) < table.length; });
}

std::span<const Address> agreed_entries() { return agreed; }

}  // namespace typein::spectrum
