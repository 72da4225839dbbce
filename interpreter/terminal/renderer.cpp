#include "terminal/renderer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "base/utf8.hpp"
#include "session/screen_choice.hpp"

namespace typein {
namespace {

constexpr std::array<std::string_view, 16> blocks{" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛",
                                                  "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"};

/// A cell's pixels as eight lines of eight, with the top line in the lowest byte and its left end in bit 7.
using Shape = std::uint64_t;

/// Whatever is not the cell's paper counts as its ink.
Shape shape_of(const Frame& frame, const Frame::Pixels& pixels, int row, int column) {
  const int width = pixels.width / static_cast<int>(frame.rows[row].size());
  const int height = pixels.height / static_cast<int>(frame.rows.size());
  const Rgb paper = frame.rows[row][column].paper;
  Shape shape = 0;
  // In a taller cell, lines are merged so that a thin one does not vanish.
  const int lines = std::max(height, 8);
  for (int y = 0; y < lines; ++y) {
    const std::uint8_t* line =
        &pixels.entries[(row * height + y * height / lines) * pixels.width + column * width];
    for (int x = 0; x < 8; ++x)
      shape |= Shape{pixels.palette[line[x * width / 8]] != paper} << (y * 8 / lines * 8 + 7 - x);
  }
  return shape;
}

/// A rectangle of a cell's pixels.
struct Patch {
  Shape shape;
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

Frame::Cell to_cell(Patch patch, Rgb ink, Rgb paper) {
  // Dots cover little of a cell, so the colour that fills most of it must be the background.
  if (patch.inked() * 4 > patch.area() * 3) {
    patch.shape = ~patch.shape;
    std::swap(ink, paper);
  }
  if (ink == paper || patch.inked() == 0) return {" ", paper, paper};
  const std::optional<std::string_view> block = to_block(patch);
  return {block ? std::string(*block) : to_braille(patch), ink, paper};
}

/// Not so a line, a block or an underline, which must join its neighbours. Unicode has those after all
/// letters.
bool is_legible(const Frame::Cell& cell) {
  return cell.glyph < "─" && cell.glyph != "_" && cell.ink != cell.paper;
}

/// With square pixels, and as large as the window allows. A short one gets a flatter picture, with every
/// line.
Frame::Pixels squared(const Frame::Pixels& pixels, const Window& window) {
  const auto height = static_cast<int>(std::lround(pixels.height * pixels.tallness));
  const int scale = std::max(1, window.scale({pixels.width, height, {}, {}}));
  return pixels.resized(pixels.width * scale, std::min(height * scale, window.image_height()));
}

/// How many of the window's cells, side by side, have the shape of one of the frame's.
int cells_across(const Frame& frame, const Frame::Pixels& pixels) {
  const double height = pixels.height * pixels.tallness / static_cast<double>(frame.rows.size());
  return height * static_cast<double>(frame.rows.front().size()) < 1.5 * pixels.width ? 2 : 1;
}

/// Blank cells for the pixels to be drawn over.
Frame to_backdrop(const Frame::Pixels& pixels, Rgb border, const Window& window) {
  const int scale = window.scale(pixels);
  const Frame::Row row((pixels.width * scale - 1) / window.cell_width + 1, {" ", border, border});
  return {std::vector((pixels.height * scale - 1) / window.cell_height + 1, row), border, pixels};
}

/// Gives each cell `across` by `down` of the window's.
Frame to_mosaic(const Frame& frame, const Frame::Pixels& pixels, int across, int down) {
  Frame mosaic{std::vector<Frame::Row>(frame.rows.size() * down), frame.border};
  for (Frame::Row& row : mosaic.rows) row.reserve(frame.rows.front().size() * across);
  for (int row = 0; row < std::ssize(frame.rows); ++row) {
    for (int column = 0; column < std::ssize(frame.rows[row]); ++column) {
      const Frame::Cell& cell = frame.rows[row][column];
      const bool is_letter = cell.glyph != " " && across < 8 && is_legible(cell);
      const bool is_text = cell.glyph == " " || (is_letter && across <= 2);
      const Shape shape = is_text ? 0 : shape_of(frame, pixels, row, column);
      const auto draw = [&](int part) -> Frame::Cell {
        if (is_text)
          return part == 0 && is_letter ? Frame::Cell{cell.glyph, cell.ink, cell.paper}
                                        : Frame::Cell{" ", cell.paper, cell.paper};
        // Blocks among its dots would make a letter harder to read.
        if (is_letter) return {to_braille(Patch{shape}.part(part, across, down)), cell.ink, cell.paper};
        if (cell.negative) return to_cell(Patch{~shape}.part(part, across, down), cell.paper, cell.ink);
        return to_cell(Patch{shape}.part(part, across, down), cell.ink, cell.paper);
      };
      for (int part = 0; part < across * down; ++part)
        mosaic.rows[row * down + part / across].push_back(draw(part));
    }
  }
  return mosaic;
}

bool has_graphics(const Frame::Row& row) {
  return std::ranges::any_of(row,
                             [](const Frame::Cell& cell) { return cell.glyph == replacement_character; });
}

/// Whether most of its letters were not there in the `earlier` one.
bool is_new_page(const Frame& frame, const std::vector<Frame::Row>& earlier) {
  if (frame.rows.size() != earlier.size() || frame.rows.front().size() != earlier.front().size()) return true;
  int balance = 0;
  for (std::size_t row = 0; row < earlier.size(); ++row) {
    for (std::size_t column = 0; column < earlier[row].size(); ++column) {
      const std::string& glyph = frame.rows[row][column].glyph;
      if (glyph != " ") balance += glyph == earlier[row][column].glyph ? -1 : 1;
    }
  }
  return balance > 0;
}

/// A terminal may raise the contrast of a letter that was meant to be hidden.
Frame to_letters(const Frame& frame) {
  Frame letters{frame.rows, frame.border};
  for (Frame::Row& row : letters.rows) {
    for (Frame::Cell& cell : row) {
      if (cell.glyph == " " || cell.ink == cell.paper) cell = {" ", cell.paper, cell.paper};
    }
  }
  return letters;
}

}  // namespace

std::optional<Frame> Renderer::render(const FrameSource* screen, const Window& window,
                                      const std::optional<Typing>& typing, bool flashed, bool afresh) {
  if (screen == nullptr) return std::nullopt;
  std::string fingerprint = fingerprint_of(*screen, typing, flashed);
  if (fingerprint == fingerprint_ && !afresh) return std::nullopt;
  fingerprint_ = std::move(fingerprint);
  Frame frame = screen->live_frame(typing, flashed);
  // Once a screen has needed its pixels it keeps them, or it would change its size whenever a sprite blinked.
  pictorial_ = pictorial_ || !frame.cells_suffice;
  if (!pictorial_) frame.pixels.reset();
  if (frame == frame_ && !afresh) return std::nullopt;
  frame_ = std::move(frame);

  if (!frame_.pixels) return frame_;
  const Frame::Pixels& pixels = *frame_.pixels;
  if (window.graphics != Graphics::Cells && window.scale(pixels) > 0)
    return to_backdrop(pixels.tallness == 1 ? pixels : squared(pixels, window), frame_.border, window);

  // Text reads best as text, so only graphics are worth wider cells. Those stay while a sprite blinks.
  if (std::ranges::any_of(frame_.rows, has_graphics)) {
    last_graphics_ = frame_.rows;
  } else if (last_graphics_.empty() || is_new_page(frame_, last_graphics_)) {
    last_graphics_.clear();
    return to_letters(frame_);
  }
  // The picture may lose an empty row or two.
  const auto rows = static_cast<int>(frame_.rows.size());
  const auto columns = static_cast<int>(frame_.rows.front().size());
  const int across = cells_across(frame_, pixels);
  int down = 4;
  while (down > 1 && (window.columns < across * down * columns || window.rows < down * (rows - 1))) down /= 2;
  return to_mosaic(frame_, pixels, window.columns < across * columns ? 1 : across * down, down);
}

}  // namespace typein
