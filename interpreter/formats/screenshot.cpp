#include "formats/screenshot.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "host/pictures.hpp"

namespace typein {
namespace {

Frame::Pixels in_border(const Frame::Pixels& original, Rgb border) {
  // Pixels that are not square need more room, for their lines to come out nearly alike.
  constexpr int stretched_width = 1280;
  const int scale = original.tallness == 1 ? 2 : std::max(1, stretched_width / original.width);
  const Frame::Pixels pixels = original.resized(
      original.width * scale, static_cast<int>(std::lround(original.height * scale * original.tallness)));
  const int left = original.width / 8 * scale;
  const int top = pixels.height / scale / 8 * scale;
  Frame::Pixels picture{pixels.width + 2 * left, pixels.height + 2 * top, pixels.palette, {}};
  picture.entries.assign(static_cast<std::size_t>(picture.width) * picture.height,
                         std::ranges::find(pixels.palette, border) - pixels.palette.begin());
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x)
      picture.entries[(top + y) * picture.width + left + x] = pixels.entries[y * pixels.width + x];
  }
  return picture;
}

}  // namespace

std::optional<std::string> write_screenshot(const Frame& frame, std::string_view extension) {
  const std::string kind = upper_case(extension);
  if (kind == ".TXT" || kind.empty()) return frame.text(frame.rows.size());
  if (kind == ".PNG" && frame.pixels) return write_png(in_border(*frame.pixels, frame.border));
  return std::nullopt;
}

}  // namespace typein
