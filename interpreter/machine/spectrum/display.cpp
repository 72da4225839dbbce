#include "machine/spectrum/display.hpp"

#include <algorithm>
#include <cstring>

#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/colours.hpp"

namespace typein::spectrum {
namespace {

constexpr Address attributes_of(int row) { return attribute_file + row * Display::columns; }

}  // namespace

Glyph Display::cell(std::uint8_t row, std::uint8_t column) const {
  return read_glyph(memory_, cell_address(row, column), line_stride);
}

std::uint8_t Display::attribute(std::uint8_t row, std::uint8_t column) const {
  return memory_[attribute_address(cell_address(row, column))];
}

std::optional<std::uint8_t> Display::character(std::uint8_t row, std::uint8_t column) const {
  const Glyph shape = cell(row, column);
  for (int candidate = ' '; candidate < code::first_block; ++candidate) {
    const Glyph glyph = read_glyph(memory_, memory_.word(sysvar::chars) + 8 * candidate);
    if (shape == glyph || shape == ~glyph) return candidate;
  }
  return std::nullopt;
}

void Display::paint(Address pixels) {
  std::uint8_t& cell_colours = memory_[attribute_address(pixels)];
  const std::uint8_t kept = memory_[sysvar::mask_t];
  std::uint8_t colours = (cell_colours & kept) | (memory_[sysvar::attr_t] & ~kept);
  if (memory_[sysvar::p_flag] & p_flag::contrast_paper) colours = with_contrasting_paper(colours);
  if (memory_[sysvar::p_flag] & p_flag::contrast_ink) colours = with_contrasting_ink(colours);
  cell_colours = colours;
}

void Display::clear_rows(int count, std::uint8_t attribute) {
  for (int row = rows - std::min(count, rows); row < rows; ++row) {
    for (int line = 0; line < 8; ++line)
      std::memset(memory_.at(cell_address(row) + line * line_stride), 0, columns);
    std::memset(memory_.at(attributes_of(row)), attribute, columns);
  }
}

void Display::scroll_rows(int count, std::uint8_t attribute) {
  const int first = rows - std::clamp(count, 0, rows - 1);
  for (int row = first; row < rows; ++row) {
    std::uint8_t* const to = memory_.at(cell_address(row - 1));
    const std::uint8_t* const from = memory_.at(cell_address(row));
    for (int line = 0; line < 8; ++line)
      std::memcpy(to + line * line_stride, from + line * line_stride, columns);
  }
  memory_.move(attributes_of(first - 1), attributes_of(first), (rows - first) * columns);
  clear_rows(1, attribute);
}

void Display::set_border(std::uint8_t colour) {
  used_as_screen_ |= (colour & 7) != border_;
  border_ = colour & 7;
}

}  // namespace typein::spectrum
