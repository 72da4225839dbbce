#include "terminal/spectrum_picture.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "base/utf8.hpp"
#include "machine/spectrum/characters.hpp"

namespace typein {
namespace {

using spectrum::Display;
using spectrum::Glyph;
namespace code = spectrum::code;
namespace sysvar = spectrum::sysvar;

Picture::Colour true_colour(screenshot::Colour colour) {
  const auto [red, green, blue] = screenshot::to_rgb(colour);
  return Picture::colour(red, green, blue);
}

/// A rectangle of a cell's pixels.
struct Patch {
  Glyph shape;
  int left = 0;
  int top = 0;
  int width = 8;
  int height = 8;

  /// One of `across` by `down` equal parts, counted along the rows.
  Patch part(int index, int across, int down) const {
    return {shape, left + index % across * width / across, top + index / across * height / down,
            std::max(1, width / across), std::max(1, height / down)};
  }
  int area() const { return width * height; }
  int inked() const {
    const unsigned mask = (0xFF00U >> width & 0xFF) >> left;
    int count = 0;
    for (int line = top; line < top + height; ++line) count += std::popcount(shape >> 8 * line & mask);
    return count;
  }
};

/// The block character that is exactly this patch.
std::optional<std::string_view> to_block(const Patch& patch) {
  constexpr std::array<std::string_view, 16> blocks{" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛",
                                                    "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"};
  int quarters = 0;
  for (int index = 0; index < 4; ++index) {
    const Patch quarter = patch.part(index, 2, 2);
    if (quarter.inked() % quarter.area() != 0) return std::nullopt;
    if (quarter.inked() > 0) quarters |= 1 << index;
  }
  return blocks[quarters];
}

/// Where a dot stands for several pixels, a thin line must not vanish, nor a solid shape lose its holes.
std::string to_braille(const Patch& patch) {
  constexpr std::array<int, 8> dot_bits{0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
  const bool sparse = patch.inked() * 4 <= patch.area();
  int dots = 0;
  for (int index = 0; index < 8; ++index) {
    const Patch dot = patch.part(index, 2, 4);
    if (sparse ? dot.inked() > 0 : dot.inked() * 2 >= dot.area()) dots |= dot_bits[index];
  }
  return to_utf8(U'⠀' + dots);
}

Picture::Cell to_cell(Patch patch, Picture::Colour ink, Picture::Colour paper) {
  // Dots cover little of a cell, so the colour that fills most of it must be the background.
  if (patch.inked() * 4 > patch.area() * 3) {
    patch.shape = ~patch.shape;
    std::swap(ink, paper);
  }
  if (ink == paper || patch.inked() == 0) return {" ", paper, paper};
  const std::optional<std::string_view> block = to_block(patch);
  return {block ? std::string(*block) : to_braille(patch), ink, paper};
}

/// Knows the characters of the built-in font and of the program's own by their shapes.
class Reader {
 public:
  explicit Reader(const Memory& memory) {
    for (int block = code::first_block; block < code::first_udg; ++block) {
      codes_.emplace(spectrum::built_in_glyph(block), block);
    }
    for (const bool own : {false, true}) {
      for (int letter = '!'; letter < code::first_block; ++letter) {
        codes_.emplace(own ? spectrum::read_glyph(memory, memory.word(sysvar::chars) + 8 * letter)
                           : spectrum::built_in_glyph(letter),
                       letter);
      }
    }
  }

  bool knows(Glyph shape) const { return codes_.contains(shape) || codes_.contains(~shape); }

  /// Nothing for a block, an underline, which must join its neighbours, or what is no character.
  std::optional<Picture::Cell> letter(Glyph shape, Picture::Colour ink, Picture::Colour paper) const {
    const bool inverse = !codes_.contains(shape);
    const auto found = codes_.find(inverse ? ~shape : shape);
    if (found == codes_.end() || found->second >= code::first_block || ink == paper) return std::nullopt;
    if (found->second == '_') return std::nullopt;
    if (inverse) std::swap(ink, paper);
    return Picture::Cell{std::string(spectrum::appearance(found->second)), ink, paper};
  }

 private:
  std::unordered_map<Glyph, std::uint8_t> codes_;
};

}  // namespace

SpectrumPicture::SpectrumPicture(const spectrum::Machine& machine, const std::optional<Typing>& typing,
                                 bool flashed)
    : border_(machine.display.border()) {
  for (int index = 0; index < rows * columns; ++index) {
    const auto [ink, paper] =
        screenshot::cell_colours(machine.display, index / columns, index % columns, flashed);
    cells_[index] = {machine.display.cell(index / columns, index % columns), ink, paper};
  }
  // Until then the machine's own showing is right, and marks the fault in an answer that it has refused.
  if (typing && !typing->untouched) show_typing(machine, *typing, flashed);
}

// The machine hears nothing of an answer until it is whole, so this does what its editor would have done.
void SpectrumPicture::show_typing(const spectrum::Machine& machine, const Typing& typing, bool flashed) {
  const Memory& memory = machine.memory;
  const bool bare = memory[sysvar::flagx] & (spectrum::flagx::numeric | spectrum::flagx::input_line);
  const std::string quote = bare ? "" : "\"";
  const std::string before = quote + spectrum::to_codes(typing.text.substr(0, typing.cursor));
  const char cursor = memory[sysvar::flags2] & spectrum::flags2::caps_lock ? 'C' : 'L';
  const std::string line = before + cursor + spectrum::to_codes(typing.text.substr(typing.cursor)) + quote;

  const int row = rows - memory[sysvar::df_sz] + spectrum::Output::top_line - memory[sysvar::sposnl + 1];
  const int column = spectrum::Output::left_edge - memory[sysvar::sposnl];
  auto* cell = cells_.begin() + std::clamp(row * columns + column, 0, rows * columns);
  const Cell blank{0, static_cast<screenshot::Colour>(memory[sysvar::bordcr] & 7),
                   static_cast<screenshot::Colour>(memory[sysvar::bordcr] >> 3 & 7)};
  std::fill(cell, cells_.end(), blank);
  for (std::size_t index = 0; index < line.size(); ++index, ++cell) {
    if (cell == cells_.end()) {
      cell = std::shift_left(cells_.begin(), cells_.end(), columns);
      std::fill(cell, cells_.end(), blank);
    }
    const bool at_cursor = index == before.size();
    const std::uint8_t character = spectrum::with_caps_lock(memory, line[index]);
    cell->shape = spectrum::built_in_glyph(character >= ' ' && character < code::first_udg ? character : '?');
    if (at_cursor && flashed) std::swap(cell->ink, cell->paper);
  }
}

Picture SpectrumPicture::draw(const Window& window, const Memory& memory, bool& magnified) const {
  // An image that reached the last row would scroll the window.
  constexpr int largest_scale = 4;
  const int scale = std::min({window.columns * window.cell_width / Display::width,
                              (window.rows - 2) * window.cell_height / Display::height, largest_scale});
  if (window.graphics != Graphics::Cells && scale > 0) return draw_pixels(window, scale);

  // Text reads best as text, so only graphics are worth a larger picture. It may lose an empty row or two.
  const Reader reader(memory);
  magnified =
      magnified || !std::ranges::all_of(cells_, [&](const Cell& cell) { return reader.knows(cell.shape); });
  int down = magnified ? 4 : 1;
  while (down > 1 && (window.columns < 2 * down * columns || window.rows < down * (rows - 1))) down /= 2;
  const int across = window.columns < 2 * columns ? 1 : 2 * down;

  Picture picture{std::vector(rows * down, Picture::Row(columns * across)), true_colour(border_)};
  for (int index = 0; index < rows * columns; ++index) {
    const Glyph shape = cells_[index].shape;
    const Picture::Colour ink = true_colour(cells_[index].ink);
    const Picture::Colour paper = true_colour(cells_[index].paper);
    const std::optional<Picture::Cell> letter = down < 4 ? reader.letter(shape, ink, paper) : std::nullopt;
    for (int part = 0; part < across * down; ++part) {
      Picture::Cell& cell =
          picture.rows[index / columns * down + part / across][index % columns * across + part % across];
      if (!letter) {
        cell = to_cell(Patch{shape}.part(part, across, down), ink, paper);
      } else if (down > 1) {
        // Blocks among its dots would make a letter harder to read.
        const Patch strokes{letter->ink == ink ? shape : ~shape};
        cell = {to_braille(strokes.part(part, across, down)), letter->ink, letter->paper};
      } else {
        cell = part == 0 ? *letter : Picture::Cell{" ", letter->paper, letter->paper};
      }
    }
  }
  return picture;
}

Picture SpectrumPicture::draw_pixels(const Window& window, int scale) const {
  Picture::Pixels pixels{Display::width, Display::height, scale, {}, {}};
  for (int colour = 0; colour < 16; ++colour) pixels.palette.push_back(true_colour(colour));
  for (int y = 0; y < Display::height; ++y) {
    for (int x = 0; x < Display::width; ++x) {
      const Cell& cell = cells_[y / 8 * columns + x / 8];
      pixels.entries.push_back(cell.shape >> 8 * (y % 8) & 0x80 >> x % 8 ? cell.ink : cell.paper);
    }
  }
  const Picture::Colour border = true_colour(border_);
  const Picture::Row row((Display::width * scale - 1) / window.cell_width + 1, {" ", border, border});
  return {std::vector((Display::height * scale - 1) / window.cell_height + 1, row), border,
          std::move(pixels)};
}

}  // namespace typein
