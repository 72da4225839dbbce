#include "machine/zx81/output.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "machine/zx81/characters.hpp"
#include "machine/zx81/machine.hpp"

namespace typein::zx81 {
namespace {

// What the original spends, in T-states.
constexpr int character_cost = 350;
constexpr int scroll_cost = 3'500;
constexpr int search_cost = 26;  ///< For each byte of the display file below the row that is looked for.
constexpr int move_cost = 21;    ///< For each byte above a place that is opened or closed.

constexpr std::uint8_t printer_is_idle = 0x80;
constexpr std::uint8_t printer_start = sysvar::prbuff & 0xFF;
constexpr std::uint8_t printer_end = printer_start + Display::columns;
/// Less the printer's position, this is its column as S POSN would have it.
constexpr std::uint8_t printer_origin = printer_start + Output::left_edge;

/// Its first digit may go beyond 9.
std::string four_places(unsigned number, bool is_padded) {
  std::string codes;
  for (unsigned place = 1000, rest = number; place > 0; rest %= place, place /= 10) {
    if (number >= place || place == 1) {
      codes += static_cast<char>(code::zero + rest / place);
    } else if (is_padded) {
      codes += code::space;
    }
  }
  return codes;
}

}  // namespace

Output::Output(Machine& machine) : machine_(machine), memory_(machine.memory) {}

// Characters

void Output::put(std::uint8_t character) {
  machine_.typist->note_printing();
  if (character != code::space) memory_[sysvar::flags] &= ~flags::after_space;
  enter(character);
}

void Output::enter(std::uint8_t character) {
  machine_.spend(character_cost);
  if (is_printing()) return send(character);
  const Position before = position();
  if (before.column == left_edge) require_row(before.line);
  if (character == code::newline) {
    memory_[sysvar::flags] |= flags::after_space;
    locate({left_edge, static_cast<std::uint8_t>(before.line - 1)});
  } else {
    write(character);
  }
  tell(character, before);
}

void Output::require_row(std::uint8_t line) const {
  if (line == memory_[sysvar::df_sz] || line == 0) throw BasicError{Fault::OutOfScreen};
}

void Output::write(std::uint8_t character) {
  Address place = memory_.word(sysvar::df_cc);
  if (memory_[place] == code::newline && position().column == 1) {
    memory_.set_word(sysvar::df_cc, ++place);
    memory_[sysvar::s_posn] = left_edge;
    require_row(--memory_[sysvar::s_posn + 1]);
  }
  if (memory_[place] == code::newline) insert(place, 1, code::space);
  machine_.write(place, character);
  memory_.set_word(sysvar::df_cc, place + 1);
  --memory_[sysvar::s_posn];
}

void Output::tell(std::uint8_t character, Position before) {
  zx::TextMirror& mirror = machine_.mirror;
  const Position told = std::exchange(told_, position());
  if (character == code::newline) return mirror.upper_enter();
  // The ROM's STR$ prints into the workspace.
  if (!machine_.display.holds(memory_.word(sysvar::df_cc) - 1)) return;
  if (character >= code::inverse || (is_block(character) && character != code::space))
    machine_.display.set_used_as_screen();
  if (before != told && (before.line != told.line || before.column > told.column || before.column == 1)) {
    mirror.upper_jump(static_cast<std::uint8_t>(left_edge - before.column) % Display::columns);
  } else {
    mirror.upper_skip(told.column - before.column);
  }
  mirror.upper_character(character);
}

void Output::print(std::string_view codes) {
  // The codes may be a variable's, which moves as a row grows.
  for (const std::uint8_t character : std::string(codes)) {
    if (character == code::quote_image) {
      put(code::quote);
    } else {
      is_displayable(character) ? put(character) : put_keyword(character);
    }
  }
}

void Output::put_keyword(std::uint8_t token) {
  if (has_space_before(token) && !(memory_[sysvar::flags] & flags::after_space)) put(code::space);
  for (const char letter : keyword(token).empty() ? "?" : keyword(token)) put(code_of(letter));
  if (!has_space_after(token)) return;
  memory_[sysvar::flags] |= flags::after_space;
  enter(code::space);
}

void Output::print_number(std::string_view codes) {
  // The ROM loads the zeros that start a fraction into A just once, and the printer's routine leaves its
  // position there. So LPRINT .00001 gives .0XYZ1.
  const std::size_t sign = codes.starts_with(static_cast<char>(code_of('-'))) ? 1 : 0;
  const bool is_garbled = is_printing() && codes[sign] == code_of('.');
  const std::size_t zeros_end = is_garbled ? codes.find_first_not_of(code::zero, sign + 1) : 0;
  std::uint8_t left_in_a = 0;
  for (std::size_t at = 0; at < codes.size(); ++at) {
    const std::uint8_t character = at > sign + 1 && at < zeros_end ? left_in_a : codes[at];
    left_in_a = printer_position() == printer_end ? printer_start | printer_is_idle : printer_position();
    put(character);
  }
}

std::size_t Output::list(std::string_view codes) {
  constexpr std::size_t hidden_bytes = 5;
  memory_[sysvar::flags] |= flags::after_space;
  std::size_t at = 0;
  for (; at < codes.size() && codes[at] != code::newline; ++at) {
    const std::uint8_t character = codes[at];
    if (character == code::number) {
      at += hidden_bytes;
    } else if (character == code::cursor) {
      enter(code_of(memory_[sysvar::flagx] & flagx::input ? 'L' : 'K') | code::inverse);
    } else {
      is_displayable(character) ? put(character) : put_keyword(character);
    }
  }
  put(code::newline);
  return at + 1;
}

void Output::put_line_number(unsigned number, bool is_padded) {
  for (const char digit : four_places(number, is_padded)) put(digit);
}

// Moving about

void Output::at(std::uint8_t row, std::uint8_t column) {
  if (row >= Display::rows) throw BasicError{Fault::IntegerOutOfRange};
  move_to(Display::rows - 1 - row, column);
  if (!is_printing()) machine_.display.set_used_as_screen();
}

void Output::move_to(int rows_below, std::uint8_t column) {
  if (rows_below < memory_[sysvar::df_sz]) throw BasicError{Fault::OutOfScreen};
  if (column >= Display::columns) throw BasicError{Fault::IntegerOutOfRange};
  set_field({static_cast<std::uint8_t>(left_edge - column), static_cast<std::uint8_t>(rows_below + 1)});
}

void Output::set_field(Position position) {
  if (!is_printing()) return locate(position);
  memory_[sysvar::pr_cc] = printer_origin - position.column;
}

void Output::tab(std::uint8_t column) {
  column %= Display::columns;
  if (is_printing() && printer_start + column < printer_position()) flush_printer();
  const bool is_past = !is_printing() && column < left_edge - position().column;
  move_to(static_cast<std::uint8_t>(position().line - (is_past ? 2 : 1)), column);
  memory_[sysvar::flags] |= flags::after_space;
}

void Output::comma() {
  constexpr std::uint8_t middle = left_edge - Display::columns / 2;
  memory_[sysvar::flags] |= flags::after_space;
  put(code::space);
  const int column = is_printing() ? printer_origin - memory_[sysvar::pr_cc] : position().column;
  set_field({column >= middle ? middle : std::uint8_t{1}, position().line});
}

void Output::plot(std::uint8_t x, std::uint8_t y, bool inks) {
  constexpr int top = 43;
  // A block has a bit for each of three quarters. With the fourth, it is the inverse of the opposite block.
  const auto convert = [](unsigned bits) { return bits < 8 ? bits : bits ^ 0x8F; };
  memory_[sysvar::coords] = x;
  memory_[sysvar::coords + 1] = y;
  if (y > top) throw BasicError{Fault::IntegerOutOfRange};
  const zx::TextMirror::Silence silence(machine_.mirror);
  at((top - y) / 2, x / 2);
  const std::uint8_t old = memory_[memory_.word(sysvar::df_cc)];
  const unsigned quarters = (old & ~code::inverse) < 8 ? convert(old) : 0;
  const unsigned quarter = 1 << (x % 2 + (top - y) % 2 * 2);
  put(convert(inks ? quarters | quarter : quarters & ~quarter));
  told_ = {};
}

// The display file

void Output::locate(Position position) {
  memory_[sysvar::s_posn] = position.column;
  memory_[sysvar::s_posn + 1] = position.line;
  const Address end = machine_.areas.vars.get();
  Address row = end;
  for (int newlines = position.line + 1; newlines > 0; newlines -= memory_[row] == code::newline ? 1 : 0) {
    if (--row < zx::ram_start || row >= ram_end)
      throw Halt{Halt::Cause::Unsupported,
                 "the display file has lost a NEWLINE, on which the original would crash"};
  }
  ++row;
  const std::uint8_t offset = left_edge - position.column;
  const unsigned length =
      std::find(memory_.at(row), memory_.at(row) + offset, code::newline) - memory_.at(row);
  // Past the end of a row, there is no need to fill it.
  const unsigned missing = position.column == 1 ? 0 : offset - length;
  if (missing > 0) insert(row + length, missing, code::space);
  memory_.set_word(sysvar::df_cc, row + length + missing);
  machine_.spend(TStates{search_cost} * (end - row));
}

void Output::insert(Address at, unsigned length, std::uint8_t character) {
  machine_.areas.make_room(at, length);
  for (unsigned count = 0; count < length; ++count) machine_.write(at + count, character);
  if (at < machine_.areas.vars.get()) on_resize(static_cast<int>(length));
  machine_.spend(TStates{move_cost} * std::max(0, machine_.areas.stkend.get() - at));
}

void Output::remove(Address at, unsigned length) {
  machine_.areas.reclaim(at, length);
  on_resize(-static_cast<int>(length));
  machine_.spend(TStates{move_cost} * std::max(0, machine_.areas.stkend.get() - at));
}

void Output::clear_rows(std::uint8_t count) {
  select_printer(false);
  locate({left_edge, count});
  const int width = memory_.word(sysvar::ramtop) < least_for_full_rows ? 0 : Display::columns;
  const Address first = memory_.word(sysvar::df_cc);
  const int growth = count * (width + 1) - (machine_.areas.vars.get() - first);
  if (growth > 0) insert(first - 1, growth, code::newline);
  if (growth < 0) remove(first, -growth);
  for (int at = 0; at < count * (width + 1); ++at)
    machine_.write(first + at, at % (width + 1) == width ? code::newline : code::space);
  memory_.set_word(sysvar::df_cc, first);
  machine_.spend(TStates{character_cost} * count * width);
}

void Output::cls() {
  clear_rows(top_line);
  machine_.mirror.upper_cleared();
  told_ = position();
}

void Output::scroll() {
  if (memory_[sysvar::df_sz] == 0)
    throw Halt{Halt::Cause::Unsupported,
               "SCROLL after POKE 16418,0 would wreck the original's screen and variables"};
  machine_.spend(scroll_cost);
  locate({left_edge, memory_[sysvar::df_sz]});
  const Address place = memory_.word(sysvar::df_cc);
  insert(place - 1, 1, code::newline);
  memory_.set_word(sysvar::df_cc, place);
  ++memory_[sysvar::s_posn + 1];
  const Address top = memory_.word(sysvar::d_file) + 1;
  const std::uint8_t* top_end = std::find(memory_.at(top), memory_.at(std::max(top, place)), code::newline);
  remove(top, top_end + 1 - memory_.at(top));
  machine_.display.set_used_as_screen();
  told_ = {};
}

std::string Output::report(std::uint8_t number, std::uint16_t line) {
  select_printer(false);
  if (!(memory_[sysvar::pr_cc] & printer_is_idle)) flush_printer();
  const std::string shown =
      std::string{static_cast<char>(code::zero + number), static_cast<char>(code_of('/'))} +
      four_places(line < 0x8000 ? line : 0, false);
  locate({left_edge, 1});
  if (std::exchange(memory_[sysvar::df_sz], 2) != 1) {
    const zx::TextMirror::Silence silence(machine_.mirror);
    try {
      for (const char character : shown) put(character);
    } catch (const BasicError& error) {
      // A collapsed row shows as much as there is room for.
      if (error.fault != Fault::OutOfMemory) throw;
    }
  }
  machine_.mirror.message(shown);
  return alphabet.as_shown(shown);
}

void Output::retell() {
  const std::string cells = machine_.display.cells();
  const std::size_t end = cells.find_last_not_of(static_cast<char>(code::space)) + 1;
  for (std::size_t at = 0; at < end; ++at) {
    if (at > 0 && at % Display::columns == 0) machine_.mirror.upper_enter();
    machine_.mirror.upper_character(cells[at]);
  }
  if (end > 0) machine_.display.set_used_as_screen();
  told_ = {};
}

// The printer

std::uint8_t Output::printer_position() const { return memory_[sysvar::pr_cc] & ~printer_is_idle; }

void Output::send(std::uint8_t character) {
  if (character == code::newline || printer_position() == printer_end) flush_printer();
  if (character == code::newline) return;
  const std::uint8_t place = printer_position();
  machine_.write(zx::ram_start + place, character);
  memory_[sysvar::pr_cc] = place + 1;
}

void Output::send_rows(std::string_view codes) {
  for (; !codes.empty(); codes.remove_prefix(Display::columns)) {
    std::string text;
    for (const char character : codes.substr(0, Display::columns)) text += alphabet.appearance(character);
    machine_.console.print(std::string(trim_back(text, " ")) + '\n');
  }
  clear_printer_buffer();
}

void Output::flush_printer() { send_rows(memory_.text(sysvar::prbuff, Display::columns)); }

void Output::copy() {
  constexpr std::size_t upper_rows = 22;
  send_rows(machine_.display.cells().substr(0, upper_rows * Display::columns));
}

void Output::clear_printer_buffer() {
  memory_.fill(sysvar::prbuff, Display::columns, code::space);
  memory_[sysvar::prbuff + Display::columns] = code::newline;
  memory_[sysvar::pr_cc] = printer_start | printer_is_idle;
}

}  // namespace typein::zx81
