// The Spectrum's screen as a file, and as colours for a terminal to draw.
#pragma once

#include <cstdint>
#include <string>

#include "base/rgb.hpp"
#include "machine/spectrum/display.hpp"

namespace typein::screenshot {

/// 24 lines of UTF-8, as Display::row_text() gives them. Colour is ignored.
std::string to_text(const spectrum::Display& display);
/// The 6912 bytes of a .scr file.
std::string to_scr(const spectrum::Display& display);
/// The bytes of a .png file of the picture and its border, 320 by 240 times `scale`. Throws FileError.
std::string to_png(const spectrum::Display& display, int scale = 2);

/// From 0 to 7 as BASIC numbers them, plus 8 if bright.
using Colour = std::uint8_t;

Rgb to_rgb(Colour colour);

struct CellColours {
  Colour ink;
  Colour paper;
};
/// `flashed` chooses the half of the time for which flashing cells have their colours exchanged.
CellColours cell_colours(const spectrum::Display& display, int row, int column, bool flashed = false);
/// The colour at a pixel, counted from the top left of the display. Outside that it is the border's.
Colour pixel_colour(const spectrum::Display& display, int x, int y, bool flashed = false);

}  // namespace typein::screenshot
