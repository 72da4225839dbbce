#include "machine/zx81/display.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "machine/spectrum/rom.hpp"
#include "machine/zx81/characters.hpp"

namespace typein::zx81 {
namespace {

constexpr int cell_size = 8;
constexpr Rgb black{};
constexpr Rgb white{0xE6, 0xE6, 0xE6};

/// Codes below 8 have a bit for each quarter but the last. Then come the grey, and its lower and upper half.
std::uint8_t line_of_block(std::uint8_t block, int line) {
  const bool is_lower = line >= cell_size / 2;
  if (block >= 8) return block == 8 || is_lower == (block == 9) ? 0xAA >> line % 2 : 0;
  const unsigned pair = is_lower ? block >> 2 : block;
  return (pair & 1 ? 0xF0 : 0) | (pair & 2 ? 0x0F : 0);
}

}  // namespace

void Display::write_font(Memory& memory) {
  for (int line = 0; line < cell_size * code::quote; ++line)
    memory[font_address + line] = line_of_block(line / cell_size, line % cell_size);
  for (const char sign : signs)
    std::ranges::copy(spectrum::free_glyph(sign == '#' ? '`' : sign),
                      memory.at(font_address + cell_size * code_of(sign)));
}

std::string Display::cells() const {
  std::string codes(std::size_t{rows} * columns, code::space);
  Address at = memory_.word(sysvar::d_file) + 1;
  for (int row = 0; row < rows; ++row, ++at) {
    for (int column = 0; column < columns && memory_[at % ram_end] != code::newline; ++column)
      codes[row * columns + column] = static_cast<char>(memory_[at++ % ram_end]);
  }
  return codes;
}

std::string Display::text() const {
  std::string lines;
  for (int column = 0; const char character : cells()) {
    lines += screen_text(character);
    if (++column % columns == 0) lines.erase(lines.find_last_not_of(' ') + 1) += '\n';
  }
  return lines;
}

std::uint8_t Display::pixels_of(std::uint8_t character, int line) const {
  const std::uint8_t shape = is_displayable(character) ? character & ~code::inverse : code_of('?');
  return memory_[font_address + cell_size * shape + line] ^ (character & code::inverse ? 0xFF : 0);
}

Frame Display::frame_of(std::string_view codes) const {
  Frame frame{std::vector<Frame::Row>(rows), white,
              Frame::Pixels{cell_size * columns, cell_size * rows, {white, black}, {}}, true};
  std::vector<std::uint8_t>& entries = frame.pixels->entries;
  entries.reserve(codes.size() * cell_size * cell_size);
  for (Frame::Row& row : frame.rows) {
    const std::string_view own = codes.substr(0, columns);
    codes.remove_prefix(columns);
    for (const std::uint8_t character : own) {
      const std::string glyph(is_displayable(character) ? alphabet.appearance(character) : "?");
      const bool is_inverse = character >= code::inverse && !is_block(character);
      row.push_back(is_inverse ? Frame::Cell{glyph, white, black, true} : Frame::Cell{glyph, black, white});
    }
    for (int line = 0; line < cell_size; ++line) {
      for (const std::uint8_t character : own) {
        const std::uint8_t pixels = pixels_of(character, line);
        for (int bit = cell_size - 1; bit >= 0; --bit) entries.push_back(pixels >> bit & 1);
      }
    }
  }
  return frame;
}

Frame Display::live_frame(const std::optional<Typing>& typing, bool /*flashed*/) const {
  std::string codes = cells();
  // Until then the machine's own showing is right, and marks the fault in an answer that it has refused.
  if (!typing || typing->untouched) return frame_of(codes);
  const std::string quote(memory_[sysvar::flagx] & flagx::numeric ? 0 : 1, code::quote);
  std::string line = quote + alphabet.to_codes(typing->text.substr(0, typing->cursor)) +
                     static_cast<char>(code_of('L') | code::inverse) +
                     alphabet.to_codes(typing->text.substr(typing->cursor)) + quote;
  line.resize(std::min(codes.size(), (line.size() + columns - 1) / columns * columns), code::space);
  return frame_of(codes.replace(codes.size() - line.size(), line.size(), line));
}

bool Display::has_rubbed_out(std::string& seen) const {
  const auto keeps_ink = [&](std::uint8_t was, std::uint8_t is) {
    for (int line = 0; line < cell_size && was != is; ++line) {
      if ((pixels_of(was, line) & ~pixels_of(is, line)) != 0) return false;
    }
    return true;
  };
  const std::string before = std::exchange(seen, cells());
  return !before.empty() && !std::ranges::equal(before, seen, keeps_ink);
}

}  // namespace typein::zx81
