#include "terminal/painter.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <utility>

namespace typein {
namespace {

using Cell = Frame::Cell;
using Pixels = Frame::Pixels;
using Row = Frame::Row;

std::array<int, 3> guns(Rgb colour) { return {colour.red, colour.green, colour.blue}; }

/// The nearest of the 256 colours that every terminal has.
int palette_number(Rgb colour) {
  int number = 0;
  for (const int level : guns(colour))
    number = number * 6 + (level < 48 ? 0 : std::max(1, (level - 35) / 40));
  return 16 + number;
}

std::string move_to(int row, int column) { return fmt::format("\x1B[{};{}H", row + 1, column + 1); }

// Pixels

/// One colour of six lines of the scaled picture.
std::string sixel_band(const std::vector<std::uint8_t>& columns, int scale) {
  std::string bytes;
  for (auto run = columns.begin(); run != columns.end();) {
    const auto end = std::find_if(run, columns.end(), [&](std::uint8_t bits) { return bits != *run; });
    const std::size_t length = (end - run) * scale;
    const auto letter = static_cast<char>('?' + *run);
    bytes += length > 3 ? fmt::format("!{}{}", length, letter) : std::string(length, letter);
    run = end;
  }
  return bytes;
}

std::string to_sixel(const Pixels& pixels, int scale) {
  const int height = pixels.height * scale;
  std::string bytes = fmt::format("\x1BP0;1q\"1;1;{};{}", pixels.width * scale, height);
  for (std::size_t entry = 0; entry < pixels.palette.size(); ++entry) {
    const auto [red, green, blue] = guns(pixels.palette[entry]);
    bytes += fmt::format("#{};2;{};{};{}", entry, red * 100 / 255, green * 100 / 255, blue * 100 / 255);
  }
  for (int top = 0; top < height; top += 6) {
    std::vector<std::vector<std::uint8_t>> bands(pixels.palette.size());
    for (int y = top; y < std::min(top + 6, height); ++y) {
      for (int x = 0; x < pixels.width; ++x) {
        std::vector<std::uint8_t>& band = bands[pixels.entries[y / scale * pixels.width + x]];
        band.resize(pixels.width);
        band[x] |= 1 << (y - top);
      }
    }
    if (top > 0) bytes += '-';
    for (std::size_t entry = 0; entry < bands.size(); ++entry) {
      if (!bands[entry].empty()) bytes += fmt::format("#{}{}$", entry, sixel_band(bands[entry], scale));
    }
  }
  return bytes + "\x1B\\";
}

std::string deflated_rgb(const Pixels& pixels, int scale) {
  std::vector<Bytef> rgb;
  for (int y = 0; y < pixels.height; ++y) {
    std::vector<Bytef> line;
    for (int x = 0; x < pixels.width * scale; ++x) {
      for (const int level : guns(pixels.palette[pixels.entries[y * pixels.width + x / scale]])) {
        line.push_back(level);
      }
    }
    for (int copy = 0; copy < scale; ++copy) rgb.insert(rgb.end(), line.begin(), line.end());
  }
  uLongf size = compressBound(rgb.size());
  std::string deflated(size, 0);
  compress2(reinterpret_cast<Bytef*>(deflated.data()), &size, rgb.data(), rgb.size(), Z_BEST_SPEED);
  deflated.resize(size);
  return deflated;
}

/// An image with a name replaces the last of that name.
std::string to_kitty(const Pixels& pixels, int scale, std::string_view name) {
  namespace iterators = boost::archive::iterators;
  using Base64 = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  const std::string deflated = deflated_rgb(pixels, scale);
  std::string text(Base64(deflated.data()), Base64(deflated.data() + deflated.size()));
  text.append(-text.size() % 4, '=');

  constexpr std::size_t chunk = 4096;
  std::string keys =
      fmt::format("a=T,f=24,o=z,q=2,C=1,{}s={},v={},", name, pixels.width * scale, pixels.height * scale);
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); at += chunk) {
    bytes += fmt::format("\x1B_G{}m={:d};{}\x1B\\", std::exchange(keys, {}), at + chunk < text.size(),
                         text.substr(at, chunk));
  }
  return bytes;
}

std::string to_image(const Pixels& pixels, const Window& window, std::string_view name = {}) {
  const int scale = window.scale(pixels);
  return window.graphics == Graphics::Kitty ? to_kitty(pixels, scale, name) : to_sixel(pixels, scale);
}

