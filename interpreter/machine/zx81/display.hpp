#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/memory.hpp"
#include "host/frame.hpp"
#include "machine/zx81/system_variables.hpp"

namespace typein::zx81 {

/// The picture that the display file makes. That is a NEWLINE, and then 24 rows which each end with one. A
/// row may be *collapsed*: it leaves out the spaces at its end.
class Display final : public FrameSource {
 public:
  static constexpr int columns = 32;
  static constexpr int rows = 24;

  explicit Display(Memory& memory) : memory_(memory) {}

  /// Puts a free font where the ROM has its own.
  static void write_font(Memory& memory);

  /// A code for each cell, row by row.
  std::string cells() const;
  /// The exact screen, as lines of text.
  std::string text() const;
  bool holds(Address address) const {
    return address >= memory_.word(sysvar::d_file) && address < memory_.word(sysvar::vars);
  }

  Frame frame() const override { return frame_of(cells()); }
  Frame live_frame(const std::optional<Typing>& typing, bool flashed) const override;
  std::string fingerprint() const override { return cells(); }
  bool has_rubbed_out(std::string& seen) const override;
  /// By AT, PLOT, SCROLL, an inverse or a graphic character, or a write to the display file.
  bool used_as_screen() const override { return used_as_screen_; }
  void set_used_as_screen(bool used = true) { used_as_screen_ = used; }

 private:
  /// One line of a character, with its left pixel in bit 7.
  std::uint8_t pixels_of(std::uint8_t character, int line) const;
  Frame frame_of(std::string_view codes) const;

  Memory& memory_;
  bool used_as_screen_ = false;
};

}  // namespace typein::zx81
