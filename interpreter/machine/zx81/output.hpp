#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/memory.hpp"
#include "machine/zx81/system_variables.hpp"

namespace typein::zx81 {

class Machine;

/// Prints on the screen or the ZX Printer, whichever FLAGS selects. Its state is in the system variables.
///
/// Nothing scrolls by itself: a full screen is Fault::OutOfScreen. A collapsed row grows as it is printed on,
/// which may throw Fault::OutOfMemory.
class Output {
 public:
  /// As S POSN has it.
  struct Position {
    std::uint8_t column = 0;  ///< From `left_edge` down to 1, which is past the end of the row.
    std::uint8_t line = 0;    ///< From `top_line` down to 1.

    bool operator==(const Position&) const = default;
  };
  static constexpr std::uint8_t left_edge = 33;
  static constexpr std::uint8_t top_line = 24;
  /// With a lower RAMTOP, CLS leaves the rows collapsed.
  static constexpr Address least_for_full_rows = 0x4D00;

  explicit Output(Machine& machine);

  /// RST 10h: any code goes into the display file as it is, but for NEWLINE.
  void put(std::uint8_t character);
  /// The same, as the ROM's routines do it, which a script's key takes no notice of.
  void enter(std::uint8_t character);
  /// As in PRINT, with the keywords spelled out.
  void print(std::string_view codes);
  void put_keyword(std::uint8_t token);
  /// The codes of a number's text.
  void print_number(std::string_view codes);
  /// As in LIST. Gives how many codes it has passed, with the NEWLINE that ends them.
  std::size_t list(std::string_view codes);
  /// In up to four places, of which the first may go beyond 9.
  void put_line_number(unsigned number, bool is_padded);

  void at(std::uint8_t row, std::uint8_t column);
  void tab(std::uint8_t column);
  void comma();
  void plot(std::uint8_t x, std::uint8_t y, bool inks);

  Position position() const { return {memory_[sysvar::s_posn], memory_[sysvar::s_posn + 1]}; }
  /// Moves the print position there, and extends the row that far.
  void locate(Position position);
  /// Blanks the bottom `count` rows, and leaves the position at their start.
  void clear_rows(std::uint8_t count);
  void cls();
  /// Throws Halt if there is no lower screen.
  void scroll();
  /// Gives a text such as 2/10. It overwrites the start of the last row, unless the lower screen has only
  /// that row.
  std::string report(std::uint8_t number, std::uint16_t line);
  /// Tells the console of a screen that has come from a tape.
  void retell();

  void select_printer(bool selected) { zx::set_bits(memory_[sysvar::flags], flags::printer, selected); }
  bool is_printing() const { return memory_[sysvar::flags] & flags::printer; }
  /// Adds a code to the printer's buffer, or prints that for NEWLINE.
  void send(std::uint8_t character);
  void copy();
  void flush_printer();
  void clear_printer_buffer();

  /// Hears how far the variables have moved, whenever the display file changes its size.
  std::function<void(int distance)> on_resize = [](int /*distance*/) {};

 private:
  void move_to(int rows_below, std::uint8_t column);
  void set_field(Position position);
  void require_row(std::uint8_t line) const;
  void write(std::uint8_t character);
  void tell(std::uint8_t character, Position before);
  std::uint8_t printer_position() const;
  void send_rows(std::string_view codes);
  void insert(Address at, unsigned length, std::uint8_t character);
  void remove(Address at, unsigned length);

  Machine& machine_;
  Memory& memory_;
  Position told_;  ///< Where the running transcript has got to.
};

}  // namespace typein::zx81