// Cells

/// Where rows must go, the lowest empty ones go first, and then the top ones.
void fit(std::vector<Row>& rows, int height) {
  const auto is_empty = [](const Row& row) {
    return std::ranges::all_of(row,
                               [&](const Cell& cell) { return cell.glyph == " " && cell == row.front(); });
  };
  for (auto row = rows.end(); row != rows.begin() && std::ssize(rows) > height;) {
    if (is_empty(*--row)) row = rows.erase(row);
  }
  if (std::ssize(rows) > height) rows.erase(rows.begin(), rows.end() - height);
}

struct Centred {
  std::vector<Row> rows;
  int top;
  int left;
};

/// The frame in the middle of its border.
Centred centre(const Frame& frame, int width, int height) {
  std::vector<Row> rows = frame.rows;
  fit(rows, height);
  const int columns = std::min<int>(width, rows.front().size());
  Centred centred{std::vector(height, Row(width, {" ", frame.border, frame.border})),
                  (height - static_cast<int>(rows.size())) / 2, (width - columns) / 2};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::copy_n(rows[row].begin(), columns, centred.rows[centred.top + row].begin() + centred.left);
  }
  return centred;
}

}  // namespace

void Painter::put(std::string& bytes, const Cell& cell) {
  const auto choose = [&](std::optional<Rgb>& chosen, int layer, Rgb colour) {
    if (std::exchange(chosen, colour) == colour) return;
    const auto [red, green, blue] = guns(colour);
    bytes += true_colour_ ? fmt::format("\x1B[{};2;{};{};{}m", layer, red, green, blue)
                          : fmt::format("\x1B[{};5;{}m", layer, palette_number(colour));
  };
  if (cell.glyph != " ") choose(ink_, 38, cell.ink);
  choose(paper_, 48, cell.paper);
  bytes += cell.glyph;
}

void Painter::reset_colours(std::string& bytes) {
  ink_ = paper_ = std::nullopt;
  bytes += "\x1B[m";
}

std::string Painter::show(const Frame& frame, const Window& window) {
  Centred centred = centre(frame, window.columns, window.rows);
  std::string bytes;
  // The alternate screen, no cursor, and no wrapping, which would scroll after the last cell.
  if (!std::exchange(open_, true)) bytes = "\x1B[?1049h\x1B[?25l\x1B[?7l";
  const bool afresh =
      shown_.size() != centred.rows.size() || shown_.front().size() != centred.rows.front().size();
  if (afresh) {
    reset_colours(bytes);
    bytes += "\x1B[2J";
  }
  for (int row = 0; row < window.rows; ++row) {
    for (int column = 0, cursor = -1; column < window.columns; ++column) {
      const Cell& cell = centred.rows[row][column];
      if (!afresh && cell == shown_[row][column]) continue;
      if (std::exchange(cursor, column + 1) != column) bytes += move_to(row, column);
      put(bytes, cell);
    }
  }
  if (frame.pixels && (!bytes.empty() || frame.pixels != shown_pixels_)) {
    bytes += move_to(centred.top, centred.left) + to_image(*frame.pixels, window, "i=1,p=1,");
  }
  shown_ = std::move(centred.rows);
  shown_pixels_ = frame.pixels;
  // A terminal that can will show all of it at once.
  return bytes.empty() ? bytes : "\x1B[?2026h" + bytes + "\x1B[?2026l";
}

std::string Painter::close() {
  std::string bytes;
  if (!std::exchange(open_, false)) return bytes;
  forget();
  reset_colours(bytes);
  return bytes + "\x1B[?2026l\x1B[?7h\x1B[?25h\x1B[?1049l";
}

std::string Painter::print(const Frame& frame, const Window& window) {
  constexpr int side_border = 4;
  const int height = std::clamp<int>(frame.rows.size() + 2, 1, std::max(1, window.rows - 1));
  const Centred centred =
      centre(frame, std::min<int>(frame.rows.front().size() + 2 * side_border, window.columns), height);
  std::string bytes;
  for (const Row& row : centred.rows) {
    for (const Cell& cell : row) put(bytes, cell);
    reset_colours(bytes);
    bytes += '\n';
  }
  if (!frame.pixels) return bytes;
  return bytes + fmt::format("\0337\x1B[{}A\x1B[{}G{}\0338", height - centred.top, centred.left + 1,
                             to_image(*frame.pixels, window));
}

}  // namespace typein
