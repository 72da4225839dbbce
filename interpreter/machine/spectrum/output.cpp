// Output: from a code to its pixels. output_screens.cpp has what acts on whole screens.
#include "machine/spectrum/output.hpp"

#include "base/error.hpp"
#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/colours.hpp"
#include "machine/spectrum/costs.hpp"
#include "machine/spectrum/machine.hpp"

namespace typein::spectrum {
namespace {

constexpr int row_of(Output::Position position) { return Output::top_line - position.line; }
constexpr int column_of(Output::Position position) { return Output::left_edge - position.column; }
constexpr bool row_is_full(Output::Position position) { return column_of(position) == Display::columns; }

}  // namespace

Output::Output(Machine& machine) : machine_(machine), memory_(machine.memory) {}

// Channels and positions

void Output::select(int stream) { select_channel(machine_.channels.record_of(stream)); }

void Output::select_channel(Address record) {
  machine_.clock.charge(cost::select_channel);
  memory_.set_word(sysvar::curchl, record);
  const std::uint8_t letter = machine_.channels.letter_of(record);
  set_bits(memory_[sysvar::flags2], flags2::keyboard_channel, letter == 'K');
  if (letter == 'P') memory_[sysvar::flags] |= flags::printer;
  if (letter != 'K' && letter != 'S') return;
  memory_[sysvar::flags] &= letter == 'K' ? ~(flags::printer | flags::new_key) : ~flags::printer;
  set_bits(memory_[sysvar::tv_flag], tv_flag::lower_screen, letter == 'K');
  use_permanent_colours();
}

Output::Device Output::device() const {
  if (memory_[sysvar::flags] & flags::printer) return Device::Printer;
  return memory_[sysvar::tv_flag] & tv_flag::lower_screen ? Device::Lower : Device::Upper;
}

Output::Position Output::position() const { return position_on(device()); }

Output::Position Output::position_on(Device target) const {
  if (target == Device::Printer) return {memory_[sysvar::p_posn], 0};
  const Address variable = target == Device::Upper ? sysvar::s_posn : sysvar::sposnl;
  return {memory_[variable], memory_[variable + 1]};
}

Address Output::address_on(Device target) const {
  if (target == Device::Printer) return memory_.word(sysvar::pr_cc);
  return memory_.word(target == Device::Upper ? sysvar::df_cc : sysvar::dfccl);
}

void Output::store_position(Device target, Position position, Address address) {
  switch (target) {
    case Device::Upper:
      memory_.set_word(sysvar::s_posn, position.word());
      return memory_.set_word(sysvar::df_cc, address);
    case Device::Lower:
      memory_.set_word(sysvar::sposnl, position.word());
      memory_.set_word(sysvar::echo_e, position.word());
      return memory_.set_word(sysvar::dfccl, address);
    case Device::Printer:
      memory_[sysvar::p_posn] = position.column;
      return memory_.set_word(sysvar::pr_cc, address);
  }
}

Address Output::set_position(Position position) {
  const Device target = device();
  const int top_row = target == Device::Lower ? Display::rows - memory_[sysvar::df_sz] : 0;
  const Address row =
      target == Device::Printer ? printer_buffer : Display::cell_address(top_row + row_of(position));
  const Address address = row + static_cast<std::uint8_t>(column_of(position));
  store_position(target, position, address);
  if (target == Device::Lower) machine_.mirror.lower_moved(row_of(position), column_of(position));
  return address;
}

// Codes

void Output::put(std::uint8_t character) {
  send(character);
  machine_.mirror.flush();
}

void Output::print(std::string_view codes) {
  for (const char character : codes) send(character);
  machine_.mirror.flush();
}

void Output::send(std::uint8_t character) {
  machine_.typist->note_printing();
  machine_.clock.charge(cost::send_code);
  const Address address = machine_.channels.output_routine();
  if (address == routine::print) [[likely]] {
    interpret(character);
  } else if (!run_routine(address, character)) {
    machine_.processor.call_channel(address, character);
  }
}

// A control code gets its operands by pointing its channel at another routine until they have come.
bool Output::run_routine(Address address, std::uint8_t character) {
  switch (address) {
    case routine::print: interpret(character); return true;
    case routine::first_of_two_operands:
      memory_[sysvar::tvdata + 1] = character;
      machine_.channels.set_output_routine(routine::last_operand);
      return true;
    case routine::last_operand:
      machine_.channels.set_output_routine(routine::print);
      obey(memory_[sysvar::tvdata], memory_[sysvar::tvdata + 1], character);
      return true;
    default: return false;
  }
}

void Output::interpret(std::uint8_t character) {
  if (character >= code::first_token) return print_keyword(character);
  if (character >= ' ') return print_character(character);
  if (operand_count(character) > 0) {
    memory_[sysvar::tvdata] = character;
    return machine_.channels.set_output_routine(character < code::at ? routine::last_operand
                                                                     : routine::first_of_two_operands);
  }
  switch (character) {
    case code::comma: return pad_to((position().column - 2) & 16);
    case code::left: return backspace();
    case code::right: return recolour_cell();
    case code::enter: return new_line();
    default: return print_character('?');
  }
}

void Output::obey(std::uint8_t control, std::uint8_t first, std::uint8_t last) {
  if (control == code::at) return move_to(first, last);
  if (control > code::at) return pad_to(first);
  const std::uint8_t before = memory_[sysvar::attr_t];
  set_temporary_colour(memory_, control, last);
  const bool changed = memory_[sysvar::attr_t] != before || (control >= code::inverse && last != 0);
  if (changed && device() == Device::Upper) machine_.display.set_used_as_screen();
}

void Output::print_keyword(std::uint8_t token) {
  const zx::Nesting nesting(depth_);
  if (has_space_before(token) && !(memory_[sysvar::flags] & flags::after_space)) send(' ');
  for (const char letter : keyword(token)) send(letter);
  if (has_space_after(token)) send(' ');
}

// Characters

Glyph Output::glyph_of(std::uint8_t character) {
  if (character < code::first_block) [[likely]] {
    set_bits(memory_[sysvar::flags], flags::after_space, character == ' ');
    const Address font = memory_.word(sysvar::chars);
    if (font != rom_characters) machine_.display.set_used_as_screen();
    return read_glyph(memory_, font + 8 * character);
  }
  if (character < code::first_udg) {
    // The original builds a block in the calculator's first two memories.
    const Glyph block = built_in_glyph(memory_, character);
    write_glyph(memory_, sysvar::membot, block);
    return block;
  }
  memory_[sysvar::flags] &= ~flags::after_space;
  machine_.display.set_used_as_screen();
  return read_glyph(memory_, memory_.word(sysvar::udg) + 8 * (character - code::first_udg));
}

/// Wraps and scrolls, which both wait until there is something to print.
Output::Position Output::start_cell(Device target) {
  const Position here = position_on(target);
  if (here.column != left_edge && !row_is_full(here)) [[likely]] {
    return here;
  }
  if (target != Device::Printer) {
    go_to({left_edge, static_cast<std::uint8_t>(here.line - row_is_full(here))});
  } else if (row_is_full(here)) {
    flush_printer();
  }
  return position_on(target);
}

void Output::print_character(std::uint8_t character) {
  const Device target = device();
  const Glyph glyph = glyph_of(character);
  const bool wraps = row_is_full(position_on(target));
  const Position here = start_cell(target);
  const Address address = address_on(target);
  draw(glyph, address, target);
  store_position(target, {static_cast<std::uint8_t>(here.column - 1), here.line}, address + 1);
  switch (target) {
    case Device::Upper: return machine_.mirror.upper_character(character);
    case Device::Lower:
      return machine_.mirror.lower_character(character, row_of(here), column_of(here), wraps);
    case Device::Printer: printer_line_[column_of(here) & (Display::columns - 1)] = character;
  }
}

void Output::draw(Glyph glyph, Address address, Device target) {
  machine_.clock.charge(cost::draw_character);
  const std::uint8_t style = memory_[sysvar::p_flag];
  if (style & p_flag::inverse) glyph = ~glyph;
  if (target == Device::Printer) {
    memory_[sysvar::flags2] |= flags2::printer_pending;
    for (int line = 0; line < 8; ++line, glyph >>= 8) {
      const Address byte = (address & 0xFF00) | ((address + line * Display::columns) & 0xFF);
      store(memory_, byte, style & p_flag::over ? glyph ^ memory_[byte] : glyph);
    }
    return;
  }
  if (style & p_flag::over) glyph ^= read_glyph(memory_, address, Display::line_stride);
  constexpr int last_line = 7 * Display::line_stride;
  if (address >= display_file && address + last_line < attribute_file) [[likely]] {
    std::uint8_t* const cell = memory_.at(address);
#pragma GCC unroll 8
    for (int line = 0; line < 8; ++line) cell[line * Display::line_stride] = glyph >> 8 * line;
  } else {
    for (int line = 0; line < 8; ++line)
      store(memory_, address + line * Display::line_stride, glyph >> 8 * line);
  }
  machine_.display.paint(address + last_line);
}

void Output::print_flashing(std::uint8_t character) {
  keeping_colours([&] {
    memory_[sysvar::attr_t] |= attribute::flash;
    memory_[sysvar::mask_t] &= ~attribute::flash;
    memory_[sysvar::p_flag] = 0;
    interpret(character);
  });
  machine_.mirror.flush();
}

// Movement

void Output::backspace() {
  Position to = position();
  // The original's limit is one row out: it cannot go back up to the top row, but from there it goes off it.
  if (to.column != left_edge) {
    ++to.column;
  } else if (device() != Device::Printer && to.line + 1 != top_line) {
    to = {left_edge - (Display::columns - 1), static_cast<std::uint8_t>(to.line + 1)};
  }
  set_position(to);
  if (device() == Device::Upper) machine_.mirror.upper_skip(-1);
}

/// Cursor right overprints a space, and then forgets to move.
void Output::recolour_cell() {
  const std::uint8_t style = memory_[sysvar::p_flag];
  memory_[sysvar::p_flag] = p_flag::over;
  const Device target = device();
  const Glyph space = glyph_of(' ');
  start_cell(target);
  draw(space, address_on(target), target);
  memory_[sysvar::p_flag] = style;
}

void Output::new_line() {
  if (device() == Device::Printer) return flush_printer();
  go_to({left_edge, position().line});
  set_position({left_edge, static_cast<std::uint8_t>(position().line - 1)});
  if (device() == Device::Upper) machine_.mirror.upper_enter();
}

void Output::move_to(std::uint8_t row, std::uint8_t column) {
  constexpr int last_row = 22;
  const Device target = device();
  if (column >= Display::columns || (row > last_row && target != Device::Printer)) {
    throw BasicError{Fault::IntegerOutOfRange};
  }
  const Position from = position();
  const Position to{static_cast<std::uint8_t>(left_edge - column), static_cast<std::uint8_t>(top_line - row)};
  if (target == Device::Lower) return go_to(to);
  if (target == Device::Upper) {
    if (to.line <= memory_[sysvar::df_sz]) throw BasicError{Fault::OutOfScreen};
    machine_.display.set_used_as_screen();
    if (to.line == from.line && to.column <= from.column) {
      machine_.mirror.upper_skip(from.column - to.column);
    } else {
      machine_.mirror.upper_jump(column);
    }
  }
  set_position(to);
}

/// TAB and the comma print spaces, going on to the next row if the column has been passed.
void Output::pad_to(std::uint8_t column) {
  const zx::Nesting nesting(depth_);
  const int start = column_of(position());
  const int count = (column - start) & (Display::columns - 1);
  if (count > 0) memory_[sysvar::flags] |= flags::after_space;
  for (int sent = 0; sent < count; ++sent) send(' ');
  if (device() == Device::Upper && start + count >= Display::columns) {
    machine_.mirror.upper_jump(column % Display::columns);
  }
}

// Colours

void Output::keeping_colours(const std::function<void()>& action) {
  const std::uint16_t attribute_and_mask = memory_.word(sysvar::attr_t);
  const std::uint8_t style = memory_[sysvar::p_flag];
  action();
  memory_.set_word(sysvar::attr_t, attribute_and_mask);
  memory_[sysvar::p_flag] = style;
}

void Output::use_permanent_colours() {
  const bool lower = memory_[sysvar::tv_flag] & tv_flag::lower_screen;
  memory_[sysvar::attr_t] = memory_[lower ? sysvar::bordcr : sysvar::attr_p];
  memory_[sysvar::mask_t] = lower ? 0 : memory_[sysvar::mask_p];
  const std::uint8_t permanent = memory_[sysvar::p_flag] & ~p_flag::temporary;
  memory_[sysvar::p_flag] = lower ? permanent : permanent | permanent >> 1;
}

void Output::use_plot_colours() {
  memory_[sysvar::tv_flag] &= ~tv_flag::lower_screen;
  use_permanent_colours();
  memory_[sysvar::mask_t] |= static_cast<std::uint8_t>(~attribute::ink);
  memory_[sysvar::p_flag] &= ~p_flag::contrast_paper;
}

void Output::set_permanent_colour(std::uint8_t control, std::uint8_t value) {
  memory_[sysvar::tv_flag] &= ~tv_flag::lower_screen;
  use_permanent_colours();
  put(control);
  put(value);
  keep_temporary_colours();
}

void Output::keep_temporary_colours() {
  memory_.set_word(sysvar::attr_p, memory_.word(sysvar::attr_t));
  const std::uint8_t temporary = memory_[sysvar::p_flag] & p_flag::temporary;
  memory_[sysvar::p_flag] = temporary | temporary << 1;
}

void Output::set_border(std::uint8_t colour) {
  if (colour > 7) throw BasicError{Fault::InvalidColour};
  machine_.out(0xFE, colour);
  memory_[sysvar::bordcr] = with_contrasting_ink(colour << 3);
}

}  // namespace typein::spectrum
