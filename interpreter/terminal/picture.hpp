// A machine's screen, in the terms in which a terminal can draw it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "terminal/settings.hpp"

namespace typein {

/// What there is to draw in.
struct Window {
  int columns = 80;
  int rows = 24;
  int cell_width = 10;  ///< In pixels.
  int cell_height = 20;
  Graphics graphics = Graphics::Cells;
};

/// A line that is being edited, for a screen to show where its machine would.
struct Typing {
  std::string text;
  std::size_t cursor = 0;  ///< In bytes.
  bool untouched = true;
};

struct Picture {
  using Colour = std::uint32_t;  ///< 0xRRGGBB.

  struct Cell {
    std::string glyph = " ";  ///< One character of UTF-8, one column wide.
    Colour ink = 0;
    Colour paper = 0;

    bool operator==(const Cell&) const = default;
  };
  using Row = std::vector<Cell>;

  struct Pixels {
    int width = 0;
    int height = 0;
    int scale = 1;  ///< How many of the window's pixels each is to be, across and down.
    std::vector<Colour> palette;
    std::vector<std::uint8_t> entries;  ///< Of the palette, row by row.

    bool operator==(const Pixels&) const = default;
  };

  static constexpr Colour colour(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    return red << 16 | green << 8 | blue;
  }

  std::vector<Row> rows;  ///< At least one, and all of one length.
  Colour border = 0;
  std::optional<Pixels> pixels = std::nullopt;  ///< Drawn over the cells.

  bool operator==(const Picture&) const = default;
};

}  // namespace typein
