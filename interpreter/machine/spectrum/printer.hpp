#pragma once

#include <array>
#include <cstdint>

#include "host/console.hpp"
#include "machine/spectrum/display.hpp"

namespace typein::spectrum {

/// The ZX Printer's paper, as text for Console::print().
class Printer {
 public:
  explicit Printer(Console& console) : console_(console) {}

  /// Notes the character whose pixels went into the printer buffer.
  void set(int column, std::uint8_t character) { line_[column & (Display::columns - 1)] = character; }
  void print_line();
  void discard_line() { line_.fill(0); }
  /// Prints the top `rows` rows of the screen.
  void copy(const Display& display, int rows);

 private:
  Console& console_;
  std::array<std::uint8_t, Display::columns> line_{};
};

}  // namespace typein::spectrum
