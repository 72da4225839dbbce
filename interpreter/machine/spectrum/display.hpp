#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/memory.hpp"
#include "host/frame.hpp"
#include "machine/spectrum/font.hpp"
#include "machine/spectrum/system_variables.hpp"

namespace typein::spectrum {

/// The picture: the display file, the attributes and the border. Rows and columns count from the top left.
class Display final : public FrameSource {
 public:
  static constexpr int columns = 32;
  static constexpr int rows = 24;
  static constexpr int width = 256;
  static constexpr int height = 192;
  /// From one line of a cell to the next, in the display file.
  static constexpr int line_stride = 256;

  explicit Display(Memory& memory) : memory_(memory) {}

  /// The top byte of a cell. A row or column that is off the screen
  /// gives the address that the original computes.
  static constexpr Address cell_address(std::uint8_t row, std::uint8_t column = 0) {
    return (display_file | (row & 0x18) << 8 | (row & 7) << 5) ^ column;
  }
  /// The byte that holds a pixel, with `line` counted from the top.
  static constexpr Address pixel_address(std::uint8_t x, std::uint8_t line) {
    return cell_address(line / 8, x / 8) | (line & 7) << 8;
  }
  /// The attribute that colours a byte of the display file.
  static constexpr Address attribute_address(Address pixels) {
    return attribute_file | (pixels >> 3 & 0x300) | (pixels & 0xFF);
  }

  Glyph cell(std::uint8_t row, std::uint8_t column) const;
  /// ATTR.
  std::uint8_t attribute(std::uint8_t row, std::uint8_t column) const;
  /// SCREEN$: the first character of the font at CHARS that the cell or its inverse matches.
  std::optional<std::uint8_t> character(std::uint8_t row, std::uint8_t column) const;

  /// The 6912 bytes of the display file and the attributes.
  std::string_view bytes() const { return memory_.text(display_file, printer_buffer - display_file); }

  /// Gives the temporary colours to the cell that holds a byte of the display file.
  void paint(Address pixels);
  /// Blanks the bottom `count` rows.
  void clear_rows(int count, std::uint8_t attribute);
  /// Moves the bottom `count` rows up by one, and blanks the last.
  void scroll_rows(int count, std::uint8_t attribute);

  /// From 0 to 7.
  void set_border(std::uint8_t colour);

  Frame frame() const override;
  Frame live_frame(const std::optional<Typing>& typing, bool flashed) const override;
  std::string fingerprint() const override {
    return std::string(1, static_cast<char>(border_)).append(bytes());
  }
  bool has_rubbed_out(std::string& seen) const override;
  /// By AT in the upper screen, graphics, colours, user-defined characters, or a write to the display file.
  bool used_as_screen() const override { return used_as_screen_; }
  void set_used_as_screen(bool used = true) { used_as_screen_ = used; }

 private:
  Memory& memory_;
  std::uint8_t border_ = 7;
  bool used_as_screen_ = false;
};

}  // namespace typein::spectrum
